"""Whole recalculations in real Calc, beside its own functions, array formulas and macros."""

import math
import random
import sys

from calc_harness import Work, race, report, start_calc

CELLS = 20_000
OVERHEAD_GOAL = 1.2
IDLE = "a call that does nothing"

TWELVE = [w / 10000 for w in (2000, 1650, 1400, 1200, 1100, 900, 600, 500, 300, 200, 100, 50)]
SIMULATED_RUNS = 10_000


def unequal_chances(rows):
    """Over a spread of 20 to 1, likeliest first."""
    dice = random.Random(rows)
    weights = sorted((20 ** dice.random() for _ in range(rows)), reverse=True)
    return [weight / math.fsum(weights) for weight in weights]


def column(values):
    return [[value] for value in values]


def assert_agree(ours, theirs, within):
    pairs = zip(ours.values, theirs.values)
    assert all(abs(a - b) <= within * max(1, abs(a)) for a, b in pairs), (ours.values[0], within)


def random_table(dice, most_drawn):
    """The four counts of a dealt hand, from a deck of 10 to 100, with neither tail empty."""
    while True:
        deck = dice.randint(10, 100)
        wanted, drawn = dice.randint(1, deck), dice.randint(1, min(most_drawn, deck))
        a = sum(card < wanted for card in dice.sample(range(deck), drawn))
        if a > 0 and deck - wanted - drawn + a > 0:
            return [a, drawn - a, wanted - a, deck - wanted - drawn + a]


def card_hands(calc, most_drawn):
    """HYPGEOM.DIST takes longer as the count grows, and has its arguments ready made."""
    dice = random.Random(1)
    tables = [random_table(dice, most_drawn) for _ in range(CELLS)]
    inputs = [[a, b, c, d, a - 1, a + b, a + c, a + b + c + d] for a, b, c, d in tables]
    four = "(@A1,@B1,@C1,@D1)"
    ours, idle, built_in = (
        Work(calc, inputs, formula, CELLS)
        for formula in (
            "HYPERATLEAST" + four,
            "IDLEHYPERATLEAST" + four,
            "1-HYPGEOM.DIST(@E1,@F1,@G1,@H1,1)",
        )
    )
    ranges = ",".join(f"@{letter}1:{letter}{CELLS}" for letter in "ABCD")
    table = Work(calc, inputs, f"HYPERATLEAST({ranges})", CELLS, array=1)
    race(ours, idle, built_in, table)
    assert_agree(ours, built_in, 1e-12)
    assert table.values == ours.values
    work = f"In Calc: a HYPERATLEAST cell, up to {most_drawn} cards from up to 100"
    report("quicker", work, "1-HYPGEOM.DIST", ours.seconds, built_in.seconds)
    report("costs", work, IDLE, ours.seconds, idle.seconds, OVERHEAD_GOAL)
    work = f"In Calc: a result of one HYPERATLEAST array formula, up to {most_drawn} cards"
    report("quicker", work, "1-HYPGEOM.DIST", table.seconds, built_in.seconds)


def small_decks(calc):
    card_hands(calc, 7)
    card_hands(calc, 20)


def one_item(calc):
    dice = random.Random(2)
    inputs = [
        [dice.randint(5, 500), dice.randint(10, 2000), dice.randint(1, 4), dice.uniform(0.5, 0.99)]
        for _ in range(CELLS)
    ]
    for name, arguments in (
        ("DROPEXP", "(@B1,10000,@C1)"),
        ("DROPPROB", "(@A1,@B1,10000,@C1)"),
        ("DROPINV", "(@D1,@B1,10000)"),
    ):
        ours, idle = (Work(calc, inputs, lead + name + arguments, CELLS) for lead in ("", "IDLE"))
        race(ours, idle)
        report("costs", f"In Calc: a {name} cell", IDLE, ours.seconds, idle.seconds, OVERHEAD_GOAL)


def forty_pieces(calc):
    """The array formula is the trapezoid rule in ln t, with its nodes and weights ready made."""
    chances, nodes = unequal_chances(40), 400
    first, last = math.log(1e-9), math.log(45 / min(chances))
    step = (last - first) / (nodes - 1)
    times = [math.exp(first + step * i) for i in range(nodes)]
    beside = [[chance, 1] for chance in chances] + [["", ""]] * (nodes - len(chances))
    inputs = [[t, t * step, *more] for t, more in zip(times, beside)]
    rates = "@$C$1:$C$40"
    logs = f"LN(1-EXP(-MMULT(@$A$1:$A$400,TRANSPOSE({rates}))))"
    mean = Work(calc, inputs, f"COUPONEXP({rates})", 2000)
    idle = Work(calc, inputs, f"IDLECOUPONEXP({rates})", 2000)
    unlucky = Work(calc, inputs, f"COUPONINV(0.99,{rates})", 500)
    array = Work(calc, inputs, f"SUMPRODUCT(@$B$1:$B$400,1-EXP(MMULT({logs},@$D$1:$D$40)))", 10)
    race(mean, idle, unlucky, array)
    assert_agree(mean, array, 1e-9)
    work = "In Calc: COUPONEXP over 40 cells"
    report("quicker", work, "an array formula of 400 nodes", mean.seconds, array.seconds, 200)
    report("costs", work, IDLE, mean.seconds, idle.seconds)
    work = "In Calc: a 99th percentile over 40 cells"
    report("costs", work, "a COUPONEXP cell", unlucky.seconds, mean.seconds, 10)


def simulation_by_macro(calc, chances, runs):
    """All 10,000 runs would take minutes, so some are timed and the time is scaled."""
    macro = Work(calc, column(chances), f"BYSIMULATION({runs},@$A$1:$A${len(chances)})", 1)
    return macro, f"a Basic macro of 10,000 runs (from the time of {runs})", SIMULATED_RUNS / runs


def twelve_pieces(calc):
    mean = Work(calc, column(TWELVE), "COUPONEXP(@$A$1:$A$12)", 5000)
    subsets = Work(calc, column(TWELVE), "BYSUBSETS(@$A$1:$A$12)", 1)
    played, peer, scale = simulation_by_macro(calc, TWELVE, 400)
    race(mean, subsets, played)
    assert_agree(mean, subsets, 1e-9)
    assert_agree(mean, played, 0.15)
    work = "In Calc: COUPONEXP of a 12-piece set"
    report("quicker", work, "a Basic macro over subsets", mean.seconds, subsets.seconds, 5000)
    report("quicker", work, peer, mean.seconds, played.seconds * scale, 1e6)


def simulation(calc):
    chances = unequal_chances(40)
    ours = Work(calc, column(chances), f"COUPONSIM({SIMULATED_RUNS},1,@$A$1:$A$40)", 1)
    played, peer, scale = simulation_by_macro(calc, chances, 100)
    race(ours, played)
    assert_agree(ours, played, 0.2)
    work = "In Calc: COUPONSIM, 10,000 runs of a 40-row set"
    report("quicker", work, peer, ours.seconds, played.seconds * scale, 100)


def what_if_table(calc):
    results = 100_000
    inputs = column(range(1, results + 1))
    table = Work(calc, inputs, f"DROPPROB(@A1:A{results},1,10000,2)", results, array=1)
    cells = Work(calc, inputs, "DROPPROB(@A1,1,10000,2)", results)
    race(table, cells)
    assert table.values == cells.values
    work = "In Calc: a result of a 100,000-row DROPPROB what-if"
    report("quicker", work, "the same as 100,000 cells", table.seconds, cells.seconds, 3)


PARTS = [small_decks, one_item, forty_pieces, twelve_pieces, simulation, what_if_table]

if __name__ == "__main__":
    with start_calc() as running:
        for part in PARTS:
            if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
                part(running)
