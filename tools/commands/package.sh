#!/usr/bin/env bash
# Put everything shippable in dist/, or in another folder: package [FOLDER]
# shellcheck source=tools/cross.sh
source "$(dirname "$0")/../cross.sh"

dist=${1:-$root/dist}

# add_component PLATFORM [TARGET]...: builds its Calc component, and lists that in $components.
add_component() {
    say "Building for $1"
    cross_build "$1" lootodds_calc "${@:2}"
    components+=("$root/build/$1"/component/*/lootodds_calc.*)
}

build_everything() {
    local components=()
    add_component x64 lootodds_xll lootodds
    [[ $(uname -m) == aarch64 ]] || add_component arm64
    if command -v zig >/dev/null; then
        add_component mac-arm64
        add_component mac-x64
    fi
    say "Building for x86, and for this machine"
    cross_build x86 lootodds_xll
    configure release -DLOOTODDS_REQUIRE_CALC=ON \
        -DLOOTODDS_OTHER_COMPONENTS="$(IFS=';' && echo "${components[*]}")"
    build release oxt_for_all_platforms lootodds html_manual
}

say_platforms() {
    say "lootodds.oxt is for: $(cmake -E tar tf "$dist/lootodds.oxt" |
        sed -n 's|/lootodds\.components$||p' | xargs)"
    command -v zig >/dev/null || say "It is not for macOS, which takes zig on PATH."
}

# for_notepad FROM TO: with a byte-order mark and Windows' line ends, which every Notepad reads.
for_notepad() {
    {
        printf '\xEF\xBB\xBF'
        sed 's/$/\r/' "$1"
    } >"$2"
}

# The lock files of open workbooks stay behind.
copy_samples() {
    (cd "$root" && find samples -type f ! -name '[.~]*' -exec cp --parents -t "$1" {} +)
}

zip_for_excel() {
    local folder=$stage/excel files
    mkdir "$folder"
    cp "$root"/build/x64/{lootodds-x64.xll,lootodds.exe,MinGW-notices.txt} \
        "$root/build/x86/lootodds-x86.xll" "$folder"
    for_notepad "$root/docs/guide.txt" "$folder/guide-en.txt"
    for_notepad "$root/docs/zh-CN/guide.txt" "$folder/guide-zh-CN.txt"
    for_notepad "$root/LICENSE" "$folder/LICENSE.txt"
    copy_samples "$folder"
    cp -R "$root/build/release/manual" "$folder"
    mapfile -t files < <(find "$folder" -type f -printf '%P\n' | sort)
    cmake -E chdir "$folder" cmake -E tar cf "$stage/lootodds-excel.zip" --format=zip -- "${files[@]}"
}

need "${shipping_packages[@]}" python3
build_everything

# Gathered apart, so that a failure leaves the last package whole.
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
cp "$root/build/release/all-platforms.oxt" "$stage/lootodds.oxt"
strip -o "$stage/lootodds" "$root/build/release/lootodds"
zip_for_excel
run_python -m recalc.bundle "$stage/lootodds.oxt" "$stage/lootodds-recalc"
shipped=(lootodds lootodds-excel.zip lootodds-recalc lootodds.oxt)
(cd "$stage" && sha256sum "${shipped[@]}" >SHA256SUMS)

mkdir -p -- "$dist"
for file in "${shipped[@]}" SHA256SUMS; do
    mv -fT -- "$stage/$file" "$dist/$file"
    printf '%s\n' "$dist/$file"
done
say_platforms
