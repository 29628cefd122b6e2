"""The committed samples. Where a test says that one is stale, run `./dev samples`."""

import re
import zipfile
from fractions import Fraction
from math import comb

import openpyxl
import pytest

from cases import close_to
from headless import Book, Calc, CellError
from sample_inputs import FOLDER, change, column
from samples.config_audit import BAD_TABLES, BOSSES
from samples.functions import file_spelling
from samples.generate import SAMPLES, formula_values, generate
from samples.known_values import known_values

STALE = "is stale: run ./dev samples"
HAN = re.compile("[\u4e00-\u9fff]")
NO_SUCH_NAME = CellError("#NAME?")

XLSX = [each for each in SAMPLES if each.file.endswith(".xlsx")]
ODS = [each for each in SAMPLES if each.file.endswith(".ods")]
TO_READ = [each for each in XLSX if each.file != "self-check.xlsx"]

# In Excel 2007, WPS and Calc alike.
COMMON_FUNCTIONS = """
    ABS AND COMBIN COUNT COUNTA COUNTIF COUNTIFS ERROR.TYPE EXACT IF INDEX ISERROR ISNUMBER ISTEXT
    LEFT LEN MATCH MAX MIN N NA NOW OR ROUNDUP ROWS SEARCH SUM SUMPRODUCT
""".split()


def each_of(samples):
    return pytest.mark.parametrize("sample", samples, ids=lambda sample: sample.file)


@pytest.fixture(scope="module")
def calc_without():
    with Calc(addin=False) as running:
        yield running


def host(request, sample):
    return request.getfixturevalue("chinese_calc" if sample.language == "zh-CN" else "calc")


def formulas(source):
    return {
        (sheet.title, *cell.area[:2]): cell
        for sheet in source.sheets
        for cell in sheet.cells
        if str(cell.content).startswith("=")
    }


def saved(sample):
    """The formulas' values, read without Calc. Those that tell of the machine are left out."""
    file = openpyxl.load_workbook(FOLDER / sample.file, data_only=True)
    values = {
        (sheet, row, column): file[sheet].cell(row + 1, column + 1).value
        for (sheet, row, column), cell in formulas(sample.source()).items()
        if not cell.saved
    }
    return {place: "" if value is None else value for place, value in values.items()}


def differences(expected, found, noise=0):
    return {
        place: (value, found[place])
        for place, value in expected.items()
        if found[place] != pytest.approx(value, rel=1e-12, abs=noise)
    }


def test_the_folder_holds_the_samples_and_nothing_else():
    files = {path.relative_to(FOLDER).as_posix() for path in FOLDER.rglob("[!.~]*.*")}
    assert files == {sample.file for sample in SAMPLES}


@each_of(SAMPLES)
def test_a_sample_was_made_from_the_present_source(sample):
    with zipfile.ZipFile(FOLDER / sample.file) as file:
        properties = file.read("meta.xml" if sample in ODS else "docProps/custom.xml").decode()
    assert sample.source().digest() in properties, STALE


@each_of(XLSX)
def test_a_sample_uses_only_what_every_host_has(sample):
    source = sample.source()
    called = {
        name
        for cell in formulas(source).values()
        for name in re.findall(r'"[^"]*"|([\w.]+)\(', file_spelling(cell.content))
        if name and not name.startswith("_xll.")
    }
    assert called <= set(COMMON_FUNCTIONS)
    texts = [text for cell in formulas(source).values() for text in cell.content.split('"')[1::2]]
    assert max(map(len, texts)) <= 255  # Excel calls a file with a longer one damaged
    assert any(sheet.charts for sheet in source.sheets)


@each_of(XLSX)
def test_saved_values_equal_a_hard_recalculation(request, sample):
    with host(request, sample).open(FOLDER / sample.file) as book:
        book.recalculate()
        assert "LootOdds 1." in book.value("AddIn")
        found = formula_values(book)
    noise = 0 if sample in TO_READ else 1e-12  # the self-check's errors vary with the processor
    assert differences(saved(sample), found, noise) == {}, STALE


@each_of([each for each in TO_READ if each.language == "en-US"])
def test_a_sample_reads_the_same_without_the_add_in(calc_without, sample):
    with calc_without.open(FOLDER / sample.file) as book:
        assert book.value("AddIn").startswith("LootOdds is not installed")
        assert differences(saved(sample), formula_values(book)) == {}


@each_of([each for each in TO_READ if each.language == "zh-CN"])
def test_a_chinese_sample_has_the_same_names_and_chinese_sentences(sample):
    twin = next(each for each in SAMPLES if f"zh-CN/{each.file}" == sample.file)
    ours, theirs = ([list(sheet.names) for sheet in s.source().sheets] for s in (sample, twin))
    assert ours == theirs
    values = saved(sample)
    sentences = [values[at] for at, c in formulas(sample.source()).items() if "INFO(" in c.content]
    assert sentences and all(HAN.search(each) for each in sentences if each)


@each_of([each for each in TO_READ if each.language == "zh-CN"])
def test_a_chinese_sample_has_the_figures_of_its_twin(sample):
    twin = next(each for each in SAMPLES if f"zh-CN/{each.file}" == sample.file)
    ours, theirs = ([v for v in saved(s).values() if type(v) is not str] for s in (sample, twin))
    if twin.file == "banner.xlsx":  # a pull has another price
        ours, theirs = ([v for v in each if 0 < v < 1] for each in (ours, theirs))
    assert ours and ours == close_to(theirs)


# test_menu_check.py checks every English sample. In these, Chinese names and ids reach the models.
@pytest.mark.parametrize("file", ["plan.xlsx", "rules.xlsx", "crafting.xlsx", "drop-tables.xlsx"])
def test_a_chinese_sample_passes_a_strict_check(recalc, file):
    run = recalc(f"'{FOLDER / 'zh-CN' / file}' --strict -o out")
    assert (run.status, run.listed) == (0, []), run.said


@pytest.mark.parametrize("file", ["boss-set.xlsx", "what-if.ods"])
def test_generating_twice_gives_the_same_bytes(calc, tmp_path, file):
    sample = next(each for each in SAMPLES if each.file == file)
    for folder in "ab":
        generate(sample, calc, tmp_path / folder)
    assert (tmp_path / "a" / file).read_bytes() == (tmp_path / "b" / file).read_bytes()


def test_boss_set(calc):
    with calc.open(FOLDER / "boss-set.xlsx") as book:
        assert book.value("Mean") == close_to(559 / 84)
        assert [book.value(name) for name in ("Typical", "VeryUnlucky")] == [5, 21]
        assert abs(book.value("Simulated") - 559 / 84) < 4 * book.value("StandardError")
        assert book.value("Bottleneck") == "Sword"

        change(book, Pieces=["a", "", "b", "c"], Rates=[100, "", 300, 300], Total=10000)
        assert book.value("Mean") == close_to(100 + 2 * 100 / 3 - 2 * 25 - 100 / 6 + 100 / 7)
        assert book.value("Bottleneck") == "a"
        assert column(book, "ComesLast")[:2] == [close_to(9 / 14), ""]
        assert 0.99 <= book.value("Curve.D31") < 0.995


def test_a_typed_fraction_is_no_date(calc):
    with calc.open(FOLDER / "boss-set.xlsx") as book:
        cell = book.cells("Rates").getCellByPosition(0, 2)
        cell.FormulaLocal = "1/8"
        assert cell.Value == 0.125


def test_interview_problems(calc):
    def check(prefix, second_way, exact):
        for way in ("Mean", "BySubsets", second_way):
            assert book.value(prefix + way) == close_to(float(Fraction(exact)))
        assert book.value(f"{prefix}Fraction") == exact

    with calc.open(FOLDER / "interview.xlsx") as book:
        check("Equal", "ByStages", "137/12")
        check("Unequal", "ByOrder", "79/14")
        check("Rare", "ByStages", "55")
        change(book, EqualPieces=10, Rates=[0.02, 0.03, 0.05], RareChance=0.07)
        check("Equal", "ByStages", "7381/252")
        check("Unequal", "ByOrder", "2795/42")
        check("Rare", "ByStages", "550/7")


def test_shards_and_sparks(calc):
    with calc.open(FOLDER / "shards.xlsx") as book:
        assert book.value("VeryUnlucky") == 104
        assert book.value("SparkMean") == close_to((1 - 0.993**200) / 0.007)
        change(book, Rates=[0.2, 0.3, 0.5], ShardPrice=3, PriceStep=1, SparkPrice=300)
        assert [book.value("Mean"), column(book, "MeanByPrice")[2]] == close_to([4.510418] * 2)
        assert book.value("MeanWithout") == close_to(559 / 84)
        assert book.value("SparkVeryUnlucky") == 300


def test_deck(calc):
    def lands_and_spell(seen):
        hands = sum(
            comb(24, lands) * comb(4, spells) * comb(32, seen - lands - spells)
            for lands in range(3, seen)
            for spells in range(1, min(4, seen - lands) + 1)
        )
        return hands / comb(60, seen)

    with calc.open(FOLDER / "deck.xlsx") as book:
        assert column(book, "ChanceByTurn") == close_to([*map(lands_and_spell, range(7, 17))])
        assert book.table("MapChances")[6][3] == close_to(lands_and_spell(10))
        assert book.value("ChanceByMulligans") == close_to(lands_and_spell(10))
        for prefix, exact in (("Strike", "5/7"), ("Outs", "103/136")):
            assert book.value(f"{prefix}Fraction") == exact
            for way in ("ByDeck", "ByHyper"):
                assert book.value(prefix + way) == close_to(float(Fraction(exact)))
        assert book.value("StrikeGreedyLoss") == close_to(12 * 2 / 7)
        assert [book.value("StrikePlay"), book.value("OutsPlay")] == ["Greedy", "Safe"]

        change(book, Copies=[4], AtLeast=[1], KeepFrom=[1], KeepUpTo=[], Turn=1)
        miss = comb(56, 7) / comb(60, 7)
        assert column(book, "ChanceByMulligans") == close_to([1 - miss**n for n in (1, 2, 3, 4)])


def test_config_audit(calc):
    with calc.open(FOLDER / "config-audit.xlsx") as book:
        verdicts = column(book, "Verdicts")
        assert [n for n, each in enumerate(verdicts, 1) if each == "Bad table"] == [*BAD_TABLES]
        assert sum(book.value(f"{kind}Count") for kind in ("Good", "Slow", "Bad")) == BOSSES
        book.cells("Tables").getCellByPosition(0, BOSSES).String = "1:2000|2:3000|3:5000"
        book.cells("Tables").getCellByPosition(0, 0).String = "1:9000|2:9000"
        assert column(book, "Means")[BOSSES] == close_to(559 / 84)
        assert book.value("BadCount") == len(BAD_TABLES) + 1


def test_the_audit_gives_no_verdict_without_the_add_in(calc_without):
    with calc_without.open(FOLDER / "config-audit.xlsx") as book:
        book.recalculate()
        assert {*column(book, "Verdicts")[:BOSSES], book.value("BadCount")} == {NO_SUCH_NAME}


@each_of(ODS)
def test_what_if(calc, sample):
    def two_or_more(kills, rate):
        return 1 - (1 - rate) ** kills - kills * rate * (1 - rate) ** (kills - 1)

    with calc.open(FOLDER / sample.file) as book:
        book.recalculate()
        assert "MULTIPLE.OPERATIONS" in book.cells("MapDone").getCellByPosition(0, 0).FormulaLocal
        for rate, row in zip(column(book, "MapRates"), book.table("MapDone")):
            assert row == close_to([two_or_more(n, rate) for n in book.table("MapKills")[0]])
        done, rate = (book.cells(name).CellAddress for name in ("Done", "DropRate"))
        found = book.document.seekGoal(done, rate, "0.9").Result
        assert [found, book.value("SolvedRate")] == close_to([0.042531175908229586] * 2, 1e-4)


def test_the_self_check_covers_every_function(calc):
    assert all(f"{known.function}(" in known.formula for known in known_values())
    assert {known.function for known in known_values()} == set(calc.function_names())


@pytest.mark.parametrize("language", ["calc", "chinese_calc", "german_calc"])
def test_the_self_check_passes_until_a_value_is_off(request, language):
    with request.getfixturevalue(language).open(FOLDER / "self-check.xlsx") as book:
        assert (book.value("Verdict"), book.value("FirstFailure")) == ("PASS", "–")
        known = book.sheets()[1].getCellRangeByName("D6")
        known.Value *= 1 + 3e-12
        first = known_values()[0].function
        assert (book.value("Verdict"), book.value("FirstFailure")) == ("FAIL", first)


def test_no_saved_value_passes_the_self_check(calc, calc_without, tmp_path):
    committed, passed = FOLDER / "self-check.xlsx", tmp_path / "passed.xlsx"
    assert openpyxl.load_workbook(committed, data_only=True).active["B5"].value == "NOT RUN"
    with calc.open(committed) as book:
        assert book.value("Verdict") == "PASS"
        book.save(passed)
    for path in (committed, passed):
        with calc_without.open(path) as book:
            assert (book.value("Verdict"), book.value("Passed")) == ("FAIL", 0)


def menu_commands(calc, menu):
    for item in calc.setting(menu, "Submenu").ElementNames:
        path = f"{menu}/Submenu/{item}"
        yield from (url for url in [calc.setting(path, "URL") or ""] if "/samples/" in url)
        yield from menu_commands(calc, path)


def test_the_menu_opens_a_sample_as_a_new_workbook(chinese_calc):
    menu = "/org.openoffice.Office.Addons/AddonUI/OfficeMenuBar/org.lootodds.menu"
    commands = {url.partition("/samples/")[2]: url for url in menu_commands(chinese_calc, menu)}
    assert commands.keys() == {sample.file for sample in SAMPLES}
    with chinese_calc.new(Hidden=False) as book:
        book.set("A1", 1)  # an untouched workbook would be replaced
        before = list(chinese_calc.desktop.Components)
        chinese_calc.service("com.sun.star.frame.DispatchHelper").executeDispatch(
            book.document.CurrentController.Frame, commands["zh-CN/boss-set.xlsx"], "", 0, ()
        )
        [new] = [each for each in chinese_calc.desktop.Components if each not in before]
        with Book(new) as opened:
            assert (new.URL, opened.value("Bottleneck")) == ("", "长剑")
