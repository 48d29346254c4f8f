"""The `generate` command and its options."""

import re
from typing import Any

import click

from skycage.cli import options
from skycage.errors import ParseError
from skycage.formats.lines import TO_ASCII, Line, Token
from skycage.formats.words.rule_lines import rule_value


def _parse_rule_value(context: click.Context, option: click.Parameter, text: str | None) -> object:
    """Digits and boxes are typed as in a puzzle's rule lines."""
    if text is None:
        return ()
    line = Line(1, text)
    try:
        return rule_value(str(option.name), Token(line.text.strip(), line, 1))
    except ParseError as error:
        raise click.BadParameter(error.cause) from None


def _parse_range(context: click.Context, option: click.Parameter, text: str | None) -> object:
    ends = re.fullmatch(
        r"([0-9]{1,3})(?:(?:-|\.\.)([0-9]{1,3}))?", (text or "").strip().translate(TO_ASCII)
    )
    if text is not None and not ends:
        raise click.BadParameter("give a number, or a range such as 3-5")
    return ends and (int(ends[1]), int(ends[2] or ends[1]))


def _parse_scores(context: click.Context, option: click.Parameter, text: str | None) -> object:
    number = r"([0-9]{1,3}(?:\.[0-9]+)?)"
    ends = re.fullmatch(rf"{number}\s*(?:-|\.\.)\s*{number}", (text or "").translate(TO_ASCII))
    if text is not None and not ends:
        raise click.BadParameter("give a range such as 30-35")
    return ends and (float(ends[1]), float(ends[2]))


@click.command()
@click.argument("kind", type=click.Choice(["calcudoku", "towers"], case_sensitive=False))
@click.option(
    "--size",
    callback=_parse_range,
    default="6",
    metavar="N",
    show_default=True,
    help="3 to 25, or a range such as 5-9.",
)
@click.option(
    "--level",
    metavar="L",
    help="easy, medium, hard, expert, extreme, or a range such as easy-hard.  "
    "[default: medium; easy under size 5]",
)
@click.option("--score", callback=_parse_scores, metavar="A-B", help="In place of a level: 30-35.")
@click.option(
    "--rising", is_flag=True, help="Go up through the sizes and levels.  [default level: easy-hard]"
)
@click.option("--count", type=click.IntRange(min=0), default=1, metavar="K", help="How many.")
@click.option("--seed", type=int, metavar="S", help="The same seed gives the same puzzles.")
@click.option(
    "--operators",
    default="+-*/",
    metavar="SIGNS",
    help="Calcudoku: some of +-x/, or with weights: +=3,x=1.",
)
@click.option("--hidden", is_flag=True, help="Calcudoku: hide the operators.")
@click.option(
    "--cage-sizes", callback=_parse_range, metavar="A-B", help="Calcudoku: cells in a cage."
)
@click.option("--symmetric", is_flag=True, help="Calcudoku: cages that match after a half turn.")
@click.option(
    "--rim",
    type=click.Choice(["any", "full", "minimal"]),
    default="any",
    help="Towers: keep every rim clue, or as few as the level allows.",
)
@click.option(
    "--no-givens",
    "givens",
    flag_value=False,
    default=True,
    help="No given digits or one-cell cages.",
)
@click.option(
    "--digits", callback=_parse_rule_value, metavar="DIGITS", help="Such as 0-5 or 2,3,5,7."
)
@click.option("--parks", is_flag=True, help="Towers: an empty lot in each line.")
@click.option("--sums", is_flag=True, help="Towers: clues add up the heights seen.")
@click.option("--diagonals", is_flag=True, help="Diagonals hold each digit once.")
@click.option(
    "--boxes", callback=_parse_rule_value, metavar="HxW", help="So do boxes, such as 2x3."
)
@click.option("--distinct", is_flag=True, help="Calcudoku: no digit twice in a cage.")
@click.option(
    "--any-operator", is_flag=True, help="Calcudoku: TomTom, where any cage may hide - or /."
)
@click.option(
    "--split",
    type=click.Choice(["train", "test"]),
    help="The two share no puzzle, whatever the seeds.",
)
@click.option("--steps", is_flag=True, help="Put the explanation in meta.")
@click.option(
    "--to",
    type=options.WRITABLE,
    metavar="FORMAT",
    help="As for convert.  [default: json; a drawing on a terminal]",
)
@click.option("--json", "as_json", is_flag=True, help="The same as --to json.")
@click.option("-o", "--output", metavar="FILE", help="Write to this new file.")
@click.option("--resume", is_flag=True, help="Go on with the file of an interrupted run.")
@click.option("--scheduler", metavar="ADDRESS", help="Use this Dask cluster.")
@options.timeout
@options.jobs
def generate(to: str | None, as_json: bool, parks: bool, **given: Any) -> int:
    """Make puzzles with one solution, at a chosen level.

    \b
    Examples:
      skycage generate calcudoku --size 4 --operators + --count 3
      skycage generate calcudoku --size 5-9 --level easy-expert --rising --count 31
      skycage generate towers --level easy-hard --count 40 | skycage book -o class.pdf
    """
    from skycage.cli.generating import generate_all

    return generate_all("json" if as_json else to, parks=int(parks), **given)
