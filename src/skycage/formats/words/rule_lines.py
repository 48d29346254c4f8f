"""Rule lines, such as `digits: 0 to 5` or `diagonals`, which go with any notation but JSON.

The same syntax gives a puzzle's id, title, size and givens, and the sides of its rim.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from skycage.formats.draft import EMPTY_MARKS, EMPTY_MARKS_OR_ZERO, Draft
from skycage.formats.lines import Line, Token
from skycage.formats.words.sides import ITEM, clues_in, side_in
from skycage.model import MAX_SIZE, SIDES, Puzzle
from skycage.model.grid import cell_name
from skycage.model.puzzle import filled_cells, stated_fields
from skycage.text.safe import printable, short_repr

# The puzzle's fields that are rules, and the word for each in a rule line.
RULES = {
    **{name: name for name in ("digits", "parks", "sums", "diagonals", "boxes", "distinct")},
    "any_operator": "tomtom",
}
NO_GIVENS = "none"
_KEYS = {
    **{key: key for key in (*RULES, *SIDES, "givens", "id", "title")},
    **{word: key for key, word in RULES.items()},
    "any-operator": "any_operator",
    "box": "boxes",
}
# Each longer key with one letter missing.
_MISSPELT = {
    word[:at] + word[at + 1 :]: word for word in _KEYS if len(word) > 5 for at in range(len(word))
}
_SWITCHES = {
    **dict.fromkeys(("", "true", "yes", "1"), True),
    **dict.fromkeys(("false", "no", "0"), False),
}

_SIZE = (
    r"(?i)\W*(?:(?:int|grid|board|puzzle)[ _]?)?(?:n|size|dim\w*) *[:=] *([0-9]+)(?: *[x*] *\1)?\W*"
)


class Statement(NamedTuple):
    """A key and its value. The key is a field of the puzzle, unless the rule is not supported."""

    key: str
    value: Token
    backwards: bool = False  # of a side that is listed from its far end


def statements(line: Line) -> list[Statement]:
    """What a line states, which is nothing unless it is a rule line."""
    text = line.text
    if text[:1].isdigit() or "://" in text[:8] or not any(map(str.isalpha, text[:100])):
        return []
    whole = Token(line.text, line, 1)
    # Several may share a line, as in `top: 1 2 3 4  left: 2 1 3 2`.
    parts = whole.tokens(r".+?(?:[\d\]})._-] +(?=[A-Za-z]{2,9} *[:=])|$)")
    found = [statement for part in parts[:6] if (statement := _statement(part))]
    if len(found) == len(parts) and not any(key in ("id", "title") for key, _, _ in found):
        return found
    return [statement] if (statement := _statement(whole)) else []


def is_rule_line(line: Line) -> bool:
    """A size alone is left to the notations first, since `n = 4` may be the clue of cage n."""
    return any(statement.key != "size" for statement in statements(line))


def _statement(part: Token) -> Statement | None:
    if size := re.fullmatch(_SIZE, part.text[:60]):
        return Statement("size", Token(size[1], part.line, part.column + size.start(1)))
    return Statement(*side) if (side := side_in(part)) else _keyed(part)


def _keyed(part: Token) -> Statement | None:
    """One word, and the rest as its value, if that states a rule, supported or not."""
    match = re.match(r" *([A-Za-z]{2}[A-Za-z_-]*) *([:=]?) *", part.text)
    if not match:
        return None
    word, has_colon = match[1].lower(), bool(match[2])
    value = Token(part.text[match.end() :].rstrip(), part.line, part.column + match.end())
    key = _KEYS.get(word) or _KEYS.get(f"{word}s") or word
    if key in ("id", "title"):
        is_rule = has_colon
    elif word == "tomtom":  # which may also begin a title
        is_rule = value.text.lower() in _SWITCHES and (has_colon or not value.text)
    elif key in _KEYS or key in _MISSPELT:
        is_sentence = key == "digits" and re.search(r"[0-9]\.(?: |$)", value.text)
        is_rule = not is_sentence and (has_colon or not re.search("[A-Za-z]{3}", value.text))
    elif key in ("rule", "rules", "variant"):
        named = _keyed(value)
        if named and named.key in RULES:
            return named
        is_prose = "repe" in value.text or (len(value.text.split()) > 5 and key != "variant")
        is_rule = has_colon and bool(value.text) and not is_prose
    else:
        is_rule = has_colon and value.text.lower() in ("true", "yes", "on")
    return Statement(key, value) if is_rule else None


def read_rules(draft: Draft, found: Sequence[Statement]) -> None:
    """Put the statements in the draft, except for givens, which need the size."""
    for key, value, _ in found:
        if key == "size":
            draft.stated_size = value
        elif key in ("id", "title"):
            text = re.split("[:=]", value.line.raw, maxsplit=1)[-1].strip()
            if key == "id":
                draft.set(key, text, value)
            else:
                draft.set_title(text)
        elif key == "givens":
            draft.states_givens = True
        elif key not in SIDES:
            draft.set(key, rule_value(key, value), value)


def read_sides(draft: Draft, found: Sequence[Statement]) -> None:
    """Put the sides in a draft that knows its rules."""
    empty = EMPTY_MARKS if draft.fields.get("sums") else EMPTY_MARKS_OR_ZERO
    for key, value, backwards in found:
        if key in SIDES:
            draft.set_rim(key, clues_in(value)[:: -1 if backwards else 1], empty)


def read_givens(draft: Draft, found: Sequence[Statement]) -> None:
    """Put the givens in a draft whose size is known."""
    givens = {}
    for key, value, _ in found:
        for token in value.tokens(r"[^\s=]++ {0,9}= {0,9}\S+|\S+") if key == "givens" else ():
            if token.text == NO_GIVENS:
                continue
            match = re.fullmatch(r"r([0-9]{1,2})c([0-9]{1,2}) *= *(.+)", token.text.lower())
            if not match:
                raise token.error(f"write a given as r1c2=3, not {short_repr(token.text)}")
            cell = (int(match[1]) - 1, int(match[2]) - 1)
            if min(cell) < 0 or max(cell) >= draft.fields["size"] or cell in givens:
                problem = "given twice" if cell in givens else "outside the grid"
                raise token.error(f"{cell_name(cell)} is {problem}")
            givens[cell] = token._replace(text=match[3])
    draft.set_givens(givens, ())
    for row, column in givens if draft.fields.get("entries") else ():
        if str(draft.fields["entries"][row][column]) == givens[row, column].text:
            draft.fields["entries"][row][column] = None  # a drawing shows it like an entry


def rule_value(key: str, value: Token) -> object:
    """The value of the puzzle's field `key`, from the text after that key."""
    text = value.text.lower()
    if key == "digits":
        if span := re.fullmatch(r"(-?[0-9]{1,5}) *(?:to|\.\.+|(?<! )-|- ) *(-?[0-9]{1,5})", text):
            return list(range(int(span[1]), int(span[2]) + 1)[: MAX_SIZE + 1]) or [int(span[1])] * 2
        if not text:
            raise value.error("list the digits, or give their range, as in: digits: 0 to 5")
        return [token.number("a digit") for token in value.tokens(ITEM)]
    if key == "boxes":
        if shape := re.fullmatch(r"([0-9]{1,2}) *[x* ] *([0-9]{1,2})", text):
            return [int(shape[1]), int(shape[2])]
        raise value.error("give the height and width of a box, as in: boxes: 2x3")
    if key == "parks":
        return int(_SWITCHES[text]) if text in _SWITCHES else value.number()
    if key in RULES:
        if text not in _SWITCHES:
            raise value.error(f"{RULES[key]} is yes or no, not {short_repr(value.text)}")
        return _SWITCHES[text]
    if meant := _MISSPELT.get(key):
        raise value.line.error(f"there is no rule {short_repr(key)}; did you mean {meant!r}?")
    name = value.text if key in ("rule", "rules", "variant") else key
    raise value.line.error(
        f"the rule {short_repr(name)} is not supported; "
        f"give each of these a line: {', '.join(RULES.values())}"
    )


def write_rules(puzzle: Puzzle, *also: str) -> list[str]:
    """The puzzle's id and rules, and the other fields named, as lines."""
    return list(rule_lines_of(puzzle, *also).values())


def rule_lines_of(puzzle: Puzzle, *also: str) -> dict[str, str]:
    """The same lines, each under the name of its field."""
    lines: dict[str, str] = {}
    for key, value in stated_fields(puzzle).items():
        if key == "id":
            lines = {key: f"id: {printable(str(value))}"} | lines
        elif key in RULES or key in also:
            if key == "boxes":
                value = "x".join(map(str, value))
            elif key == "givens":
                value = " ".join(f"{cell_name(c)}={d}" for c, d in filled_cells(value).items())
            elif isinstance(value, tuple):
                value = " ".join("." if item is None else str(item) for item in value)
            lines[key] = RULES[key] if value is True else f"{key}: {value}"
    return lines
