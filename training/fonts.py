"""The fonts of the drawn pictures. All are from Debian's packages, and have open licences."""

from functools import cache, lru_cache
from pathlib import Path
from random import Random

from PIL import ImageFont

from skycage.render.fonts import font_file

FOLDERS = ("/usr/share/fonts", "/usr/share/texmf/fonts")

# Each package, with the files that are used. A pattern is chosen first and then one of its files,
# so that a family with many weights does not crowd out the rest.
COMMON = {
    "fonts-liberation": ["LiberationSans-*", "LiberationSerif-*"],
    "fonts-texgyre": ["texgyreheros-*"],
    "fonts-roboto-unhinted": ["Roboto-*"],
    "fonts-open-sans": ["OpenSans-*"],
    "fonts-dejavu-core": ["DejaVuSans.*", "DejaVuSans-Bold.*"],
    "fonts-inter": ["Inter-*"],
    "fonts-lmodern": ["lmroman[0-9]*"],
    "fonts-crosextra-carlito": ["Carlito-*"],
}
RARE = {
    "fonts-liberation": ["LiberationMono-*", "LiberationSansNarrow-*"],
    "fonts-texgyre": ["texgyre[abcpst]*-[br]*", "texgyreadventor-*", "texgyreheroscn-*"],
    "fonts-roboto-unhinted": ["RobotoCondensed-*"],
    "fonts-roboto-slab": ["RobotoSlab-*"],
    "fonts-dejavu-core": ["DejaVuSansMono.*", "DejaVuSansMono-Bold.*", "DejaVuSerif.*"],
    "fonts-lmodern": ["lmsans[0-9]*", "lmmono[0-9]*"],
    "fonts-lato": ["Lato-*"],
    "fonts-crosextra-caladea": ["Caladea-*"],
    "fonts-comic-neue": ["ComicNeue-*"],
    "fonts-cantarell": ["Cantarell-*"],
    "fonts-quicksand": ["Quicksand-*"],
    "fonts-league-spartan": ["LeagueSpartan-*"],
    "fonts-paratype": ["PT[CFMNSZ][57]5F*"],
    "fonts-cabin": ["Cabin-*"],
    "fonts-dosis": ["Dosis-*"],
    "fonts-play": ["Play-*"],
    "fonts-clear-sans": ["ClearSans-*"],
    "fonts-sil-andika": ["Andika-*"],
    "fonts-comfortaa": ["Comfortaa-*"],
    "fonts-go": ["Go-[BMR]*"],
    "fonts-vollkorn": ["Vollkorn-*"],  # this and the next have old-style figures
    "fonts-ebgaramond": ["EBGaramond??-Regular.*"],
    "fonts-oxygen": ["Oxygen*"],
}
HANDWRITTEN = {
    "fonts-breip": ["Breip.*"],
    "fonts-dkg-handwriting": ["dkg*"],
    "fonts-bwht": ["BecauseWe*"],
    "fonts-kristi": ["Kristi.*"],
}
TOO_FAINT = ("thin", "hairline", "extralight")


def printed_font(random: Random) -> str:
    if random.random() < 0.05:
        return font_file(is_bold=random.random() < 0.7)
    return _choice(random, COMMON if random.random() < 0.6 else RARE, random.random() < 0.04)


def handwritten_font(random: Random) -> str:
    return _choice(random, HANDWRITTEN, may_slant=True)


def _choice(random: Random, packages: dict[str, list[str]], may_slant: bool) -> str:
    patterns = [(package, pattern) for package in packages for pattern in packages[package]]
    return random.choice(_files(*random.choice(patterns), may_slant))


@cache
def _files(package: str, pattern: str, may_slant: bool) -> list[str]:
    unwanted = TOO_FAINT if may_slant else (*TOO_FAINT, "italic", "oblique")
    found = sorted(
        str(path)
        for folder in FOLDERS
        for path in Path(folder).rglob(pattern)
        if path.suffix in (".ttf", ".otf") and not any(w in path.name.lower() for w in unwanted)
    )
    if not found:
        raise SystemExit(f"the font {pattern} is missing: apt-get install {package}")
    return found


@lru_cache(maxsize=4000)
def _sized(path: str, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=20000)
def figure_extent(font: ImageFont.FreeTypeFont) -> tuple[int, int]:
    """The top and bottom of a figure, measured from the baseline."""
    return font.getbbox("8", anchor="ls")[1::2]


def with_figure_height(path: str, pixels: float) -> ImageFont.FreeTypeFont:
    top, bottom = figure_extent(_sized(path, 100))
    return _sized(path, max(4, round(100 * pixels / (bottom - top))))


@cache
def has_character(path: str, character: str) -> bool:
    font = _sized(path, 20)
    return bytes(font.getmask(character)) != bytes(font.getmask("\uffff"))
