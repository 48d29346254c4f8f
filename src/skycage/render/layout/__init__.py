"""Setting puzzles and words on pages: booklets, books, worksheets and single sheets.

Lengths are in points, 72 to the inch, from a page's top left corner.
"""
