"""The words above and below a puzzle.

`margins` finds which lines belong to which puzzle. It gives lines such as `digits: 0 to 5` to
`rule_lines`, which knows the names of the rim from `sides`. The other lines go to `prose`, which
asks `sentences` whether they state a rule.
"""
