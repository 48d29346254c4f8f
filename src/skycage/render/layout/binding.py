"""What a printer on demand requires of a paperback. The figures are Amazon KDP's, in points."""

from skycage.errors import PuzzleError

INCH, MILLIMETRE = 72, 72 / 25.4
SMALLEST_TYPE, THINNEST_LINE = 7, 0.75
WIDEST, TALLEST = 8.5 * INCH, 11.69 * INCH
FEWEST_PAGES = 24
# In black ink on white paper: the most pages for a book of at least this width.
MOST_PAGES = {8.5 * INCH: 590, 8.262 * INCH: 780, 8.25 * INCH: 800, 0: 828}
LEAST_MARGIN = 0.25 * INCH
# The least gutter for a book of more than this many pages.
LEAST_GUTTERS = {
    700: 0.875 * INCH,
    500: 0.75 * INCH,
    300: 0.625 * INCH,
    150: 0.5 * INCH,
    0: 0.375 * INCH,
}
ROUNDING = 0.25  # lengths in inches and in millimetres differ by this much


def is_trim_size(width: float, height: float) -> bool:
    return width <= WIDEST + ROUNDING and height <= TALLEST + ROUNDING


def check_margins(margin: float, gutter: float, page_count: int) -> None:
    least = next(least for pages, least in LEAST_GUTTERS.items() if page_count > pages)
    if margin < LEAST_MARGIN or gutter < least:
        book = "a bound book" if page_count <= FEWEST_PAGES else f"a book of {page_count} pages"
        wanted = ",".join(f"{length / MILLIMETRE + 0.05:.1f}mm" for length in (LEAST_MARGIN, least))
        raise PuzzleError(f"{book} needs margins of at least {wanted}; the second is at the spine")


def check_page_count(width: float, page_count: int) -> None:
    most = next(most for least, most in MOST_PAGES.items() if width + ROUNDING >= least)
    if page_count > most:
        raise PuzzleError(
            f"the book would have {page_count} pages, and one of this size can have {most}; "
            "put more puzzles on a page, or make two volumes"
        )
