"""The commands that show puzzles, and their options: `draw`, `book` and `serve`."""

from typing import Any

import click

from skycage.cli import options

_paper = click.option(
    "--paper",
    default="a4",
    show_default=True,
    metavar="SIZE",
    help="a4, a5, letter, or a trim size such as 6x9in or 148x210mm.",
)
_lang = click.option(
    "--lang",
    default="en",
    show_default=True,
    metavar="CODE",
    help="The language: en, de, es, fr, or your own .toml file of words.",
)
_font = click.option(
    "--font", metavar="FILE", help="A .ttf, .otf or .ttc font for other scripts, such as Chinese."
)


@click.command()
@options.sources
@click.option("-o", "--output", metavar="FILE", help="Write a .svg, .png or .pdf file.")
@click.option("--solution", is_flag=True, help="Fill in a solution.")
@click.option("--step", type=int, metavar="N", help="Show this step of the explanation.")
@_paper
@_lang
@_font
@options.notation
def draw(**given: Any) -> int:
    """Draw a puzzle, on the terminal or in a file.

    Several puzzles get a file each: day.svg becomes day-01.svg, day-02.svg and so on.

    \b
    Examples:
      skycage draw puzzle.txt
      skycage draw puzzle.txt --solution -o answer.png
      skycage draw month.jsonl -o day.svg
    """
    from skycage.cli import printing

    return printing.draw(**given)


@click.command()
@options.sources
@click.option("-o", "--output", required=True, metavar="FILE", help="The PDF to write.")
@click.option("--title", default="", metavar="T", help="The title on the first page.")
@_paper
@click.option(
    "--per-page",
    type=click.IntRange(1, 6),
    metavar="N",
    help="[default: 4, or fewer if large; 1 on a worksheet]",
)
@click.option("--no-key", "key", flag_value=False, default=True, help="Leave out the answers.")
@click.option("--keep-order", is_flag=True, help="Do not sort the puzzles.")
@click.option("--worksheets", is_flag=True, help="Give each page a name line and its own rules.")
@click.option(
    "--sheets",
    type=click.IntRange(min=1),
    metavar="N",
    help="Make N worksheets, from the puzzles that are closest in difficulty.",
)
@click.option("--example", is_flag=True, help="Add a small solved example to the rules.")
@click.option(
    "--chapters/--no-chapters",
    default=None,
    help="Group by size and level, with a contents page.  [default: with a trim size]",
)
@click.option(
    "--margins", metavar="M[,G]", help="The margin, and that at the spine, such as 13mm,20mm."
)
@_lang
@_font
@options.timeout
@options.notation
def book(**given: Any) -> int:
    """Print puzzles as a PDF booklet, worksheets or a book, with rules and answers.

    A trim size makes a bound book, with a gutter, chapters and a contents page.

    \b
    Examples:
      skycage generate calcudoku --count 12 | skycage book -o class.pdf --title "Class 4b"
      skycage book class.jsonl -o sheets.pdf --worksheets --example --lang es
      skycage book volume1.jsonl -o book.pdf --paper 6x9in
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
