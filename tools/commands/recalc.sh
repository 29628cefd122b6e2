#!/usr/bin/env bash
# Recalculate workbooks in headless Calc: recalc BOOK... [--set NAME=VALUE]... [--strict] -o DIR
# shellcheck source=tools/common.sh
source "$(dirname "$0")/../common.sh"

if [[ -n ${LOOTODDS_OXT:-} ]]; then
    need libreoffice-calc python3-uno
else
    need "${headless_packages[@]}"
fi
[[ " $* " != *" --lang"[\ =]"zh "* ]] || need libreoffice-l10n-zh-cn
build_extension
exec_python "$root/tools/recalc" "$@"
