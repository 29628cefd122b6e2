#!/usr/bin/env bash
# Fuzz under ASan and UBSan, ten minutes each: fuzz [--seconds N | --quick] [FUZZER]...
# shellcheck source=tools/common.sh
source "$(dirname "$0")/../common.sh"

# --quick is the short seeded run of `./dev test`: this many inputs each, from the seeds alone.
declare -A quick_runs=([dispatch]=6000 [formula]=20000 [number]=200000 [split]=50000 [catalogue]=1000
    [rules]=3000)

seconds=600
if [[ ${1:-} == --quick ]]; then
    seconds=0
    shift
elif [[ ${1:-} == --seconds ]]; then
    [[ ${2:-} =~ ^[1-9][0-9]*$ ]] || fail "--seconds takes a whole number above 0"
    seconds=$2
    shift 2
fi
fuzzers=("$@")
(($#)) || fuzzers=("${!quick_runs[@]}")
for name in "${fuzzers[@]}"; do
    [[ ${quick_runs[$name]:-} ]] || fail "there is no fuzzer \"$name\". Try: ${!quick_runs[*]}"
done

need "${fuzz_packages[@]}"
configure fuzz -DCMAKE_C_COMPILER=clang -DLOOTODDS_FUZZ=ON \
    -DLOOTODDS_SANITIZE=address,undefined,float-cast-overflow,fuzzer-no-link
build fuzz "${fuzzers[@]/#/fuzz_}"
cd "$root/build/fuzz"

# write_seeds FOLDER: a file for each line of the input.
write_seeds() {
    awk -v folder="$1" '{ file = folder "/" NR; printf "%s", $0 > file; close(file) }'
}

formulas() {
    tail -qn +2 "$root"/tests/cases/*.tsv generated/examples.tsv | cut -f1
}

# seed FUZZER FOLDER
seed() {
    rm -rf "$2" && mkdir -p "$2"
    case $1 in
    formula) formulas | write_seeds "$2" ;;
    number | split) formulas | grep -o '"[^"]*"' | tr -d '"' | sort -u | write_seeds "$2" ;;
    rules) write_seeds "$2" <"$root/tests/fuzz/rules_seeds.txt" ;;
    catalogue) cp "$root"/registry/*.xml "$2" ;;
    esac
}

for name in "${fuzzers[@]}"; do
    corpus=corpus/$name options=("-max_total_time=$seconds")
    if ((seconds == 0)); then
        corpus=quick/$name options=(-seed=1 "-runs=${quick_runs[$name]}")
        rm -rf "$corpus"
    fi
    [[ $name != dispatch ]] || options+=(-max_len=400 -len_control=0)
    [[ $name != rules ]] || options+=(-max_len=300)
    mkdir -p "$corpus"
    seed "$name" "seeds/$name"
    if ! "tests/fuzz/fuzz_$name" "${options[@]}" -timeout=60 "-artifact_prefix=$PWD/$name-" \
        "$corpus" "seeds/$name" >"$name.log" 2>&1; then
        grep -v '^#[0-9]' "$name.log" | tail -n 60 >&2
        fail "fuzz_$name found a fault. Give build/fuzz/tests/fuzz/fuzz_$name the saved input to" \
            "repeat it; LOOTODDS_SHOW_CALLS=1 prints the call as a formula."
    fi
    echo "fuzz_$name: $(tail -n 1 "$name.log")"
done
