"""Tolerant readers for what people type or draw. Each is built on one idea.

- `letter_grid`: rows of cage labels, and a clue for each label, which `label_clues` reads.
- `inline_grid`: the same with each clue inside the grid.
- `cage_list`: a clue and its cells, in any order. Its parts are `cage_entries` and `cage_layouts`.
- `bordered_grid`: a Towers grid with its rim, read item by item.
- `aligned_grid`: the same read by position, because its gaps are blank.
- `flat_list`: a Towers rim as one run of numbers.
- `drawing`: lines drawn around the cells, which `frame` finds.
"""
