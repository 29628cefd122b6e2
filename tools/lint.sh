#!/usr/bin/env bash
# Every linter over the whole tree, for `./dev test lint`. All of them run, whichever fail.
# shellcheck source=tools/common.sh
source "$(dirname "$0")/common.sh"
cd "$root"

# sources FIND-TEST...: the matching files, each ending in a NUL.
sources() {
    find addin tests tools -type f \( "$@" \) -print0
}

lint_clang_format() {
    sources -name '*.[ch]' -o -name '*.cpp' | xargs -0 clang-format --dry-run -Werror
}

lint_flake8() {
    local files
    mapfile -d '' files < <(sources -name '*.py')
    run_python -m flake8 "${files[@]}"
}

# Installed libraries are left unread (see setup.cfg), so the verdict rests on our source alone.
lint_mypy() {
    local files
    mapfile -d '' files < <(sources -name '*.py' ! -path 'tests/*')
    run_python -m mypy "${files[@]}"
}

lint_shellcheck() {
    sources -name '*.sh' | xargs -0 shellcheck --external-sources dev .ci/run
}

# With -Werror among the flags, this is also the check of clang's own warnings. It covers each C
# file that this platform compiles, the largest first so that the cores finish together.
lint_clang_tidy() {
    configure lint -DLOOTODDS_TESTS=ON -DLOOTODDS_BENCH=ON -DLOOTODDS_WERROR=ON \
        -DLOOTODDS_FUZZ=ON -DLOOTODDS_REQUIRE_CALC=ON \
        -DCMAKE_DISABLE_PRECOMPILE_HEADERS=ON || return
    build lint lootodds_generated || return
    sed -n 's/^ *"file": "\(.*\.c\)",\{0,1\}$/\1/p' build/lint/compile_commands.json |
        grep -vF "$root/build/" | sort -u | xargs -d '\n' ls -S |
        xargs -d '\n' -n 1 -P "$cores" clang-tidy --quiet -p build/lint 2>&1 |
        sed '/^[0-9]* warnings\{0,1\} generated\.$/d'
}

# The files that only a Windows build compiles. They use the headers that were generated above.
lint_clang_tidy_for_windows() {
    printf '%s\n' addin/xll/*.c addin/cli/*_windows.c tests/xll/*.c |
        xargs -I FILE -P "$cores" clang-tidy --quiet FILE -- --target=x86_64-w64-mingw32 -std=c11 \
            -DWIN32_LEAN_AND_MEAN -I"$root/addin" -I"$root/tests" -Ibuild/lint 2>&1 |
        sed '/^[0-9]* warnings\{0,1\} generated\.$/d'
}

failed=()
lint_clang_format || failed+=(clang-format)
lint_flake8 || failed+=(flake8)
lint_mypy || failed+=(mypy)
lint_shellcheck || failed+=(shellcheck)
lint_clang_tidy || failed+=(clang-tidy)
lint_clang_tidy_for_windows || failed+=(clang-tidy-for-windows)
((${#failed[@]} == 0)) || fail "the linters that failed: ${failed[*]}"
echo "clang-format, flake8, mypy, shellcheck and clang-tidy passed"
