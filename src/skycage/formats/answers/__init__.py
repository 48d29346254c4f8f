"""A player's grid for a puzzle that is already known.

`player_grid` reads one and `grid_text` writes one. In a longer text, such as a language model's
reply, `grid_search` finds every grid and `free_text` chooses the one that is the answer.
"""
