"""Puzzles from a file of any kind (`loading`), and to any notation or model (`writers`)."""
