#!/usr/bin/env bash
# Test the newest Calc, the 32-bit XLL and Calc on Arm: compat [calc|xll|arm64]...
# shellcheck source=tools/cross.sh
source "$(dirname "$0")/../cross.sh"

# Each part runs in a Debian system of its own, kept in a folder here until that is deleted. The
# binaries are built outside, as those that ship are.
systems=${LOOTODDS_SYSTEMS:-$root/build/systems}

# use_system SUITE ARCHITECTURE VARIANT PACKAGE...: names its folder in $system, and makes it unless
# the same one is there.
use_system() {
    system=$systems/$1-$2
    [[ $(cat "$system/recipe" 2>/dev/null) != "$*" ]] || return 0
    say "Setting up Debian $1 for $2 in $system"
    mkdir -p "$systems"
    as_root rm -rf --one-file-system "$system"
    quietly as_root unshare --mount env http_proxy="${http_proxy:-}" mmdebstrap \
        --architectures="$2" --variant="$3" --include="${*:4}" "$1" "$system" \
        ${DEBIAN_MIRROR:+"$DEBIAN_MIRROR"}
    as_root mkdir -p "$system"/{src,opt,proc,dev,tmp,root}
    as_root tee "$system/recipe" <<<"$*" >/dev/null
}

# inside COMMAND...: runs it in the checkout, which is /src there and read-only. Mounts and
# processes are private, so none outlives the command, and deleting a system cannot reach through
# one. So is the rule in $emulator, which hands foreign programs to qemu; that takes Linux 6.7.
inside() {
    # shellcheck disable=SC2016 # expanded by the inner shell
    as_root unshare ${emulator:+--map-root-user} --mount --pid --fork --kill-child sh -ec '
        system=$1 checkout=$2 emulator=$3
        shift 3
        mount -t proc proc "$system/proc"
        mount -t tmpfs tmpfs "$system/tmp"
        mount --rbind /dev "$system/dev"
        mount --bind -o ro "$checkout" "$system/src"
        if [ "$emulator" ]; then
            mount -t binfmt_misc binfmt_misc "$system/proc/sys/fs/binfmt_misc"
            cat "$emulator" >"$system/proc/sys/fs/binfmt_misc/register"
        fi
        chroot "$system" env -i -C /src HOME=/root LANG=C.UTF-8 \
            PATH=/usr/sbin:/usr/bin:/sbin:/bin "$@"
        exit # the shell stays as process 1, to reap orphans
    ' inside "$system" "$root" "${emulator:-}" "$@"
}

# pytest_inside EXTENSION ARGUMENT...
pytest_inside() {
    as_root cp "$1" "$system/opt/lootodds.oxt"
    inside soffice --version
    inside env LOOTODDS_DIST=/opt LOOTODDS_OXT=/opt/lootodds.oxt \
        PYTEST_ADDOPTS="${PYTEST_ADDOPTS:-}" python3 -m pytest -o cache_dir=/tmp/pytest "${@:2}"
}

# Debian 13 takes new releases of LibreOffice as security updates. DEBIAN_SUITE names another.
test_calc() {
    need "${extension_packages[@]}"
    use_system "${DEBIAN_SUITE:-trixie}" "$(dpkg --print-architecture)" apt \
        "${calc_test_packages[@]}"
    build_extension
    pytest_inside "$LOOTODDS_OXT" tests/calc
}

test_xll() {
    use_system trixie i386 apt wine wine32
    bash "$root/tests/xll/build.sh" x86
    inside wine --version
    inside bash tests/xll/run.sh x86
}

# The packages are only unpacked, since their scripts are slow in an emulator. Of what those do,
# LibreOffice needs its settings put in place, and a user with a name.
test_arm64() {
    local emulator=/usr/lib/binfmt.d/qemu-aarch64.conf
    need qemu-user-static
    use_system bookworm arm64 extract coreutils dash grep sed libreoffice-calc python3-uno \
        python3-pytest
    as_root cp -rT "$system/usr/lib/libreoffice/share/.registry" "$system/etc/libreoffice/registry"
    as_root tee "$system/etc/passwd" <<<"root:x:0:0::/root:/bin/sh" >/dev/null
    bash "$root/tools/commands/package.sh" "$root/build/dist"
    pytest_inside "$root/build/dist/lootodds.oxt" tests/package/test_self_check.py
}

all_parts=(calc xll arm64)
parts=("$@")
(($#)) || parts=("${all_parts[@]}")
for part in "${parts[@]}"; do
    declare -F "test_$part" >/dev/null || fail "there is no part \"$part\". Try: ${all_parts[*]}"
done

need mmdebstrap arch-test debian-archive-keyring
for part in "${parts[@]}"; do
    "test_$part"
done
echo "Passed: ${parts[*]}"
