"""The entries of a cage list, without their punctuation.

An entry is what the text has for one cage: a sign, numbers, and cells that are plainly cells. Which
of the numbers is the target, and what the others mean, is for `cage_layouts` to find out.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import groupby, pairwise
from operator import and_
from typing import NamedTuple

from skycage.formats.cages import SIGN_WORDS
from skycage.formats.lines import Line, Token
from skycage.text.safe import short_repr

MAX_DEPTH = 3

# The kinds of atom. A `doubtful` one is a sign or punctuation: `:` may be division or a colon.
_ATOM = re.compile(r"""(?x)
    (?P<cell>  (?i:r(?:ow)?\ ?[0-9]+[ ,]*c(?:ol(?:umn)?)?\ ?[0-9]+)
             | (?!(?<=[0-9])[xX])[A-Za-z][0-9]+ )
  | (?P<pair>  [(\[{][\s"']*[0-9]+[\s,;|"']+[0-9]+[\s"']*[)\]}] )
  | (?P<number>[0-9]+)
  | (?P<word>  (?<=[0-9])[xX](?=[A-Za-z][0-9]) | [^\W\d_]+ )
  | (?P<arrow> [-=]> )
  | (?P<doubtful> [:|=!] | (?<=[0-9])-(?=[A-Za-z]?[0-9]) )
  | (?P<sign>  [-+*/?^] )
  | (?P<open>  [(\[{] ) | (?P<close>[)\]}] ) | (?P<comma>,) | (?P<semicolon>;)
  | (?P<other> [^\s"'.#_<>&@$`\\] )
""")
_FILLER_WORD = re.compile(
    "cages?|cells?|squares?|regions?|groups?|targets?|results?|values?|totals?|goal|clue|op"
    "|operators?|operations?|constant|const|given|fixed|single|eq|equals?|none|null|hidden"
    "|and|at|by|for|has|in|is|must|new|of|the|to|up|with"
)
_CONTENT = ("cell", "pair", "number", "word", "doubtful", "sign", "other")


class Atom(NamedTuple):
    """A token, its kind, and the number of brackets around it."""

    kind: str
    token: Token
    depth: int


class Entry:
    """The atoms of one cage."""

    def __init__(self, atoms: Sequence[Atom]) -> None:
        self.atoms = [atom for atom in atoms if atom.kind in _CONTENT]
        # `x8` is a cell only where some number is left to be the target.
        for at in {0, len(self.atoms) - 1} if self.atoms else ():
            _, token, depth = self.atoms[at]
            if (
                token.text[0] in "xX"
                and token.text[1:].isdigit()
                and not (at and self.of("number"))
            ):
                sign, number = token.tokens("[xX]|[0-9]+")
                self.atoms[at : at + 1] = [Atom("sign", sign, depth), Atom("number", number, depth)]
                break
        self.numbers: list[Token] = []  # those in pairs included
        self.unknown_words: set[str] = set()
        for kind, token, _ in self.atoms:
            if kind in ("number", "pair"):
                self.numbers += token.tokens("[0-9]+") if kind == "pair" else [token]
            elif kind in ("word", "other") and not _FILLER_WORD.fullmatch(token.text.lower()):
                self.unknown_words.add(token.text)

    def of(self, *kinds: str) -> list[Token]:
        return [atom.token for atom in self.atoms if atom.kind in kinds]

    def doubtful(self) -> Counter[str]:
        return Counter(token.text for token in self.of("doubtful"))

    def has_cage(self) -> bool:
        """Whether there is enough for a cage, or so much that it must be a faulty one."""
        has_cells = bool(self.of("cell")) or len(self.numbers) > 1
        return has_cells or bool(self.of("sign") and self.numbers)


def atoms_in(lines: Sequence[Line]) -> list[Atom]:
    atoms, depth = [], 0
    for line in lines:
        for match in _ATOM.finditer(line.cleaned):
            kind, text = str(match.lastgroup), match[0]
            if kind == "word" and (text in ("x", "X", "or", "mod") or text.lower() in SIGN_WORDS):
                kind, text = "sign", SIGN_WORDS.get(text.lower(), text)
            depth += (kind == "open") - (kind == "close")
            atoms.append(Atom(kind, Token(text, line, match.start() + 1), depth))
    return atoms


def splittings(lines: Sequence[Line]) -> Iterator[list[Entry]]:
    """The ways to cut the text into entries: by lines, at semicolons, or at the outer commas."""
    atoms = atoms_in(lines)
    entries = [Entry(list(group)) for _, group in groupby(atoms, lambda atom: atom.token.line)]
    entries = [entry for entry in entries if entry.atoms]
    yield entries
    counts = {0, len(entries)}
    for depth in range(-1, MAX_DEPTH + 1):
        pieces: list[list[Atom]] = [[]]
        for before, atom in zip([atoms[0], *atoms], atoms, strict=False):
            is_new_line = atom.token.line is not before.token.line and before.depth <= max(depth, 0)
            is_separator = atom.kind == "semicolon" or (
                atom.kind == "comma" and atom.depth <= depth
            )
            if is_new_line or is_separator:
                pieces.append([])
            pieces[-1].append(atom)
        entries = [entry for entry in map(Entry, pieces) if entry.numbers or entry.of("cell")]
        if len(entries) not in counts and all(len(entry.of("sign")) <= 2 for entry in entries):
            counts.add(len(entries))
            yield entries


class Punctuation:
    """What all the entries of a list have in common, which therefore says nothing about a cage."""

    def __init__(self, entries: Sequence[Entry]) -> None:
        self.doubtful = Counter[str]()
        self.words: set[str] = set()
        if len(entries) > 1 and all(entry.of("doubtful") for entry in entries):
            self.doubtful = reduce(and_, (entry.doubtful() for entry in entries))
        # With no sign anywhere, a common word may be the name of an operator.
        if len(entries) > 1 and any(entry.of("sign") for entry in entries):
            self.words = set.intersection(*(entry.unknown_words for entry in entries))
        self.has_labels = any(entry.atoms[0].kind == "word" for entry in entries)
        starts = {entry.atoms[0].token.text for entry in entries}
        self.has_bullets = starts in ({"-"}, {"*"}) and any(
            entry.of("sign")[1:] and entry.atoms[0].token.column + 1 < entry.atoms[1].token.column
            for entry in entries
        )

    def clue(self, entry: Entry, target: Token, cell_count: int) -> Token:
        """The entry's target and sign as one clue, such as `12+`."""
        signs = entry.of("sign")[self.has_bullets :]
        self._check_words(entry, needs_sign=cell_count > 1 and not signs)
        starts_with_x = signs[1:] and signs[0] == entry.atoms[0].token and signs[0].text in "xX"
        if starts_with_x and (self.has_labels or signs[1].text != "-"):
            del signs[0]  # the label of a cage
        number = target.text
        minus = Token("-", target.line, target.column - 1)
        if minus in signs:
            bars = [s for s in self._doubtful_signs(entry, minus, target) if s.text == "|"]
            if others := [sign for sign in signs if sign != minus] or bars:
                signs, number = others, f"-{number}"  # the minus is the target's own
        if len({sign.text for sign in signs}) > 1:
            raise signs[1].error("this cage has two operators; give each cage a line of its own")
        sign = next(iter(signs or self._doubtful_signs(entry, target)), None)
        if sign is None:
            return target
        text = sign.text + number if sign.column < target.column else number + sign.text
        return Token(text, target.line, target.column)

    def _check_words(self, entry: Entry, needs_sign: bool) -> None:
        """Refuse a word that may be an operator or a rule. A label may stand first."""
        if not (unknown := entry.unknown_words - self.words):
            return
        for atom, after in pairwise([*entry.atoms, entry.atoms[-1]]):
            if atom.token.text not in unknown:
                continue
            is_first = atom.token.column < entry.of("number", "pair", "cell")[0].column
            is_assigned = after.token.text == "=" and after.depth < entry.atoms[-1].depth
            is_label = len(atom.token.text) < 3 or entry.of("doubtful") or not entry.of("sign")
            if not (is_first and (is_assigned or (is_label and not needs_sign))):
                word = short_repr(atom.token.text)
                raise atom.token.error(f"{word} is not a cell, a number or an operator")

    def _doubtful_signs(self, entry: Entry, *target: Token) -> list[Token]:
        """What stands beside the target and may be a sign, unless every entry has it."""
        extra = entry.doubtful() - self.doubtful
        return [
            atom.token
            for pair in pairwise(entry.atoms)
            if (pair[0].token in target or pair[1].token in target)
            and pair[0].depth == pair[1].depth
            for atom in pair
            if atom.token.text in extra
        ]
