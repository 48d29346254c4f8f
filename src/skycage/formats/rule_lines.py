"""Rule lines, such as `digits: 0 to 5` or `diagonals`, which go with any notation but JSON.

The same syntax gives a puzzle's id, its givens and the sides of its rim.
"""

import re
from collections.abc import Sequence

from skycage.english import cell_name
from skycage.formats.lines import Line, Token
from skycage.formats.notation import EMPTY_MARKS, Draft, Notation
from skycage.model import MAX_SIZE, SIDES, Puzzle
from skycage.model.puzzle import filled_cells, stated_fields
from skycage.safe_text import printable, short_repr

RULES = ("digits", "parks", "sums", "diagonals", "boxes")
_KEYS = (*RULES, *SIDES, "givens", "id")
# From each longer key with one letter missing to the key that was meant.
_MISSPELT = {
    name[:at] + name[at + 1 :]: name for name in _KEYS if len(name) > 5 for at in range(len(name))
}
_SWITCHES = {
    "": True,
    "true": True,
    "yes": True,
    "1": True,
    "false": False,
    "no": False,
    "0": False,
}


def _key_and_value(line: Line) -> tuple[str, Token] | None:
    """A line's key and the rest of it, if it states a rule, supported or not."""
    text = line.text.lstrip()
    if not text[:2].isalpha():
        return None
    match = re.match(r" *([A-Za-z][A-Za-z_-]*) *([:=]?) *", line.text)
    if not match:
        return None
    key, value = match[1].lower(), Token(line.text[match.end() :], line, match.end() + 1)
    key = f"{key}s" if f"{key}s" in _KEYS else "boxes" if key == "box" else key
    if key in _KEYS or key in _MISSPELT:
        is_rule = match[2] or (key != "id" and not re.search("[A-Za-z]{3}", value.text))
    else:
        is_rule = match[2] and (
            key in ("rule", "rules", "variant") or value.text.lower() in ("true", "yes", "on")
        )
    return (key, value) if is_rule else None


def is_rule_line(line: Line) -> bool:
    return _key_and_value(line) is not None


def read_rules(draft: Draft, lines: Sequence[Line]) -> None:
    """Put the lines' values in the draft, except for givens, which need the size."""
    rules = list(filter(None, map(_key_and_value, lines)))
    keys = {key for key, _ in rules}
    for key, value in rules:
        if key in SIDES:
            draft.set_rim(
                key, _tokens(value), (*EMPTY_MARKS, "0") if "sums" not in keys else EMPTY_MARKS
            )
        elif key == "id":
            draft.set(key, re.split("[:=]", value.line.raw, maxsplit=1)[-1].strip(), value)
        elif key != "givens":
            draft.set(key, rule_value(key, value), value)


def read_givens(draft: Draft, lines: Sequence[Line]) -> None:
    """Put the `givens:` lines in a draft whose size is known."""
    givens = {}
    for key, value in filter(None, map(_key_and_value, lines)):
        for token in _tokens(value, r"[^\s=]++ {0,9}= {0,9}\S+|\S+") if key == "givens" else ():
            match = re.fullmatch(r"r([0-9]{1,2})c([0-9]{1,2}) *= *(.+)", token.text.lower())
            if not match:
                raise token.error(f"write a given as r1c2=3, not {short_repr(token.text)}")
            cell = (int(match[1]) - 1, int(match[2]) - 1)
            if min(cell) < 0 or max(cell) >= draft.fields["size"] or cell in givens:
                problem = "given twice" if cell in givens else "outside the grid"
                raise token.error(f"{cell_name(cell)} is {problem}")
            givens[cell] = token._replace(text=match[3])
    draft.set_givens(givens, ())


def _tokens(value: Token, pattern: str = r"\S+") -> list[Token]:
    found = re.finditer(pattern, value.text)
    return [Token(match[0], value.line, value.column + match.start()) for match in found]


def rule_value(key: str, value: Token) -> object:
    """The value of the puzzle's field `key`, from the text after that key."""
    text = value.text.lower()
    if key == "digits":
        if span := re.fullmatch(r"(-?[0-9]{1,5}) *(?:to|\.\.+|(?<! )-|- ) *(-?[0-9]{1,5})", text):
            return list(range(int(span[1]), int(span[2]) + 1)[: MAX_SIZE + 1]) or [int(span[1])] * 2
        if not text:
            raise value.error("list the digits, or give their range, as in: digits: 0 to 5")
        return [token.number("a digit") for token in _tokens(value)]
    if key == "boxes":
        if shape := re.fullmatch(r"([0-9]{1,2}) *[x* ] *([0-9]{1,2})", text):
            return [int(shape[1]), int(shape[2])]
        raise value.error("give the height and width of a box, as in: boxes: 2x3")
    if key == "parks":
        return int(_SWITCHES[text]) if text in _SWITCHES else value.number()
    if key in RULES:
        if text not in _SWITCHES:
            raise value.error(f"{key} is yes or no, not {short_repr(value.text)}")
        return _SWITCHES[text]
    if meant := _MISSPELT.get(key):
        raise value.line.error(f"there is no rule {short_repr(key)}; did you mean {meant!r}?")
    name = value.text if key in ("rule", "rules", "variant") else key
    raise value.line.error(
        f"the rule {short_repr(name)} is not supported; "
        f"give each of these a line: {', '.join(RULES)}"
    )


def _read_sides(draft: Draft, lines: Sequence[Line]) -> None:
    sides = [draft.fields[side] for side in SIDES if side in draft.fields]
    if not sides:
        raise lines[0].error("no puzzle follows this rule; put it above its puzzle")
    draft.set_size(len(sides[0]), lines[0])


# Rule lines with no puzzle after them are a Towers puzzle in themselves if they give rim clues.
ALONE = Notation("rule-lines", lambda window: 0, _read_sides)


def write_rules(puzzle: Puzzle, *also: str) -> list[str]:
    """The puzzle's id and rules, and the other fields named, as lines."""
    lines: list[str] = []
    for key, value in stated_fields(puzzle).items():
        if key == "id":
            lines.insert(0, f"id: {printable(str(value))}")
        elif key in RULES or key in also:
            if key == "boxes":
                value = "x".join(map(str, value))
            elif key == "givens":
                value = " ".join(f"{cell_name(c)}={d}" for c, d in filled_cells(value).items())
            elif isinstance(value, tuple):
                value = " ".join("." if item is None else str(item) for item in value)
            lines.append(key if value is True else f"{key}: {value}")
    return lines
