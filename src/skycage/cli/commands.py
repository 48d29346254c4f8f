"""The commands and their options. Each hands over to a module that makes its answers."""

from functools import partial
from typing import Any

import click

from skycage import __version__
from skycage.cli import display_commands, generate_command, options, read_command
from skycage.cli.batch import run_batch
from skycage.cli.console import Exit
from skycage.kernel import COMPILED


@click.group(context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(
    __version__, message=f"skycage %(version)s ({'compiled' if COMPILED else 'interpreted'})"
)
def skycage() -> None:
    """Solve, explain, grade, audit, generate and print Calcudoku and Towers puzzles.

    PUZZLES are files, pictures, ids or links; without any, standard input is read.

    \b
    Example:
      skycage solve puzzle.txt
    """


def run(arguments: list[str]) -> int:
    # Not skycage.main(), which would give a closed pipe and Ctrl-C the status of "no solution".
    try:
        with skycage.make_context("skycage", arguments) as context:
            return int(skycage.invoke(context) or Exit.ANSWERED)
    except click.exceptions.Exit as done:
        return done.exit_code
    except click.ClickException as error:
        error.show()
        return Exit.BAD_INPUT


@skycage.command()
@options.sources
@click.option("--smallest", is_flag=True, help="Give the first solution in reading order.")
@options.timeout
@options.jobs
@options.notation
@options.as_json
def solve(**given: Any) -> int:
    """Solve, and say whether the solution is the only one.

    \b
    Examples:
      skycage solve puzzle.txt
      skycage solve 4:2/2/1/3/2/2/3/1/3/1/2/2/2/3/2/1
      skycage solve --json --jobs 0 many.jsonl
    """
    from skycage.cli.solving import solve_all

    return solve_all(**given)


@skycage.command()
@options.sources
@click.option("--limit", type=click.IntRange(min=0), metavar="N", help="Stop after N solutions.")
@click.option("--list", "listed", is_flag=True, help="Print the solutions.")
@options.timeout
@options.jobs
@options.notation
@options.as_json
def count(limit: int | None, listed: bool, timeout: float | None, **batch: Any) -> int:
    """Count the solutions.

    \b
    Example:
      skycage count --limit 100 draft.txt
    """
    from skycage.cli.counting import count_answer

    if listed:  # solutions are printed as they come
        batch["jobs"] = 1
    task = partial(count_answer, batch["as_json"], listed, limit, timeout)
    return run_batch(task, separator="", **batch)


@skycage.command()
@options.sources
@click.option("--to", type=options.WRITABLE, required=True, help="The notation to write.")
@options.notation
def convert(**given: Any) -> int:
    """Write puzzles in another notation, as prompts, or as models for other solvers.

    \b
    Examples:
      skycage convert --to json puzzle.txt
      skycage convert --to minizinc puzzle.txt > puzzle.mzn
    """
    from skycage.cli.converting import convert_all

    return convert_all(**given)


@skycage.command()
@options.puzzle_and_grid
@click.option(
    "--candidates", is_flag=True, help="Also show the digits that each cell can still be."
)
@options.timeout
@options.notation
@options.as_json
def check(
    puzzle: str, grid: str | None, candidates: bool, timeout: float | None, **batch: Any
) -> int:
    """Judge a full or partial grid.

    GRID is a file or an argument: rows of digits, with . for an empty cell. Without it, the
    puzzle's own entries are judged.

    \b
    Example:
      skycage check puzzle.txt 14../4.../..../....
    """
    from skycage.cli import explaining

    task = partial(
        explaining.check, batch["as_json"], timeout, explaining.read_grid(grid), candidates
    )
    return run_batch(task, [puzzle], **batch)


@skycage.command()
@options.puzzle_and_grid
@click.option(
    "--stage",
    type=click.Choice(["where", "how", "what"]),
    default="what",
    help="Stop after where to look, or after which technique.",
)
@options.timeout
@options.notation
@options.as_json
def hint(puzzle: str, grid: str | None, stage: str, timeout: float | None, **batch: Any) -> int:
    """Show the way to the next digit, or point out a mistake.

    GRID is as for check. In spaced rows, a cell such as 135 holds pencil marks.

    \b
    Example:
      skycage hint --stage where puzzle.txt my-grid.txt
    """
    from skycage.cli import explaining

    task = partial(explaining.hint, batch["as_json"], timeout, explaining.read_grid(grid), stage)
    return run_batch(task, [puzzle], **batch)


@skycage.command()
@options.sources
@click.option("--grid", "drawn", is_flag=True, help="Draw the grid at every step.")
@options.timeout
@options.jobs
@options.notation
@options.as_json
def explain(drawn: bool, timeout: float | None, **batch: Any) -> int:
    """Solve step by step, as a person would.

    \b
    Example:
      skycage explain --grid puzzle.txt
    """
    from skycage.cli import explaining

    return run_batch(partial(explaining.explain, batch["as_json"], timeout, drawn), **batch)


@skycage.command()
@options.sources
@options.timeout
@options.jobs
@options.notation
@options.as_json
def grade(timeout: float | None, **batch: Any) -> int:
    """Estimate the difficulty, and name the techniques needed.

    \b
    Example:
      skycage grade puzzle.txt
    """
    from skycage.cli import explaining

    return run_batch(partial(explaining.grade, batch["as_json"], timeout), separator="", **batch)


@skycage.command()
@options.sources
@options.timeout
@options.jobs
@options.notation
@options.as_json
def audit(timeout: float | None, **batch: Any) -> int:
    """Find ambiguous cells, spare clues, misprints or misplaced walls.

    \b
    Example:
      skycage audit draft.txt
    """
    from skycage.cli import auditing

    return run_batch(partial(auditing.audit, batch["as_json"], timeout), **batch)


skycage.add_command(read_command.read)
skycage.add_command(generate_command.generate)
skycage.add_command(display_commands.draw)
skycage.add_command(display_commands.book)
skycage.add_command(display_commands.serve)
