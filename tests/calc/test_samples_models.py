"""The samples that are built on models, against worked values and plain recursions."""

import functools
import itertools
import math
from collections import Counter

import pytest

from cases import close_to
from headless import CellError
from sample_inputs import FOLDER, change, column

ONE_HIT = 62.29733203963097  # GGanalysis gives 62.297


def within(expected):
    """What combinations promise, and what a plain sum of thousands of terms keeps."""
    return close_to(expected, 1e-10)


def convolve(first, second):
    total = Counter()
    for (a, p), (b, q) in itertools.product(first.items(), second.items()):
        total[a + b] += p * q
    return total


def up_to(pulls, budget):
    return {n: p for n, p in pulls.items() if n <= budget}


def featured_pulls(base=0.006, soft=74, step=0.06, win=0.5, pity=0):
    """The chance of each number of pulls for one copy, where the hit after a loss is sure."""

    def hit(start):
        chances, alive = {}, 1
        for pull in range(start + 1, 91):
            rate = min(1, base + step * max(0, pull - soft + 1))
            chances[pull - start], alive = alive * rate, alive * (1 - rate)
        return chances

    second = {0: win} | {n: (1 - win) * p for n, p in hit(0).items()}
    return convolve(hit(pity), second)


def climb_mean(levels, start=0, replace=0, restart=0, mercy=None):
    """Each level is (success, down, destroy, cost). Gaussian elimination over (level, drops)."""
    states = [(level, n) for level in range(len(levels)) for n in range((mercy or 0) + 1)]
    rows = []
    for level, drops in states:
        success, down, destroy, cost = levels[level]
        if drops == mercy:
            success, down, destroy = 1, 0, 0
        row = Counter({(level, drops): 1})
        row[level + 1, 0] -= success
        row[max(0, level - 1), drops + 1 if mercy else 0] -= down
        row[restart, 0] -= destroy
        row[level, 0] -= 1 - success - down - destroy
        rows.append([*(row[state] for state in states), cost + destroy * replace])
    for i, pivot in enumerate(rows):
        for row in rows:
            if row is not pivot and row[i]:
                factor = row[i] / pivot[i]
                row[:] = [a - factor * b for a, b in zip(row, pivot)]
    at = states.index((start, 0))
    return rows[at][-1] / rows[at][at]


def on_failure(book, count, *names):
    """Columns of success, fail_down, fail_destroy and cost, as `climb_mean` takes them."""
    rows = zip(*(column(book, name)[:count] for name in names))
    return [(p, (1 - p) * down, (1 - p) * destroy, cost) for p, down, destroy, cost in rows]


def test_banner(calc):
    with calc.open(FOLDER / "banner.xlsx") as book:
        assert column(book, "MeanByCopies") == close_to([1.5 * ONE_HIT * k for k in range(1, 8)])
        assert book.value("MeanCost") == close_to(3 * ONE_HIT)
        assert book.value("OverallRate") == close_to(1 / ONE_HIT)
        assert book.table("MapOverallRates")[3][6] == close_to(1 / ONE_HIT)
        for name, pulls, share in (("BaseForMedian", 70, 0.5), ("BaseForVeryUnlucky", 150, 0.99)):
            done = up_to(featured_pulls(base=book.value(name)), pulls)
            assert sum(done.values()) == close_to(share, 1e-8)
        change(book, Copies=3, Pity=40, Guaranteed=1, Budget=300, TargetRate=1 / 55)
        assert book.value("DoneOnBudget") == close_to(0.9015476519620851)
        assert book.value("SolvedBaseRate") == close_to(0.009581451548229213)

        change(book, TargetMedian=1, TargetVeryUnlucky=180, Featured=[0.4, 1])
        assert [book.value("BaseForMedian"), book.value("BaseForVeryUnlucky")] == ["None", "Any"]
        change(book, Ramp=6)
        assert book.value("Mean") == CellError("#NUM!")
        assert "step" in book.value("Explanation")


def test_upgrade(calc):
    with calc.open(FOLDER / "upgrade.xlsx") as book:
        steps = zip(*(column(book, name)[:12] for name in ("Cost", "Protection", "Success")))
        assert book.value("ProtectedMean") == close_to(sum((a + b) / p for a, b, p in steps))
        change(book, Replacement=0)
        assert book.value("Unlucky") == 124000
        assert column(book, "MeanByLevel")[14:] == close_to([1423266.0381509329] * 6)
        change(book, Protection=[])
        assert book.value("ProtectedUnlucky") == 124000

        change(book, OnFailure=1, Replacement=700)
        levels = on_failure(book, 12, "Success", "Down", "Destroy", "Cost")
        assert book.value("Mean") == within(climb_mean(levels, replace=700))
        assert book.value("B10") == "3 to 4"
        change(book, Down=[0, 0, 0, 0.9, *[0] * 11], Destroy=[0, 0, 0, 0.9, *[0] * 11])
        assert f"From level {book.value('B10')}," in book.value("Explanation")


def test_plan(calc):
    weapon = functools.partial(featured_pulls, 0.007, 63, 0.07, 0.375)
    first, fresh = featured_pulls(win=1, pity=35), featured_pulls()

    def chances(*stages):
        spent = {0: 1}
        for budget, pulls in stages:
            spent = up_to(convolve(spent, pulls), budget)
            yield sum(spent.values())

    with calc.open(FOLDER / "plan.xlsx") as book:
        goals = [first, weapon(10), fresh, convolve(fresh, fresh)]
        expected = [*chances(*zip([60, 170, 280, 430], goals))]
        assert column(book, "StageChances") == within([*expected, "", ""])
        assert book.value("OnPlan") == within(expected[-1])
        assert book.value("Mean") == within(sum(n * p for goal in goals for n, p in goal.items()))
        at_least = [*chances((300, first), *[(300, fresh)] * 19)]
        assert column(book, "CharacterAtLeast") == within(at_least[:7])
        assert book.value("CharacterCopies") == within(sum(at_least))

        # A patch of saving does not use up the present pity.
        change(book, Stages=["a", "b"], Banners=["Weapon"] * 2, Copies=["", 1], Income=[30, 40])
        assert book.value("OnPlan") == within(*chances((90, weapon(10))))
        change(book, Banners=["Weapon", "Wepon"])
        assert book.value("OnPlan") == CellError("#VALUE!")
        assert "Choose a banner in C21" in book.value("Explanation")


def test_drop_tables(calc):
    """The second boss rolls its materials 1 to 3 times: ore at 30% and hide at 12%."""
    one_roll = {(0, 0): 0.58, (0, 1): 0.06, (0, 2): 0.06} | {(n, 0): 0.075 for n in (1, 2, 3, 4)}

    def add(held, drops):
        total = Counter()
        for (a, p), (b, q) in itertools.product(held.items(), drops.items()):
            total[min(24, a[0] + b[0]), min(8, a[1] + b[1])] += p * q
        return total

    one_kill = Counter()
    for drops in itertools.accumulate([one_roll] * 3, add):
        one_kill.update({each: p / 3 for each, p in drops.items()})
    two_cores = 1 - 0.92**40 - 40 * 0.08 * 0.92**39

    with calc.open(FOLDER / "drop-tables.xlsx") as book:
        assert 200 < sum(map(bool, column(book, "Entries")))
        assert book.value("DoneOnBudget") == within(
            functools.reduce(add, [one_kill] * 40)[24, 8] * two_cores
        )
        listed = dict(zip(column(book, "Items"), zip(*(column(book, f"Item{each}")
                                                       for each in ("Rates", "Yields")))))
        ore = [1 - (0.7 + 0.7**2 + 0.7**3) / 3, 2 * 0.3 * 2.5]
        assert [*listed["Forest ore"]] == close_to(ore)
        assert [book.value("RecipeRates"), book.value("RecipeYields")] == close_to(ore)
        assert listed["Forest epic sword"][0] == close_to(0.21 * 0.03 * 0.1)
        assert book.value("ItemCount") == 3 + 8 + 3 * 6 + 3 * 4 == len(listed) - 1

        change(book, Boss="Marsh warden", Materials=["Marsh core"], Need=[3], Have=[1])
        assert book.value("Mean") == close_to(2 / 0.04)
        change(book, Materials=["Marsh cor"])
        assert "Marsh cor" in book.value("Explanation")
        assert isinstance(book.value("Mean"), CellError)


@functools.cache
def packs_for_the_set(own=0, repeats=0, dust=0):
    if dust >= 16 * (8 - own):
        return 0
    new = 0.1 if repeats else 0.1 * (8 - own) / 8
    return (1 + new * packs_for_the_set(own + 1, 0, dust)
            + (0.1 - new) * packs_for_the_set(own, 1, dust + 4)
            + 0.9 * packs_for_the_set(own, repeats, dust + 1))


def test_rules(calc):
    in_ten = {k: math.comb(10, k) * 0.08**k * 0.92 ** (10 - k) for k in range(11)}
    in_ten[1] += in_ten.pop(0)
    after = itertools.accumulate([in_ten] * 4, convolve)
    means = {
        "Coupled": ONE_HIT,
        "Floor": 10 + 10 * sum(sum(up_to(rares, 4).values()) for rares in after),
        "StepUp": 2692.468622491311,
        "Dust": packs_for_the_set(),
    }
    with calc.open(FOLDER / "rules.xlsx") as book:
        for prefix, mean in means.items():
            assert book.value(f"{prefix}Mean") == within(mean)
            error = book.value(f"{prefix}StandardError")
            assert abs(book.value(f"{prefix}Simulated") - mean) < 4 * error < mean / 10
        assert book.value("CoupledFiveRate") == within(1 / ONE_HIT)
        assert book.value("CoupledFourRate") == pytest.approx(0.13057, abs=5e-6)  # GGanalysis's
        assert book.value("FloorOverallRate") == within(0.08 + 0.92**10 / 10)

        change(book, Dust_cards=5, Dust_guard=99, StepUp_wanted=1, StepUp_stages=1)
        assert book.value("DustMean") == within(37.89424946654208)
        assert book.value("StepUpMean") == within(100 / 0.05)
        change(book, FloorDone="rarse >= 1")
        assert "rarse" in book.value("FloorExplanation")


def test_honing_synthesis_wheel_and_affixes(calc):
    def attempts(success, step, cap, sure):
        misses = [1 - min(cap, success + step * n) for n in range(int(sure))]
        return sum(itertools.accumulate(misses, float.__mul__, initial=1.0))

    with calc.open(FOLDER / "crafting.xlsx") as book:
        names = ("Cost", "Success", "Step", "Cap", "Sure")
        levels = [*zip(*(column(book, f"Honing{name}")[:8] for name in names))]
        assert book.value("HoningMean") == within(sum(c * attempts(*rest) for c, *rest in levels))
        assert book.value("FlatMean") == within(sum(cost / p for cost, p, *_ in levels))

        price = 2
        for success, fee in ((0.8, 0), (0.6, 5), (0.4, 20)):
            price = ((3 - (1 - success)) * price + fee) / success
        assert [book.value("SynthesisMean"), book.value("SynthesisUnlucky")] == within([price, 536])

        assert book.value("WheelMean") == within(2714.4879950426225)
        assert column(book, "WheelChances")[:4] == [0] * 4
        change(book, WheelWeights=[1] * 4, WheelNeed=[1, 0, 0, 0], WheelEarliest=[1] * 4,
               WheelCost=[10, 0])
        assert column(book, "WheelChances")[:5] == within([0.25, 0.5, 0.75, 1, ""])

        assert book.value("RerollMean") == within(1 / 0.08342398063427967)
        change(book, AffixWeights=[1] * 9)
        assert book.value("AffixChance") == within(math.comb(7, 2) / math.comb(9, 4))


def test_star_force_and_protection(calc):
    columns = ("Success", "FailDown", "FailDestroy", "Cost")
    with calc.open(FOLDER / "crafting.xlsx") as book:
        stars = on_failure(book, 22, *(f"Star{name}" for name in columns))
        assert book.value("StarMean") == within(climb_mean(stars, 12, 5e8, 12, mercy=2))

        bare = on_failure(book, 8, *(f"Protect{name}" for name in columns))
        ways = [
            {"No": level} | ({"Yes": (level[0], 0, 0, level[3] + price)} if price else {})
            for level, price in zip(bare, column(book, "ProtectPrice"))
        ]
        means = {
            plan: climb_mean([way[choice] for way, choice in zip(ways, plan)], replace=2000)
            for plan in itertools.product(*ways)
        }
        assert column(book, "ProtectChoices")[:8] == [*min(means, key=means.get)]
        assert book.value("ProtectMean") == within(min(means.values()))
        assert book.value("BareMean") == within(means[("No",) * 8])
