"""Programs and macros call the add-in too: through Calc by name, or as the UNO service `_xll`."""

import math
import zipfile
from pathlib import Path

import pytest
import uno

from cases import close_to
from headless import built_extension

BOSS = ((0.2,), (0.3,), (0.5,))


@pytest.fixture(scope="module")
def interface(tmp_path_factory):
    """A program in another process must know the interface, or its bridge to Calc breaks."""
    with zipfile.ZipFile(built_extension()) as extension:
        [name] = [name for name in extension.namelist() if name.endswith(".rdb")]
        types = Path(extension.extract(name, tmp_path_factory.mktemp("types")))
    manager = "/singletons/com.sun.star.reflection.theTypeDescriptionManager"
    uno.getComponentContext().getByName(manager).insert(types.as_uri())


@pytest.fixture
def service(calc, interface):
    return calc.service("_xll")


def test_through_function_access(calc, book):
    access = calc.service("com.sun.star.sheet.FunctionAccess")
    assert access.callFunction("HYPERATLEAST", (3, 2, 1, 1)) == 5 / 7
    book.fill("A1:A3", BOSS)
    assert access.callFunction("COUPONEXP", (book.cells("A1:A3"),)) == close_to(559 / 84)


def test_a_method_takes_any_kind_of_number(service):
    counts = (uno.Any("byte", 3), uno.Any("short", 2), uno.Any("long", 1), True)
    assert uno.invoke(service, "HYPERATLEAST", counts) == 5 / 7


def test_a_method_takes_rows_of_cells(service):
    rates = uno.Any("[][]any", BOSS)
    assert uno.invoke(service, "COUPONEXP", (rates, *[None] * 5)) == close_to(559 / 84)


@pytest.mark.parametrize(
    "rates",
    [uno.Any("[][]any", ((0.2,), (0.3, 0.5))), uno.Any("[][]any", ()), uno.Any("[]string", ("1",)),
     uno.Any("[][]any", ((0.2,), (math.nan,))), uno.Any("[][]any", ((0.2,), (math.inf,)))],
    ids=["ragged", "empty", "another type", "NaN", "infinite"],
)
def test_what_no_sheet_could_hold_is_an_error(service, rates):
    assert math.isnan(uno.invoke(service, "COUPONEXP", (rates, *[None] * 5)))


@pytest.mark.parametrize("name", ["_xll", "org.lootodds.AddIn", "org.lootodds.Menu"])
@pytest.mark.parametrize("arguments", [(), (1,), ("a", None, ((1, 2),))])
def test_a_service_may_be_created_with_arguments(calc, interface, name, arguments):
    manager = calc.context.ServiceManager
    for made in (
        manager.createInstanceWithArguments(name, arguments),
        manager.createInstanceWithArgumentsAndContext(name, arguments, calc.context),
    ):
        assert hasattr(made, "trigger") or made.DROPEXP(0.25, None, None, None) == 4


def test_a_factory_makes_instances_in_each_of_its_ways(calc, interface):
    factory = calc.context.ServiceManager.createContentEnumeration("_xll").nextElement()
    made = [
        factory.createInstance(),
        factory.createInstanceWithArguments((1,)),
        factory.createInstanceWithContext(None),
        factory.createInstanceWithArgumentsAndContext((1,), calc.context),
    ]
    assert [each.DROPEXP(0.25, None, None, None) for each in made] == [4] * 4


def test_the_menus_service_passes_over_what_it_cannot_use(calc, book):
    def named(**values):
        kind = "com.sun.star.beans.NamedValue"
        return tuple(uno.createUnoStruct(kind, *each) for each in values.items())

    menu = calc.service("org.lootodds.Menu")
    assert menu.execute(()) is None
    for command in ("explain", "check", "findings", "dance", 7):
        for document in (None, "text", calc.desktop, book.cells("A1")):
            assert menu.execute(named(Command=command, Document=document)) is None
    with calc.new() as closed:
        pass
    assert menu.execute(named(Command="findings", Document=closed.document)) is None
    menu.trigger("dance")
    assert calc.answers()


def test_the_locale_is_that_of_info(service):
    chinese = uno.createUnoStruct("com.sun.star.lang.Locale", "zh", "CN", "")
    assert service.getLocale().Language == "en"
    service.setLocale(chinese)
    assert service.getLocale() == chinese
    assert "期望" in service.DROPINFO(0.1, None, None, None)
