# shellcheck shell=bash
# What the scripts in commands/ share: packages, builds and Python. It keeps the working directory,
# and writes only to standard error, so that a command's own output can be piped.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
cores=$(getconf _NPROCESSORS_ONLN)

# shellcheck disable=SC2034 # used by the commands
{
    build_packages=(gcc libc6-dev cmake ninja-build pkg-config libxml2-dev)
    extension_packages=("${build_packages[@]}" libreoffice-calc libreoffice-dev cmark-gfm)
    headless_packages=("${extension_packages[@]}" python3-uno)
    fuzz_packages=("${build_packages[@]}" clang libclang-rt-dev)
    oracle_packages=(libcunit1-dev libmpfr-dev libgmp-dev)
    peer_packages=(g++ libgsl-dev r-mathlib libboost-math-dev libmpfr-dev libgmp-dev)
    calc_test_packages=(libreoffice-calc libreoffice-l10n-zh-cn locales xvfb python3-uno
        python3-pytest python3-openpyxl python3-xlsxwriter poppler-utils)
    extension_id=org.lootodds.addin
}

say() {
    printf '%s\n' "$*" >&2
}

fail() {
    say "dev: $*"
    exit 1
}

as_root() {
    if ((EUID == 0)); then
        "$@"
    elif command -v sudo >/dev/null; then
        sudo "$@"
    else
        fail "there is no sudo here. As root, run: $*"
    fi
}

# need PACKAGE...: installs those that are missing. Without apt it lists them all, and goes on.
need() {
    local package missing=()
    if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
        say "This needs your system's equivalents of these Debian packages:"
        say "  $(printf '%s\n' "$@" | sort -u | xargs)"
        return
    fi
    for package in $(printf '%s\n' "$@" | sort -u); do
        if [[ $(dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null) != installed* ]]; then
            missing+=("$package")
        fi
    done
    if ((${#missing[@]})); then
        say "Installing ${missing[*]}"
        local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300)
        if ((EUID != 0)) && ! command -v sudo >/dev/null; then
            fail "there is no sudo here. As root, run: apt-get install ${missing[*]}"
        fi
        # One unreachable third-party source fails the update, and need not stop the install.
        as_root "${apt[@]}" update >&2 || true
        quietly as_root "${apt[@]}" install -y --no-install-recommends "${missing[@]}"
    fi
}

# quietly COMMAND...: shows its output only if it fails.
quietly() {
    local output status=0
    output=$("$@" 2>&1) || status=$?
    if ((status)); then
        say "$output"
    fi
    return "$status"
}

# in_turn NAME COMMAND...: parts of the tests share build folders, where one may work at a time.
in_turn() {
    mkdir -p "$root/build"
    if command -v flock >/dev/null; then
        flock --close "$root/build/$1.lock" "${@:2}"
    else
        "${@:2}"
    fi
}

# configure NAME [CMAKE OPTION]...: sets up build/NAME.
configure() {
    local folder=$root/build/$1
    # CMake refuses a build folder that was made before the checkout moved.
    if [[ -f $folder/CMakeCache.txt ]] &&
        ! grep -qxF "CMAKE_HOME_DIRECTORY:INTERNAL=$root" "$folder/CMakeCache.txt"; then
        rm -rf "$folder"
    fi
    quietly in_turn "$1" cmake -S "$root" -B "$folder" -G Ninja "${@:2}"
}

# build NAME [TARGET]...
build() {
    quietly in_turn "$1" ninja -C "$root/build/$1" -j "$cores" "${@:2}"
}

# Builds the .oxt and names it in $LOOTODDS_OXT, unless that already names one to use instead.
build_extension() {
    if [[ -z ${LOOTODDS_OXT:-} ]]; then
        export LOOTODDS_OXT=$root/build/release/lootodds.oxt
        [[ -f $LOOTODDS_OXT ]] || say "Building the add-in"
        configure release -DLOOTODDS_REQUIRE_CALC=ON
        build release oxt
    fi
}

# Debian's modules belong to /usr/bin/python3, which need not be the first python3 on PATH.
exec_python() {
    local python=${LOOTODDS_PYTHON:-/usr/bin/python3}
    command -v "$python" >/dev/null || python=python3
    exec env -u PYTHONHOME PYTHONPATH="$root/tools" PYTHONNOUSERSITE=1 PYTHONUTF8=1 "$python" "$@"
}

run_python() {
    (exec_python "$@")
}

# unopkg for the user's own LibreOffice. It refuses root a profile of its own, so under sudo it acts
# for the user who called sudo, and for root itself on the extensions that all users share.
own_unopkg() {
    local unopkg
    unopkg=$(command -v unopkg) || fail "LibreOffice's unopkg is not on PATH"
    local run=(env -u PYTHONHOME -u PYTHONPATH PATH="/usr/bin:$PATH" "$unopkg")
    if ((EUID != 0)); then
        "${run[@]}" "$@"
    elif [[ ${SUDO_USER:-root} != root ]]; then
        sudo -H -u "$SUDO_USER" "${run[@]}" "$@"
    else
        "${run[@]}" "$1" --shared "${@:2}"
    fi
}
