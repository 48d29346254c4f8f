"""The printed words in each language."""

import re
from pathlib import Path

import pytest

from skycage import Cage, Puzzle, PuzzleError, book, draw, generate
from skycage.render.fonts import Typeface
from skycage.render.rules import rule_sections
from skycage.text.language_files import is_printed, shipped_languages, wording_for
from skycage.text.messages import Message
from skycage.text.wording import FOLDER, shipped_wording
from tests.printing.test_printing import pages
from tests.samples import CALCUDOKU, TOWERS

ENGLISH = shipped_wording().phrases


def rules_of(*puzzles):
    return " ".join(rule for rules in rule_sections(puzzles).values() for rule in rules)


@pytest.mark.parametrize("code", sorted(set(shipped_languages()) - {"en"}))
def test_a_translation_is_whole_marked_and_printable(code, caplog):
    phrases = wording_for(Path(FOLDER, f"{code}.toml")).phrases  # checked like a user's file
    assert not caplog.text  # about phrases that it lacks
    assert "model-translated" in Path(FOLDER, f"{code}.toml").read_text(encoding="utf-8")
    assert not Typeface().missing("".join(phrases[id] for id in phrases if is_printed(id)))
    for key, phrase in phrases.items():
        assert sorted(re.findall(r"\d", phrase)) == sorted(re.findall(r"\d", ENGLISH[key])), key


@pytest.mark.parametrize("options", [{}, {"paper": "6x9in"}, {"worksheets": True}])
def test_every_printed_word_comes_from_the_file(tmp_path, options):
    def in_greek(phrase):
        return re.sub(r"(\{\w+\})|[A-Za-z]+", lambda found: found[1] or "λ", phrase)

    file = tmp_path / "own.toml"
    lines = (
        f'{key} = "{in_greek(phrase)}"\n' for key, phrase in ENGLISH.items() if is_printed(key)
    )
    file.write_text("".join(lines), encoding="utf-8")
    puzzles = [*generate("calcudoku", 4, seed=1, distinct=True, diagonals=True), CALCUDOKU, TOWERS]
    text = "".join(pages(book(puzzles, lang=file, example=True, **options)))
    assert ("λ" in text, re.findall("[A-Za-z]+", text)) == (True, [])


def test_a_shared_variant_is_the_rule_and_not_an_exception():
    distinct = CALCUDOKU.replace(distinct=True)
    assert "twice" in rules_of(CALCUDOKU)
    assert "twice" not in rules_of(distinct)
    assert "Where a puzzle says so" in rules_of(distinct, CALCUDOKU)
    assert "how many" not in rules_of(TOWERS.replace(sums=True))
    tomtom = Puzzle(4, cages=[Cage("?", 6, [(0, 0), (0, 1), (1, 1)])], any_operator=True)
    assert "+ or × on more" not in rules_of(tomtom)
    assert "With ÷ on more than two cells" in rules_of(tomtom)
    assert "digits 0 to 3" in rules_of(Puzzle(4, digits=[0, 1, 2, 3]))


def test_the_rules_of_several_sizes_quote_digits_that_are_in_use():
    assert "4×4 grid the digits are 0 to 3" in rules_of(Puzzle(5, parks=1), Puzzle(4, parks=1))
    assert "5×5 grid the digits are 1 to 5" in rules_of(Puzzle(5), Puzzle(4, parks=1))


def test_a_phrase_cannot_steer_the_terminal(tmp_path):
    (tmp_path / "own.toml").write_text('note.diagonals = "\\u001b[2J"')
    assert "\\x1b[2J" in draw(Puzzle(4, diagonals=True), "text", lang=tmp_path / "own.toml")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_partial_file_is_filled_with_english(tmp_path, caplog, encoding):
    (tmp_path / "pl.toml").write_bytes('code = "pl"\r\n[page]\r\nname = "Imię"'.encode(encoding))
    words = wording_for(tmp_path / "pl.toml")
    assert (words("page.name"), words("page.date")) == ("Imię", "Date")
    assert "lacks page.title" in caplog.text


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"[page]\nname = Nom", "line 2"),
        (b'[page]\nnmae = "Nom"', "no phrase 'page.nmae'"),
        (b'[page]\nnumber = "{numero}"', "page.number has to have {number} in braces"),
        (b"[page]\nname = 3", "page.name has to be text"),
    ],
)
def test_a_faulty_file_is_explained(tmp_path, content, words):
    (tmp_path / "own.toml").write_bytes(content)
    with pytest.raises(PuzzleError, match=re.escape(words)):
        wording_for(tmp_path / "own.toml")


def test_a_file_from_version_1_1_or_from_an_old_windows_editor_is_read(tmp_path):
    (tmp_path / "own.toml").write_bytes(b'page.name = "Pr\xe9nom"\r\nkind.other = "Autres"')
    assert wording_for(tmp_path / "own.toml")("page.name") == "Prénom"


def test_a_translation_gets_no_english_form_of_its_own_phrase():
    assert shipped_wording("de").say(Message("cage.rule"), "short").startswith("Ein Käfig")


def test_a_code_may_have_a_region_and_an_unknown_one_lists_the_others():
    assert wording_for("es-MX")("page.name") == "Nombre"
    with pytest.raises(PuzzleError, match="de, en, es, fr"):
        book(TOWERS, lang="xx")
