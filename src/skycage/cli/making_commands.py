"""The commands that make puzzles, pictures and the web page."""

import re
from typing import Any

import click

from skycage.cli import options
from skycage.errors import ParseError
from skycage.formats.lines import Line, Token
from skycage.formats.rule_lines import rule_value


def _rule(context: click.Context, option: click.Parameter, text: str | None) -> object:
    """Digits and boxes are typed as in a puzzle's rule lines."""
    if text is None:
        return ()
    line = Line(1, text)
    try:
        return rule_value(str(option.name), Token(line.text.strip(), line, 1))
    except ParseError as error:
        raise click.BadParameter(error.cause) from None


def _range(context: click.Context, option: click.Parameter, text: str | None) -> object:
    ends = re.fullmatch(r"([0-9]{1,3})(?:(?:-|\.\.)([0-9]{1,3}))?", text or "")
    if text is not None and not ends:
        raise click.BadParameter("give a range such as 2-4")
    return ends and (int(ends[1]), int(ends[2] or ends[1]))


@click.command()
@click.argument("kind", type=click.Choice(["calcudoku", "towers"], case_sensitive=False))
@click.option("--size", type=int, default=6, metavar="N", show_default=True, help="3 to 25.")
@click.option(
    "--level",
    metavar="L",
    help="easy, medium, hard, expert, extreme, or a range such as easy-hard.  "
    "[default: medium; easy under size 5]",
)
@click.option("--count", type=click.IntRange(min=0), default=1, metavar="K", help="How many.")
@click.option("--seed", type=int, metavar="S", help="The same seed gives the same puzzles.")
@click.option("--operators", default="+-*/", metavar="SIGNS", help="Calcudoku: some of +-x/.")
@click.option("--hidden", is_flag=True, help="Calcudoku: hide the operators.")
@click.option("--cage-sizes", callback=_range, metavar="A-B", help="Calcudoku: cells in a cage.")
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
@click.option("--digits", callback=_rule, metavar="DIGITS", help="Such as 0-5 or 2,3,5,7.")
@click.option("--parks", is_flag=True, help="Towers: an empty lot in each line.")
@click.option("--sums", is_flag=True, help="Towers: clues add up the heights seen.")
@click.option("--diagonals", is_flag=True, help="Diagonals hold each digit once.")
@click.option("--boxes", callback=_rule, metavar="HxW", help="So do boxes, such as 2x3.")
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
      skycage generate towers --level easy-hard --count 40 | skycage book -o class.pdf
    """
    from skycage.cli.generating import generate_all

    return generate_all("json" if as_json else to, parks=int(parks), **given)


@click.command()
@options.sources
@click.option("-o", "--output", metavar="FILE", help="Write a .svg, .png or .pdf file.")
@click.option("--solution", is_flag=True, help="Fill in a solution.")
@click.option("--step", type=int, metavar="N", help="Show this step of the explanation.")
@options.notation
def draw(**given: Any) -> int:
    """Draw a puzzle, on the terminal or in a file.

    \b
    Examples:
      skycage draw puzzle.txt
      skycage draw puzzle.txt --solution -o answer.png
    """
    from skycage.cli import printing

    return printing.draw(**given)


@click.command()
@options.sources
@click.option("-o", "--output", required=True, metavar="FILE", help="The PDF to write.")
@click.option("--title", default="", metavar="T", help="The title on the first page.")
@click.option(
    "--paper",
    type=click.Choice(["a4", "letter"], case_sensitive=False),
    default="a4",
    show_default=True,
)
@click.option(
    "--per-page", type=click.IntRange(1, 6), metavar="N", help="[default: 4, or fewer if large]"
)
@click.option("--no-key", "key", flag_value=False, default=True, help="Leave out the answers.")
@click.option("--keep-order", is_flag=True, help="Do not sort generated puzzles by level.")
@options.timeout
@options.notation
def book(**given: Any) -> int:
    """Print puzzles as a PDF booklet, with rules and answers.

    \b
    Example:
      skycage generate calcudoku --count 12 | skycage book -o class.pdf --title "Class 4b"
    """
    from skycage.cli import printing

    return printing.book(**given)


@click.command()
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8642,
    metavar="P",
    show_default=True,
    help="0 takes any free port.",
)
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option("--no-browser", is_flag=True, help="Do not open the page.")
def serve(port: int, host: str, no_browser: bool) -> int:
    """Open a web page to enter, play and understand puzzles.

    \b
    Example:
      skycage serve --port 8000 --no-browser
    """
    from skycage.cli import serving

    return serving.serve(host, port, not no_browser)
