"""The arguments that several commands share."""

import math
from collections.abc import Callable

import click

from skycage.formats.registry import READABLE
from skycage.writers import WRITERS


def _not_nan(context: click.Context, option: click.Parameter, value: float | None) -> float | None:
    if value is not None and math.isnan(value):
        raise click.BadParameter("it is not a number.")
    return value


WRITABLE = click.Choice(sorted(WRITERS))

sources = click.argument("sources", nargs=-1, metavar="[PUZZLES]...")
notation = click.option(
    "--from",
    "notation",
    type=click.Choice(READABLE),
    metavar="FORMAT",
    help=f"Read this notation instead of detecting it: {', '.join(READABLE)}.",
)
as_json = click.option("--json", "as_json", is_flag=True, help="Print one JSON line per puzzle.")
timeout = click.option(
    "--timeout",
    type=click.FloatRange(min=0),
    callback=_not_nan,
    metavar="S",
    help="Give up on a puzzle after this many seconds.",
)
jobs = click.option(
    "--jobs",
    type=click.IntRange(0, 256),
    default=1,
    metavar="N",
    help="Use N processes, or all cores for 0. The output is the same.",
)


def puzzle_and_grid(command: Callable[..., int]) -> Callable[..., int]:
    return click.argument("puzzle", default="-")(click.argument("grid", required=False)(command))
