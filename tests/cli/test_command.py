"""The `lootodds` command, from outside. $LOOTODDS_COMMAND names it; an .exe runs under Wine."""

import os
import re
import select
import shlex
import subprocess
from fractions import Fraction
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PROGRAM = os.environ.get("LOOTODDS_COMMAND", str(ROOT / "build" / "release" / "lootodds"))
COMMAND = ["wine", PROGRAM] if PROGRAM.endswith(".exe") else [PROGRAM]
ENVIRONMENT = {
    name: value for name, value in os.environ.items() if not name.startswith(("LC_", "LANG"))
} | {"LANG": "C.UTF-8"}
PATIENCE = 120  # seconds, after which it has hung

STRIKES = "HYPERATLEAST(3,2,1,1)"
FIVE_SEVENTHS = repr(5 / 7)


def run(*arguments, given=b"", **variables):
    """The status, the output and the complaints."""
    done = subprocess.run(
        [*COMMAND, *arguments],
        input=given.encode() if isinstance(given, str) else given,
        capture_output=True,
        env=ENVIRONMENT | variables,
        timeout=PATIENCE,
    )
    out, err = (each.decode().replace("\r\n", "\n") for each in (done.stdout, done.stderr))
    return done.returncode, out, err


def answers(formulas):
    status, out, err = run(given="\n".join(formulas))
    assert (status, err) == (0, "")
    return out.splitlines()


def is_chinese(text):
    return re.search("[\u4e00-\u9fff]", text) is not None


def test_a_formula_gives_the_shortest_digits_that_read_back():
    assert run("HYPERATLEAST(1,2,5,9)") == (0, f"{float(Fraction(103, 136))!r}\n", "")


def test_each_operand_is_answered_in_order():
    assert run("DROPEXP(1/8)", STRIKES) == (0, f"8\n{FIVE_SEVENTHS}\n", "")


def test_quotes_that_the_command_prompt_leaves_on_are_taken_off():
    assert run(f"'{STRIKES}'") == (0, f"{FIVE_SEVENTHS}\n", "")


def test_a_table_has_tabs_between_columns():
    assert run("DROPEXP({0.5;0.25},,{1,2,3})") == (0, "2\t4\t6\n4\t8\t12\n", "")


def test_every_spelling_of_a_formula_is_read():
    spellings = [
        "DROPEXP(0.25)",
        "=DROPEXP(.25)",
        "dropexp(25%)",
        "_xll.DROPEXP(1/4)",
        " DROPEXP ( +2.5E-1 , , TRUE ) ",
        "DROPEXP(25,100,true())",
        "DROPEXP(-1/-4)",
        'DROPEXP("1 in 4")',
        'DROPEXP("２５％")',
        "DROPEXP({0.25})",
        "DROPEXP(HYPEREXACTLY(1,0,0,3))",
    ]
    assert answers(spellings) == ["4"] * len(spellings)


def test_counts_are_written_out_and_other_numbers_take_exponents():
    numbers = ["1000000000000000", "1e+20", "1e-07", "-0.1", "1.7976931348623157e+308"]
    assert answers(f'ODDSSPLIT("{each}")' for each in numbers) == numbers


def test_text_survives_in_arguments_and_in_input():
    formula = 'ODDSSPLIT("头盔|say ""hi""|🎲")'
    expected = (0, '头盔\nsay "hi"\n🎲\n', "")
    assert run(formula) == expected
    assert run(given=formula) == expected


def test_text_stays_text_for_a_spreadsheet_and_for_the_terminal():
    formula = 'ODDSSPLIT("=1+1|+a|-b|@c|d\te|f\x1b[2Jg")'
    assert answers([formula]) == ["'=1+1", "'+a", "'-b", "'@c", "d e", "f [2Jg"]


@pytest.mark.parametrize(
    "given",
    [
        f"{STRIKES}\nDROPEXP(50%)",
        f"\ufeff{STRIKES}\r\n\ufeffDROPEXP(50%)\r\n",
        f"\n \t\n{STRIKES}\t\n\r\nDROPEXP(50%)\n\n",
        f"{STRIKES}\rDROPEXP(50%)\r",
    ],
    ids=["no last line end", "as Notepad saves it", "blank lines", "carriage returns"],
)
def test_input_is_a_formula_a_line(given):
    assert run(given=given) == (0, f"{FIVE_SEVENTHS}\n2\n", "")


def test_each_kind_of_line_end_counts_once():
    assert run(given="\r\n\r\n\n\r\rDROPEXP(5)")[2].startswith("lootodds: line 6: ")


def test_no_input_is_no_error():
    assert run() == (0, "", "")


def test_a_long_list_fits_on_a_line():
    pieces = 100_000
    [mean] = answers([f'COUPONEXP({{{",".join(["1"] * pieces)}}},"sum")'])
    assert float(mean) == pytest.approx(sum(pieces / k for k in range(pieces, 0, -1)), rel=1e-12)


def test_each_answer_comes_before_the_next_line_is_read():
    pipe = subprocess.PIPE
    with subprocess.Popen(COMMAND, stdin=pipe, stdout=pipe, env=ENVIRONMENT, bufsize=0) as it:
        for kills in (2, 4):
            it.stdin.write(f"DROPEXP(1/{kills})\n".encode())
            assert select.select([it.stdout], [], [], PATIENCE)[0]
            assert int(it.stdout.readline()) == kills
    assert it.returncode == 0


def test_an_error_is_printed_with_its_cause():
    status, out, err = run("DROPEXP(5)")
    assert (status, out) == (1, "#NUM!\n")
    assert err == "lootodds: " + run("DROPINFO(5)")[1]
    assert "rate" in err and "total" in err


def test_a_bad_cell_spoils_only_its_own_results():
    status, out, err = run("DROPEXP({0.5,2})")
    assert (status, out) == (1, "2\t#NUM!\n")
    assert "rate" in err


def test_the_innermost_failure_is_the_cause():
    assert run("DROPEXP(DROPEXP(5))") == run("DROPEXP(5)")


FAULTS = [
    ("DROPEXP(5%", "#VALUE!", "ends too soon"),
    ("DROPEXP(5%))", "#VALUE!", "character 12, ')'"),
    ("DROPEXP(1-5%)", "#VALUE!", "character 10, '-'"),
    ("DROPEXP(1/2/2)", "#VALUE!", "character 12, '/'"),
    ("DROPEXP(5%;;2)", "#VALUE!", "commas between arguments"),
    ("DROPEXP(0x1)", "#VALUE!", "character 10, 'x'"),
    ("DROPEXP(5%)\0", "#VALUE!", "character 12"),
    ("DROPEXP（5%）", "#VALUE!", "character 8, '（': This mark is full-width"),
    ('DROPEXP("五"，2)', "#VALUE!", "character 12, '，': This mark is full-width"),
    ("DROPEXP(5,“sum”)", "#VALUE!", "curly"),
    ('DROPEXP("5%)', "#VALUE!", "no closing quotation mark"),
    ("DROPEXP(1e999)", "#VALUE!", "too large or too small"),
    ("DROPEXP(1e-999)", "#VALUE!", "too large or too small"),
    ("DROPEXP(1/5,000)", "#VALUE!", "'000': A comma parts arguments"),
    ("DROPPROB(1,000,1%)", "#VALUE!", "inside a number"),
    ("COUPONEXP({0,05;0,02})", "#VALUE!", "inside a number"),
    ("DROPEXP({1,1;1})", "#VALUE!", "as long as the first"),
    ("DROPEXP({})", "#VALUE!", "character 10, '}'"),
    ("DROPEXP(1,1,1,1,1)", "#VALUE!", "DROPEXP(rate, [total], [need], [rolls])"),
    ("DROPEXP(" * 65 + "1" + ")" * 65, "#VALUE!", "more than 64 deep"),
    ("DROPEXP()", "#VALUE!", "required"),
    ("0.5", "#VALUE!", "A formula is a call"),
    ("DROPEXP(A1)", "#NAME?", "'A1': There are no cells"),
    ("DROPEXP(inf)", "#NAME?", "'inf'"),
    ("DROPEXP(SUM(1))", "#NAME?", "'SUM': No such function"),
    ("DROPEXP(1/0)", "#DIV/0!", "holds an error"),
    ("DROPEXP(#REF!)", "#REF!", "holds an error"),
    ("DROPEXP(#N/A)", "#N/A", "holds an error"),
]


def test_each_bad_line_is_named_and_the_answers_stay_in_line():
    status, out, err = run(given="\n".join([*(formula for formula, _, _ in FAULTS), STRIKES]))
    assert status == 1
    assert out.splitlines() == [*(error for _, error, _ in FAULTS), FIVE_SEVENTHS]
    complaints = err.splitlines()
    assert len(complaints) == len(FAULTS)
    for number, (complaint, (_, _, words)) in enumerate(zip(complaints, FAULTS), 1):
        assert complaint.startswith(f"lootodds: line {number}: ") and words in complaint


def test_every_complaint_has_its_chinese():
    _, _, err = run("--lang", "zh", given="\n".join(formula for formula, _, _ in FAULTS))
    causes = [line.split(" 行：")[1].rsplit("”：")[-1] for line in err.splitlines()]
    assert len(causes) == len(FAULTS) and all(map(is_chinese, causes))


def test_nesting_as_deep_as_in_excel_is_answered():
    assert answers(["DROPEXP(" * 64 + "1" + ")" * 64]) == ["1"]


@pytest.mark.parametrize(
    "encoding, status", [("gbk", 1), ("utf-16", 2), ("utf-16-le", 2), ("utf-16-be", 2)]
)
def test_another_encoding_is_refused(encoding, status):
    got, out, err = run(given='ODDSSPLIT("头盔")'.encode(encoding))
    assert got == status and out in ("", "#VALUE!\n")
    assert "UTF-8" in err


@pytest.mark.parametrize(
    "arguments, variables, chinese",
    [
        ([], {"LANG": "zh_CN.UTF-8"}, True),
        ([], {"LANG": "zh_CN.UTF-8", "LC_ALL": "C"}, False),
        ([], {"LANG": "en_US.UTF-8", "LANGUAGE": "zh_CN:en"}, True),
        (["--lang=zh"], {}, True),
        (["--lang", "en"], {"LANG": "zh_CN.UTF-8"}, False),
    ],
)
def test_the_language_follows_the_option_or_the_locale(arguments, variables, chinese):
    status, out, _ = run(*arguments, "DROPINFO(5%)", **variables)
    assert (status, is_chinese(out)) == (0, chinese)


def test_the_version_is_the_projects():
    version = re.search(r"LootOdds VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text())[1]
    assert run("--version") == (0, f"lootodds {version}\n", "")
    assert answers(["ODDSVERSION()"]) == [version]


@pytest.mark.parametrize("language", ["en", "zh"])
def test_every_function_is_listed_and_has_help_with_an_example(language):
    names = re.findall(r"any (\w+)\(", (ROOT / "idl" / "XLootOdds.idl").read_text())
    status, usage, _ = run("--lang", language, "--help")
    assert (status, is_chinese(usage)) == (0, language == "zh")
    assert sorted(re.findall(r"^  ([A-Z]+)\(", usage, re.M)) == sorted(names)
    status, pages, _ = run("--lang", language, "--help", *names)
    examples = re.findall(r"^(?:Example: |示例：)(.*)", pages, re.M)
    assert status == 0 and len(examples) == len(names) > 0
    assert all(f"{name}(" in example for name, example in zip(names, examples))


def test_a_bare_name_asks_for_help():
    status, page, _ = run("dropexp")
    assert status == 0 and page.startswith("DROPEXP(rate, [total], [need], [rolls])\n")
    assert "  need = 1\n" in page
    family = re.findall(r"^(\w+)\(", run("--help", "HYPER")[1], re.M)
    assert "HYPERATMOST" in family and all(name.startswith("HYPER") for name in family)


@pytest.mark.parametrize(
    "arguments, words",
    [(["--nope"], "--nope"), (["--lang"], "en or zh"), (["--help", "NOPE"], "NOPE")],
)
def test_a_wrong_option_answers_nothing(arguments, words):
    status, out, err = run(*arguments)
    assert (status, out) == (2, "") and words in err


def test_answers_that_cannot_be_written_are_a_failure(tmp_path):
    (tmp_path / "answers").touch()
    with (tmp_path / "answers").open("rb") as read_only:
        done = subprocess.run(
            [*COMMAND, STRIKES], stdout=read_only, stderr=subprocess.PIPE, env=ENVIRONMENT
        )
    assert done.returncode == 2 and b"Cannot write" in done.stderr


@pytest.mark.parametrize("page", ["command-line.md", "zh-CN/command-line.md"])
def test_the_manual_shows_what_is_printed(page):
    shown = re.findall(r"^\$ lootodds (.*)\n([^$`]*)", (ROOT / "docs" / page).read_text(), re.M)
    assert shown
    for arguments, printed in shown:
        _, out, err = run(*shlex.split(arguments))
        assert out + err == printed


@pytest.mark.parametrize("language, name", [("en", "hard"), ("zh", "hard（硬保底）")])
def test_a_constructors_help_lists_its_names(language, name):
    status, said, _ = run("--lang", language, "--help", "PITYMODEL")
    assert status == 0 and f"\n  {name}\n" in said


def test_a_printed_model_can_be_pasted_into_a_question():
    model = run('DROPMODEL("掉率","5%","need",3)')[1].strip()
    assert run(f"ODDSEXP({model})")[:2] == (0, "60\n")
