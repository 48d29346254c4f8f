"""The printed words in each language, and fonts for other scripts."""

import re
from io import BytesIO

import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.t2CharStringPen import T2CharStringPen
from fontTools.ttLib import TTCollection

from skycage import Cage, Puzzle, PuzzleError, book, draw, generate
from skycage.render.fonts import Typeface
from skycage.render.layout.pages import Pages
from skycage.render.layout.paper import paper_from
from skycage.render.rules import rule_sections
from skycage.render.wording import FOLDER, shipped_languages, shipped_wording, wording_for
from tests.samples import CALCUDOKU, TOWERS
from tests.test_printing import pages

ENGLISH = shipped_wording().phrases


def rules_of(*puzzles):
    return " ".join(rule for rules in rule_sections(puzzles).values() for rule in rules)


@pytest.mark.parametrize("code", sorted(set(shipped_languages()) - {"en"}))
def test_a_translation_is_whole_marked_and_printable(code):
    phrases = wording_for(FOLDER / f"{code}.toml").phrases  # checked like a user's file
    assert shipped_wording(code).phrases.keys() == ENGLISH.keys()
    assert "model-translated" in (FOLDER / f"{code}.toml").read_text(encoding="utf-8")
    assert not Typeface().missing("".join(phrases.values()))
    for key, phrase in phrases.items():
        assert sorted(re.findall(r"\d", phrase)) == sorted(re.findall(r"\d", ENGLISH[key])), key


@pytest.mark.parametrize("options", [{}, {"paper": "6x9in"}, {"worksheets": True}])
def test_every_printed_word_comes_from_the_file(tmp_path, options):
    def in_greek(phrase):
        return re.sub(r"(\{\w+\})|[A-Za-z]+", lambda found: found[1] or "λ", phrase)

    file = tmp_path / "own.toml"
    lines = (f'{key} = "{in_greek(phrase)}"\n' for key, phrase in ENGLISH.items())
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
        (b'[page]\nname = "Pr\xe9nom"', "saved as UTF-8"),
    ],
)
def test_a_faulty_file_is_explained(tmp_path, content, words):
    (tmp_path / "own.toml").write_bytes(content)
    with pytest.raises(PuzzleError, match=re.escape(words)):
        wording_for(tmp_path / "own.toml")


def test_a_code_may_have_a_region_and_an_unknown_one_lists_the_others():
    assert wording_for("es-MX")("page.name") == "Nombre"
    with pytest.raises(PuzzleError, match="de, en, es, fr"):
        book(TOWERS, lang="xx")


def cff_font(height):
    """A font with cubic outlines, as most Chinese fonts have. Each character is a bow."""
    pen = T2CharStringPen(1000, None)
    pen.moveTo((100, 0))
    pen.curveTo((100, height), (900, height), (900, 0))
    pen.closePath()
    builder = FontBuilder(1000, isTTF=False)
    builder.setupGlyphOrder([".notdef", "bow"])
    builder.setupCharacterMap(dict.fromkeys(map(ord, "数独ש"), "bow"))
    builder.setupCFF("Bows", {}, dict.fromkeys([".notdef", "bow"], pen.getCharString()), {})
    builder.setupHorizontalMetrics(dict.fromkeys([".notdef", "bow"], (1000, 100)))
    builder.setupHorizontalHeader()
    return builder.font


@pytest.fixture
def collection(tmp_path):
    fonts, file = TTCollection(), BytesIO()
    fonts.fonts = [cff_font(500), cff_font(900)]
    fonts.save(file)
    (tmp_path / "bows.ttc").write_bytes(file.getvalue())
    return tmp_path / "bows.ttc"


def test_a_users_font_supplies_what_ours_lacks(collection, caplog):
    assert "数独 4b" in pages(book(TOWERS, title="数独 4b", font=collection))[0]
    titled = TOWERS.replace(meta={"title": "数独"})
    for to in ("svg", "png", "pdf"):
        first, second, again = (draw(titled, to, font=f"{collection}#{n}") for n in (0, 1, 0))
        assert second != first == again
    assert not caplog.text
    assert "?? 4b" in pages(book(TOWERS, title="数独 4b"))[0]
    assert caplog.text.count("the font lacks 数 独") == 1


def test_a_script_that_needs_shaping_gets_a_warning(collection, caplog):
    book(TOWERS, title="ש", font=collection)
    assert "wrong for this script" in caplog.text


def test_an_unusable_font_is_explained(collection):
    faults = {"none.ttf": "cannot read", __file__: "not a usable", f"{collection}#2": "0 and 1"}
    for font, words in faults.items():
        with pytest.raises(PuzzleError, match=words):
            book(TOWERS, font=font)


def test_chinese_breaks_between_characters_but_not_before_a_full_stop(collection):
    sheet = Pages(paper_from("a4"), Typeface(collection), shipped_wording(), "")
    assert sheet.wrapped("数独数独。数", 10, 40) == ["数独数", "独。数"]
