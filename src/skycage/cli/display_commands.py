"""The commands that show puzzles, and their options: `draw`, `book` and `serve`."""

from typing import Any

import click

from skycage.cli import options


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
