"""What a user meets in a sample before any calculation: its screen, names and validation."""

import itertools

import openpyxl
import pytest

from sample_inputs import FOLDER
from samples import styles
from samples.functions import function_names
from samples.generate import SAMPLES
from samples.layout import LAST_ROW, SCREEN_WIDTH

# Programs set and read these with `recalc`.
RELEASED_NAMES = {
    "banner.xlsx": """
        AddIn BaseRate Budget Copies DoneOnBudget Featured FeaturedRate Guaranteed HardPity
        MapBaseRates MapOverallRates MapSoftPities Mean MeanByCopies MeanCost MostPulls OverallRate
        Pity PullPrice Ramp SoftPity SolvedBaseRate TargetRate Typical Unlucky VeryUnlucky WorstCase
    """,
    "upgrade.xlsx": """
        AddIn Budget Cost Destroy DoneOnBudget Down FromLevel Mean MeanByLevel ProtectedDoneOnBudget
        ProtectedMean ProtectedTypical ProtectedUnlucky ProtectedVeryUnlucky Protection Replacement
        SafeCost SafeDestroy SafeDown Success ToLevel Total Typical Unlucky VeryUnlucky
    """,
}

IDS = {"Ids", "Groups"}  # numbers or text


@pytest.fixture(scope="module", params=SAMPLES, ids=lambda sample: sample.file)
def source(request):
    return request.param.source()


def test_each_cell_and_chart_has_its_own_place(source):
    for sheet in source.sheets:
        cells = {place for cell in sheet.cells for place in cell.area.places()}
        taken = [*cells, *(place for chart in sheet.charts for place in chart.area.places())]
        assert len(taken) == len(set(taken)), sheet.title
        merged = [cell.area for cell in sheet.cells if cell.area[:2] != cell.area[2:]]
        for area, cell in itertools.product(merged, sheet.cells):
            inside = area.top <= cell.area.top <= area.bottom
            assert cell.area == area or not (inside and area.left <= cell.area.left <= area.right)


def test_the_explanations_are_on_the_first_screen(source):
    for sheet in source.sheets:
        assert sum(sheet.widths) <= SCREEN_WIDTH, sheet.title
        if not sheet.header_row:
            sentences = [cell for cell in sheet.cells if "INFO(" in str(cell.content)]
            assert all(cell.area.bottom < LAST_ROW for cell in sentences), sheet.title


def test_every_yellow_number_is_validated(source):
    for sheet in source.sheets:
        validated = {place for area, _ in sheet.validations for place in area.places()}
        ids = [sheet.names[name].partition("!")[2].split("$")[1] for name in IDS & {*sheet.names}]
        for cell in sheet.cells:
            if cell.style == styles.INPUT | styles.FRACTION and cell.area.address()[0] not in ids:
                assert cell.area[:2] in validated, (sheet.title, cell.area.address())


def test_no_name_is_used_twice_or_hides_a_function(source):
    names = [name.upper() for sheet in source.sheets for name in sheet.names]
    assert len(names) == len(set(names))
    # what-if.ods was released with DropRate. It is for Calc alone, where a name hides nothing.
    is_what_if = "MAPDONE" in names
    assert function_names() & set(names) == ({"DROPRATE"} if is_what_if else set())


@pytest.mark.parametrize("file", RELEASED_NAMES)
def test_the_released_names_stay(file):
    [sample] = [each for each in SAMPLES if each.file == file]
    names = {name for sheet in sample.source().sheets for name in sheet.names}
    assert names >= set(RELEASED_NAMES[file].split())


def test_a_base_rate_without_its_percent_sign_is_questioned(calc):
    sheet = openpyxl.load_workbook(FOLDER / "banner.xlsx").active
    [rule] = [each for each in sheet.data_validations.dataValidation if "D6" in each.sqref]
    assert rule.showErrorMessage and "0.8 means 80%" in rule.error
    with calc.open(FOLDER / "banner.xlsx") as book:
        book.enter("L1", rule.formula1)
        for typed, accepted in ((0.008, 1), (0.8, 0), (0.1, 0), (-0.01, 0), ("0,8", 0)):
            book.set("BaseRate", typed)
            assert book.value("L1") == accepted
