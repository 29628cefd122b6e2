"""The source of the workbooks in samples/. `./dev samples` writes them.

Each workbook is a module whose `build` describes it as plain data (model.py), from the pieces in
layout.py, blocks.py, panel.py and charts.py. xlsx.py writes that twice: bare, for Calc to
calculate, and then with Calc's values in it.

No formula is an array formula: Calc recalculates those on loading, so a reader without the add-in
would see #NAME? in place of the saved values. INDEX picks each cell of a range result.
"""
