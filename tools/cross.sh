# shellcheck shell=bash
# Builds for other platforms. A platform is x64 or x86 (Windows), arm64 (Linux), mac-arm64 or
# mac-x64: each has its cmake/cross-PLATFORM.cmake.
# shellcheck source=tools/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

# shellcheck disable=SC2034 # used by the commands
{
    x64_packages=("${build_packages[@]}" gcc-mingw-w64-x86-64-win32)
    x86_packages=("${build_packages[@]}" gcc-mingw-w64-i686-win32)
    arm64_packages=("${extension_packages[@]}")
    [[ $(uname -m) == aarch64 ]] || arm64_packages+=(gcc-aarch64-linux-gnu libc6-dev-arm64-cross)
    shipping_packages=("${x64_packages[@]}" "${x86_packages[@]}" "${arm64_packages[@]}")
    ! command -v zig >/dev/null || shipping_packages+=(llvm) # to read what it builds
}

# cross_build PLATFORM [TARGET]...: in build/PLATFORM, with this machine's catalogue compiler.
cross_build() {
    configure release
    build release catalogue
    configure "$1" -DCMAKE_TOOLCHAIN_FILE="$root/cmake/cross-$1.cmake" -DLOOTODDS_WERROR=ON \
        -DLOOTODDS_CATALOGUE="$root/build/release/catalogue"
    build "$@"
}

# record_answers PLATFORM en|zh: this machine's answers to the cases, for that platform to match.
record_answers() {
    build release record_answers
    "$root/build/release/record_answers" "$2" "$root/build/release/generated/examples.tsv" \
        "$root"/tests/cases/*.tsv >"$root/build/$1/native-$2.tsv"
}
