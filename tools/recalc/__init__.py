"""lootodds-recalc, or `./dev recalc`: recalculates workbooks in Calc. See docs/recalc.md."""
