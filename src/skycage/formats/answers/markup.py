"""Reducing a free text to numbers, words and breaks, in time proportional to its length."""

import re
from functools import partial

from skycage.formats.lines import TO_ASCII

EMPTY = "."
# The label of row n becomes the private-use character that is n places after this one.
FIRST_LABEL = 0xE000
LABEL = "[\ue000-\ue063]"

_ROW = "row|r|line|fila|zeile|reihe|ligne|rangée|riga|linha|rij|wiersz|строка|ряд"
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth"
_CHINESE_NUMBERS = "一二三四五六七八九十"

# Each pattern is replaced in turn. All repeats are bounded or possessive, so none backtracks far.
_MARKUP = [
    (re.compile(pattern, re.IGNORECASE | re.MULTILINE), replacement)
    for pattern, replacement in [
        (r"\r\n?|\\n(?![a-z])|<br ?/?>", "\n"),
        (r"(?:```|~~~)(?:[a-z]\w{0,20}+ *+$)?", "\n\n"),
        # LaTeX
        (r"\\begin\{\w{1,20}\}(?:\{[lcr| ]{1,99}\})?|\\end\{\w{1,20}\}|\\\\", ";"),
        (r"\\(?:text|cell)?color\{[\w!]{1,20}\}(?=\{)", r"\\text"),
        (r"\\(?:text|math|bold|bm|bf|under|boxed)[a-z]{0,6}+\{ ?(-?[0-9]{1,4}) ?\}", r" \1 "),
        (r"\\(?:boxed|hline|left|right|q?quad|text\w{0,2}|math\w{2})\b", " "),
        # HTML
        (r"</t[dh]>\s*+|<t[dh]>(?=\s*+\S)", " "),
        (r"</?(?:tr|row|li|p)>", ";"),
        (r"</?[a-z][^<>\n]{0,80}+>", " "),
        # A table's empty cell, a program's, and emphasis
        (r"\|(?= ++\|)|\b(?:null|none)\b", f" {EMPTY} "),
        (r"(?<!\w)_{1,2}([0-9]{1,4})_{1,2}(?!\w)", r"\1"),
        # A product, whose sign would pass for emphasis
        (r"(?<=[0-9]) ?\* ?(?=[0-9])", " times "),
    ]
]
# The label of a row. In each form, one group holds the row's number.
_ROW_LABEL = re.compile(
    rf"\b(?:{_ROW})[ _]?([0-9]{{1,2}})\b(?:[ *\"]{{0,4}}(?:[=.]|is\b|->))?"
    rf"|\b({_ORDINALS.replace(' ', '|')}|last) row\b(?: is\b)?"
    rf"|第? ?([0-9]{{1,2}}|[{_CHINESE_NUMBERS}]) ?[行행]目?|行 ?([0-9]{{1,2}})(?=:)"
    r"|^ {0,8}([0-9]{1,2})[.):](?= ++[-0-9\[(*])(?! ++[0-9]++\.\s)",
    re.IGNORECASE | re.MULTILINE,
)
# A row as indented JSON has it, with a line for each item.
_LIST = re.compile(r'\[\s*+(?:[-"\w.]{1,7}+,\s*+)++[-"\w.]{1,7}+\s*+\]')
_ASSIGNMENT = (
    r"(?:\br|\()([0-9]{1,2})(?:c|, ?)([0-9]{1,2})[)*\" ]{0,4}(?:[=:]|->) ?(-?[0-9]{1,4})\b"
)
_ASSIGNMENTS = re.compile(rf"(?:{_ASSIGNMENT}[^\w(]{{0,20}}+)++", re.IGNORECASE)


def plain(text: str, size: int) -> str:
    """The text without the markup of Markdown, LaTeX and HTML, and with `LABEL`s for its rows."""
    text = re.sub(LABEL, " ", text.translate(TO_ASCII))
    text = _LIST.sub(lambda items: " ".join(items[0].split()), text)
    for pattern, replacement in _MARKUP:
        text = pattern.sub(replacement, text)
    text = _ASSIGNMENTS.sub(partial(_as_rows, size), text)
    return _ROW_LABEL.sub(partial(_as_label, size), text)


def _as_label(size: int, label: re.Match[str]) -> str:
    name = label[label.lastindex or 0].casefold()
    names = [*_CHINESE_NUMBERS] if name in _CHINESE_NUMBERS else _ORDINALS.split()
    number = int(name) if name.isdigit() else names.index(name) + 1 if name in names else size
    return ";" + chr(FIRST_LABEL + number)


def _as_rows(size: int, listing: re.Match[str]) -> str:
    """A list such as `r1c1=3, r1c2=1` as rows, if it names each cell once. It may count from 0."""
    found = re.findall(_ASSIGNMENT, listing[0], re.IGNORECASE)
    digits = {(int(row), int(column)): digit for row, column, digit in found}
    lines = range(min(digits)[0], min(digits)[0] + size)
    cells = {(row, column) for row in lines for column in lines}
    if len(found) != size**2 or digits.keys() != cells or lines[0] > 1:
        return listing[0]
    return "".join(f"\n{' '.join(digits[r, c] for c in lines)}" for r in lines) + "\n"
