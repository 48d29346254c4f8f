"""The words around a puzzle: titles, instructions, and rules that are stated in sentences.

A sentence that seems to carry a rule or some clues is understood or refused, because passing over
it would give a wrong answer. Any other is passed over with a note, and may become the title.
"""

import re
from collections.abc import Iterator, Sequence

from skycage.formats.lines import Line, Token
from skycage.formats.notation import Draft
from skycage.formats.rule_lines import RULES, Statement, rule_value
from skycage.safe_text import short_repr

MAX_NOTED_LINES = 5
MAX_TITLE_LENGTH = 80
MAX_SENTENCE_LENGTH = 1000

_WORD = r"[^\W\d_]{2}"
_CAGE = r"\b(?:cage|region)s?\b"
_REPEAT = r"(?:\b(?:no|not|never|cannot|without|t)\b.*\b(?:repe|dupl|twice|same|more than once))"
_DIFFER = r"\b(?:distinct|different|unique)\b"
_HEIGHTS = r"\b(?:skyscrapers?|towers?|buildings?|heights?)\b"
_NUMBERS = r"(?<!column )(?<!row )(?<!cell )\b(?:digits|numbers|values|heights)\b"
# For each rule, what shows that a clause speaks of it. A group holds the rule's value.
_SIGNS_OF_RULES = {
    "distinct": rf"^(?=.*{_CAGE})(?!.*\b(?:may|can|need)\b(?! not| t\b))"
    rf"(?=.*(?:{_REPEAT}|{_DIFFER}))",
    "digits": rf"{_NUMBERS}(?:[^\w-]|- |from|between|are|used)*?"
    r"(-?\d+(?: +(?:and )?-?\d+){2,}|-?\d+ *(?:to|through|(?<=between . )and|\.\.+|-) *-?\d+)",
    "diagonals": r"\bdiagonal|\b(?:skyscrapers|towers)[- ]x\b",
    "boxes": r"(\d+ ?[x*] ?\d+) (?:box|block|subgrid)",
    "parks": r"\bparks\b|\b(?:one|a|with) park\b|\bempty lots?\b",
    "sums": rf"^(?=.*{_HEIGHTS})(?=.*\b(?:sums?|adds? up|total height)\b)",
    "any_operator": r"\bany (?:operator|operation|of).*\bany size\b|\bany size\b.*\b(?:any|hide)\b",
}
# A clause that speaks of a rule is understood if it has no words but these.
_PLAIN_WORDS = (
    "a|an|the|each|every|all|both|one|two|and|or|in|inside|within|on|of|with|from|between|to|through"
    "|is|are|be|has|have|must|may|can|do|does|also|too|only|exactly|once|allowed|rules?|variant"
    "|uses?|used|using|fill|holds?|contains?|appears?|grid|puzzle|lines?|rows?|columns?|cells?"
    "|digits?|numbers?|values?|calcudoku|kenken|mathdoku|skyscrapers?|towers?|heights?|x"
    "|easy|medium|hard|cages?|regions?|repe[a-z]+|duplicates?|twice|distinct|different|unique|same"
    "|diagonals?|main|long|box|boxes|blocks?|subgrids?|parks?|empty|lots?"
    "|sums?|adds?|up|total|rim|clues?|seen|visible|any|size|operators?|hide|hidden|signs?"
)
_NEGATIONS = "no|not|never|cannot|without|t|don"
_OTHER_RULES = (
    r"toroidal|\btorus|wrap[- ]?around|knight.{0,3} move|king.{0,3} move|anti-?k(?:night|ing)"
    r"|consecutive|killer sudoku|jigsaw|thermo|kropki|futoshiki|inequalit|\bmodulo\b"
    r"|with (?:gaps|mirrors|blanks)"
)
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
_DECORATION = (
    r"[=*~`]{3,}\w*|-{3,}"  # an underline, or a Markdown code fence
    r"|[][(){}. ]*[])}][. ]*|.*[(\[{]"  # the end or the start of a program's list
    r"|[0-9]+([-/.])[0-9]+\1[0-9]+"  # a date
    r"|[0-9]+[.)]|[-+*/ ]+\."  # a puzzle's number, or the end of a wrapped sentence
)


def is_prose(text: str) -> bool:
    """Whether a line has words in it or is a decoration. A bare link to some puzzle is neither."""
    text = text[:300]
    is_wordy = re.search(_WORD, text) and not re.fullmatch(r"\S+://\S*[?#]\S*", text)
    return bool(is_wordy or re.fullmatch(_DECORATION, text)) and text.isprintable()


def read(draft: Draft, lines: Sequence[Line], first_of_puzzle: Line) -> list[Statement]:
    """The rules that these lines state. The draft gets the title, and notes on what was done."""
    found: list[Statement] = []
    for clause in _clauses(lines):
        found += _rules_in(clause)
    for key, value, _ in found:
        quote = short_repr(value.line.raw.strip())
        draft.notes.append(f"line {value.line.number}, {quote}, was taken as the rule {RULES[key]}")
    answers = [line for line in lines if not is_prose(line.text.strip())]
    if answers:
        draft.notes.append(f"the grid from line {answers[0].number} on was taken as an answer")
    passed_over = [
        line
        for line in lines
        if re.search(_WORD, line.text)
        and not any(statement.value.line is line for statement in found)
        and not line.text.endswith(("[", "(", "{"))  # which only opens a program's list
    ]
    if passed_over:
        first, *others = passed_over
        title = _as_title(first) if first.number < first_of_puzzle.number else ""
        draft.set_title(title)
        subject = f"line {first.number}, {short_repr(first.raw.strip())},"
        if title:
            draft.notes.append(f"{subject} was taken as a title and not as a rule")
            passed_over = others
    for line in passed_over[:MAX_NOTED_LINES]:
        quote = short_repr(line.raw.strip())
        draft.notes.append(
            f"line {line.number}, {quote}, was passed over as stating no rule or clue"
        )
    return found


def _as_title(line: Line) -> str:
    """The line's text, unless it is a sentence, a heading of what follows or part of a program."""
    text = line.raw.strip(' \t,;"*\ufeff')
    is_title = len(text) <= MAX_TITLE_LENGTH and not re.search(r"[=`|]|://|[.:]$|[,;\t]cells", text)
    return text if is_title else ""


def _clauses(lines: Sequence[Line]) -> Iterator[Token]:
    """The clauses in lower case. A sentence that was wrapped counts as on its first line."""
    paragraphs: list[Token] = []
    for above, line in zip([None, *lines], lines, strict=False):
        text = line.text.strip()
        is_wrapped = above and len(above.raw) > 40 and above.number + 1 == line.number
        if is_wrapped and not text[0].isupper() and not re.search("[:=]", text):
            paragraphs[-1] = paragraphs[-1]._replace(text=f"{paragraphs[-1].text} {text}")
        elif re.search(_WORD, text):
            paragraphs.append(Token(text, line, 1))
        else:
            paragraphs.append(Token("", line, 1))
    for paragraph in paragraphs:
        joints = (
            r"(?<!e\.g)(?<! )[.!] |\b(?:but|as long as|provided|however|although|unless|which)\b"
        )
        for clause in re.split(joints, paragraph.text.lower()):
            for start in range(0, len(clause), MAX_SENTENCE_LENGTH):
                yield paragraph._replace(text=clause[start : start + MAX_SENTENCE_LENGTH])


def _rules_in(clause: Token) -> list[Statement]:
    """The rules in a clause. Raises a ParseError if there may be one, or clues, but unclearly."""
    text, line = clause.text, clause.line
    escape = "if it says nothing about this puzzle, put # before it"
    if other := re.search(rf"\w*(?:{_OTHER_RULES})\w*", text):
        raise line.error(f"the rule {short_repr(other[0])} is not supported; {escape}")
    found = []
    for key, pattern in _SIGNS_OF_RULES.items():
        if not (sign := re.search(pattern, text)):
            continue
        value = clause._replace(text=_in_rule_syntax(sign[1]) if sign.lastindex else "")
        plain = f"{_PLAIN_WORDS}|{_NEGATIONS}" if key == "distinct" else _PLAIN_WORDS
        if all(re.fullmatch(plain, word) for word in re.findall("[a-z]+", text)):
            found.append(Statement(key, value))
        elif key == "digits" and _are_usual(value):  # as in instructions for puzzles of any size
            text = re.sub(pattern, "", text)
        else:
            rule = RULES[key] + (f": {value.text}" if value.text else "")
            raise line.error(
                f"this may state a rule; write {rule} on a line of its own, or {escape}"
            )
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
