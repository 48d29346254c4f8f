"""The output of `draw` and `book`."""

from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Any

from skycage import printing
from skycage.cli import sources as inputs
from skycage.cli.batch import Answer, run_batch
from skycage.cli.console import Exit, note, wants_colour
from skycage.cli.output_file import check_writable, is_device, write_whole
from skycage.errors import PuzzleError
from skycage.formats.records import puzzles_until_error
from skycage.model import Grid, Puzzle
from skycage.render import FORMATS
from skycage.render.terminal import as_text
from skycage.safe_text import printable
from skycage.solver import solve
from skycage.verify import verified


def _all_or_nothing(sources: Sequence[str], notation: str | None) -> Iterator[Puzzle]:
    return puzzles_until_error(inputs.records(sources, notation), note)


def _solution(puzzle: Puzzle) -> Grid | None:
    solution = solve(puzzle).solution
    return solution and verified(puzzle, solution)


def draw(
    sources: Sequence[str],
    notation: str | None,
    output: str | None,
    solution: bool,
    step: int | None,
) -> int:
    if output is None:

        def task(puzzle: Puzzle, _: str) -> Answer:
            grid = _solution(puzzle) if solution else None
            if solution and not grid:
                return Answer("", Exit.NO_SOLUTION, "there is no solution to draw")
            return Answer(as_text(printing.scene_of(puzzle, grid, step), wants_colour()))

        return run_batch(task, sources, notation)
    to = Path(output).suffix.lower()[1:]
    if to not in FORMATS:
        raise PuzzleError(f"{printable(output)} has to end in .svg, .png or .pdf")
    check_writable(output)
    puzzle, *more = islice(_all_or_nothing(sources, notation), 2)
    if more:
        raise PuzzleError(
            "a picture shows one puzzle, and there are more; skycage book prints many"
        )
    grid = _solution(puzzle) if solution else None
    if solution and not grid:
        note("there is no solution to draw")
        return Exit.NO_SOLUTION
    write_whole(output, printing.draw(puzzle, to, grid=grid, step=step))
    return Exit.ANSWERED


def book(sources: Sequence[str], notation: str | None, output: str, **layout: Any) -> int:
    if not (output.lower().endswith(".pdf") or is_device(output)):
        raise PuzzleError(f"{printable(output)} has to end in .pdf")
    check_writable(output)
    write_whole(output, printing.book(_all_or_nothing(sources, notation), **layout))
    return Exit.ANSWERED
