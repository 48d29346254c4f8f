"""Solve, explain, grade, audit, generate and print Calcudoku and Towers puzzles."""

from skycage.errors import ExhaustedError, ParseError, PuzzleError, SkycageError
from skycage.model import Cage, Puzzle

__version__ = "1.0.0"

__all__ = ["Cage", "ExhaustedError", "ParseError", "Puzzle", "PuzzleError", "SkycageError"]
