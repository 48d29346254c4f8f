"""Solve, explain, grade, audit, generate and print Calcudoku and Towers puzzles."""

from skycage.errors import ExhaustedError, ParseError, PuzzleError, SkycageError
from skycage.formats import convert, load, load_all, parse, parse_all
from skycage.model import Cage, Puzzle
from skycage.solver import Count, Result, count, solutions, solve

__version__ = "1.0.0"

__all__ = [
    "Cage",
    "Count",
    "ExhaustedError",
    "ParseError",
    "Puzzle",
    "PuzzleError",
    "Result",
    "SkycageError",
    "convert",
    "count",
    "load",
    "load_all",
    "parse",
    "parse_all",
    "solutions",
    "solve",
]
