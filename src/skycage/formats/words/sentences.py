"""Rules and clues that are stated in a sentence, such as `No digit repeats in a cage`.

A sentence that seems to carry a rule or some clues is understood or refused, because passing over
it would give a wrong answer. The patterns here see one clause at a time, in lower case and with
spaces in place of commas and quotes.
"""

import re

from skycage.formats.lines import Token
from skycage.formats.words.rule_lines import RULES, Statement, rule_value
from skycage.text.safe import short_repr

_CAGE = r"\b(?:cage|region)s?\b"
_NEGATION = r"\b(?:no|not|never|cannot|without|t)\b"  # with the t of "can't"
_NO_REPEAT = rf".*{_NEGATION}.*\b(?:repe|dupl|twice|same|more than once)"
_ALL_DIFFER = (
    rf"(?!.*{_NEGATION})(?=.*\b(?:digit|number|value))"
    r".*\b(?:distinct|different|unique)\b(?! solution)"
)
# What the classic rules say of repeats: they are allowed in a cage, though not in a line.
_CLASSIC = (
    r".*\b(?:(?:may|can)\b(?! not| t\b)|need)"
    rf"|.*{_CAGE}.*in (?:a|an|any|each|one|the same) (?:row|column|line)"
)
_HEIGHTS = r"\b(?:skyscrapers?|towers?|buildings?|heights?)\b"
_NUMBERS = r"(?<!column )(?<!row )(?<!cell )\b(?:digits|numbers|values|heights)\b"
# For each rule, what shows that a clause speaks of it. A group holds the rule's value.
_SIGNS_OF_RULES = {
    "distinct": rf"^(?=.*{_CAGE})(?!{_CLASSIC})(?:{_NO_REPEAT}|{_ALL_DIFFER})",
    "digits": rf"{_NUMBERS}(?:[^\w-]|- |from|between|are|used)*?"
    r"(-?\d+(?: +(?:and )?-?\d+){2,}|-?\d+ *(?:to|through|(?<=between . )and|\.\.+|-) *-?\d+)",
    "diagonals": r"\bdiagonal|\b(?:skyscrapers|towers)[- ]x\b",
    "boxes": r"(\d+ ?[x*] ?\d+) (?:box|block|subgrid)",
    "parks": r"\bparks\b|\b(?:one|a|with) park\b|\bempty lots?\b",
    "sums": rf"^(?=.*{_HEIGHTS})(?=.*\b(?:sums?|adds? up|total height)\b)",
    "any_operator": r"\bany (?:operator|operation|of).*\bany size\b|\bany size\b.*\b(?:any|hide)\b"
    r"|^any \? may be",
}
# A clause that speaks of a rule is understood if it has only common words and that rule's own.
_COMMON_WORDS = (
    "a|an|the|each|every|all|both|one|two|and|or|in|inside|within|on|of|with|from|between|to"
    "|through|is|are|be|has|have|must|do|does|also|too|only|exactly|once|rules?|variant|uses?|used"
    "|using|fill|holds?|contains?|appears?|grid|puzzle|lines?|rows?|columns?|cells?|digits?"
    "|numbers?|values?|heights?|calcudoku|kenken|mathdoku|skyscrapers?|towers?|x|easy|medium|hard"
    "|diagonals?|main|long|box|boxes|blocks?|subgrids?|parks?|empty|lots?"
)
_OWN_WORDS = {
    "distinct": "cages?|regions?|repe[a-z]+|duplicates?|twice|same|distinct|different|unique"
    "|no|not|never|cannot|without|don|t|may|can|allowed",
    "sums": "sums?|adds?|up|total|rim|clues?|seen|visible",
    "any_operator": "cages?|any|size|may|can|operators?|operations?|hide|hidden|signs?",
}
_OTHER_RULES = (
    r"toroidal|torus|wrap[- ]?around|knight.{0,3} move|king.{0,3} move|anti-?k(?:night|ing)"
    r"|(?:non-?)?consecutive|killer sudoku|jigsaw|thermo|kropki|futoshiki|inequalit|modulo\b"
    r"|with (?:gaps|mirrors|blanks)"
)
# A range from 0 in any language, as in "Ziffern: 0 bis 3".
_FROM_ZERO = r"(?<![\w.:/-])0 ?(?:to|bis|a|à|al|até|tot|till|do|до|到|至|~) ?([0-9]{1,2})\b"
_CELL = r"(?:\br\d+c\d+\b|\(\d+ +\d+\))"
_CLUES = (
    r"(?<![\d.])\d\d?(?: +(?:[-._] +)*\d\d?\b){2}(?![:.]?\d| +\d{4})"  # a run of small numbers
    r"|(?: +[-._\d](?![^ \]])){4}"  # or of gaps among them
    rf"|{_CELL}(?:[ :=>+*/x-]|is|has|holds|contains)*\d|\d ?[-+*/x]? (?:at |in )?{_CELL}"
    r"|\b\d+[a-z]*:[\w/,]{12}"  # a game id
    r"|\b(?:row|col|column) \d+\b.{0,30}\d"
    r"|[:=] *\d+ ?[-+*/x](?![\w ]*\w)"  # a cage's clue
)
# Numbers that come with these words are an example or an answer, and not the puzzle's clues.
ASIDE = r"(?i)example|e\.g\.|instance|such as|\b(?:like|means)\b|solution|answer|output|expected"


def rules_in(clause: Token) -> list[Statement]:
    """The rules in a clause. Raises a ParseError if there may be one, or clues, but unclearly."""
    text, line = clause.text, clause.line
    escape = "if it says nothing about this puzzle, put # before it"
    if other := re.search(rf"\b(?:{_OTHER_RULES})\w*", text):
        raise line.error(f"the rule {short_repr(other[0])} is not supported; {escape}")
    found = []
    for key, pattern in _SIGNS_OF_RULES.items():
        if not (sign := re.search(pattern, text)):
            continue
        value = clause._replace(text=_in_rule_syntax(sign[1]) if sign.lastindex else "")
        plain = f"{_COMMON_WORDS}|{_OWN_WORDS.get(key, '')}"
        if all(re.fullmatch(plain, word) for word in re.findall("[a-z]+", text)):
            found.append(Statement(key, value))
        elif key == "digits" and _are_usual(value):  # as in instructions for puzzles of any size
            text = re.sub(pattern, "", text)
        else:
            rule = RULES[key] + (f": {value.text}" if value.text else "")
            raise line.error(
                f"this may state a rule; write {rule} on a line of its own, or {escape}"
            )
    if not found and (span := re.search(_FROM_ZERO, text)):
        rule = f"digits: 0 to {span[1]}"
        raise line.error(f"this may state a rule; write {rule} on a line of its own, or {escape}")
    if not found and re.search(_CLUES, text) and not re.search(ASIDE, text):
        forms = "write a side as top: 1 2 . 3, and a given as givens: r1c2=3"
        raise line.error(
            f"this seems to hold clues, which were not understood; {forms}, or {escape}"
        )
    return found


def _in_rule_syntax(value: str) -> str:
    """`0 through 3` and `0 and 3`, which follows "between", as `0 to 3`; a list without "and"."""
    is_list = len(re.findall("[0-9]+", value)) > 2
    return value.replace("and", "") if is_list else re.sub("through|and", "to", value)


def _are_usual(value: Token) -> bool:
    digits = rule_value("digits", value)
    return isinstance(digits, list) and digits == list(range(1, len(digits) + 1))
