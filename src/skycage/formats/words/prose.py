"""The words around a puzzle: titles, instructions and decorations.

What states no rule or clue is passed over with a note, and may become the title.
"""

import re
from collections.abc import Iterator, Sequence

from skycage.formats.draft import Draft
from skycage.formats.lines import Line, Token
from skycage.formats.words.rule_lines import RULES, Statement
from skycage.formats.words.sentences import rules_in
from skycage.text.safe import short_repr

MAX_NOTED_LINES = 5
MAX_TITLE_LENGTH = 80
MAX_SENTENCE_LENGTH = 1000

DATE = r"[0-9]+([-/.])[0-9]+\1[0-9]+"
_WORD = r"[^\W\d_]{2}"
_END_OF_CLAUSE = (
    r"(?<!e\.g)(?<! )[.!] |\b(?:but|as long as|provided|however|although|unless|which)\b"
)
_DECORATION = (
    r"[=*~`]{3,}\w*|-{3,}"  # an underline, or a Markdown code fence
    r"|[][(){}. ]*[])}][. ]*|.*[(\[{]"  # the end or the start of a program's list
    rf"|{DATE}"
    r"|[0-9]+[.)]|[-+*/ ]+\."  # a puzzle's number, or the end of a wrapped sentence
)


def is_prose(text: str) -> bool:
    """Whether a line has words in it or is a decoration. A bare link to some puzzle is neither."""
    text = text[:300]
    is_wordy = re.search(_WORD, text) and not re.fullmatch(r"\S+://\S*[?#]\S*", text)
    return bool(is_wordy or re.fullmatch(_DECORATION, text)) and text.isprintable()


def read(draft: Draft, lines: Sequence[Line], first_of_puzzle: Line) -> list[Statement]:
    """The rules that these lines state. The draft gets the title, and notes on what was done."""
    found = [statement for clause in _clauses(lines) for statement in rules_in(clause)]
    for key, value, _ in found:
        _note(draft, value.line, f"was taken as the rule {RULES[key]}")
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
    is_above = passed_over and passed_over[0].number < first_of_puzzle.number
    if is_above and (title := as_title(passed_over[0])):
        draft.set_title(title)
        _note(draft, passed_over.pop(0), "was taken as a title and not as a rule")
    for line in passed_over[:MAX_NOTED_LINES]:
        _note(draft, line, "was passed over as stating no rule or clue")
    return found


def _note(draft: Draft, line: Line, what_happened: str) -> None:
    draft.notes.append(f"line {line.number}, {short_repr(line.raw.strip())}, {what_happened}")


def as_title(line: Line) -> str:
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
        else:
            paragraphs.append(Token(text if re.search(_WORD, text) else "", line, 1))
    for paragraph in paragraphs:
        for clause in re.split(_END_OF_CLAUSE, paragraph.text.lower()):
            for start in range(0, len(clause), MAX_SENTENCE_LENGTH):
                yield paragraph._replace(text=clause[start : start + MAX_SENTENCE_LENGTH])
