"""The comparisons that the manual shows: those with what a user would use instead."""

from .rows import Timing

# The start of a row's work, and the start of its peer.
FEATURED = [
    ("In Calc: COUPONEXP of a 12-piece set", "a Basic macro of 10,000 runs"),
    ("In Calc: COUPONEXP of a 12-piece set", "a Basic macro over subsets"),
    ("In Calc: COUPONEXP over 40 cells", "an array formula"),
    ("In Calc: COUPONSIM", "a Basic macro"),
    ("In Calc: a HYPERATLEAST cell, up to 7 cards", "1-HYPGEOM.DIST"),
    ("The 90% point of star force", "100,000 simulated runs"),
    ("The mean of six Endfield copies", "10,000 simulated runs"),
    ("PITYPROB, seven featured copies", "a plain recursion"),
    ("COUPONEXP, 20 unequal rows", "subset enumeration"),
    ("COUPONEXP, 100 unequal rows", "GSL"),
    ("DECKPROB, 12 groups", "listing the hands"),
    ("HYPERATLEAST, decks up to 100, hands up to 20", "GSL"),
]


def featured(timings: list[Timing]) -> list[Timing]:
    """Fails if a benchmark no longer prints one of them."""
    chosen = []
    for work, peer in FEATURED:
        rows = [row for row in timings if row.work.startswith(work) and row.other.startswith(peer)]
        if len(rows) != 1:
            raise LookupError(f"{len(rows)} rows were measured for {work}, beside {peer}")
        chosen += rows
    return chosen
