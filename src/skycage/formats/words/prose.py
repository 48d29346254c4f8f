"""The words around a puzzle: titles, instructions and decorations.

What states no rule or clue is passed over with a note, and may become the title.
"""

import re
from collections.abc import Iterator, Sequence

from skycage.formats.draft import Draft
from skycage.formats.lines import Line, Token
from skycage.formats.words.rule_lines import RULES, Statement
from skycage.formats.words.sentences import rules_in
from skycage.safe_text import short_repr

MAX_NOTED_LINES = 5
MAX_TITLE_LENGTH = 80
MAX_SENTENCE_LENGTH = 1000

_WORD = r"[^\W\d_]{2}"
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
        found += rules_in(clause)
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
