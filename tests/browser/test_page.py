import json
import re

import pytest
from playwright.sync_api import expect

import skycage
from skycage.web.links import fragment
from tests.samples import CALCUDOKU, ROOT, TOWERS_SOLUTION
from tests.served import LINK, SAVED_GAME, served
from tests.test_clue_kinds import FUTOSHIKI

# The first sample of Codeforces Gym 102697, problem 177: each clue, and the turns of its drag.
SAMPLE_CAGES = [
    ("40x", [(0, 0), (0, 2)]),
    ("2-", [(0, 3), (0, 4)]),
    ("8+", [(1, 0), (2, 0), (2, 1)]),
    ("24x", [(1, 1), (1, 3)]),
    ("8+", [(1, 4), (2, 4), (2, 3)]),
    ("8+", [(2, 2), (4, 2)]),
    ("5+", [(3, 0), (3, 1)]),
    ("15x", [(3, 3), (3, 4)]),
    ("2-", [(4, 0), (4, 1)]),
    ("2/", [(4, 3), (4, 4)]),
]
SAMPLE_SOLUTION = ["25431", "12345", "34512", "41253", "53124"]
MARKUP = "<img src=x onerror=alert(1)><b>bold</b>"


def cell(page, row, column):
    return page.locator(f'[data-cell="{row},{column}"]')


def click(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def says(page, words):
    expect(page.locator("#status")).to_contain_text(words)


def labelled(page, row, column, pattern):
    expect(cell(page, row, column)).to_have_attribute("aria-label", re.compile(pattern))


def keys(page, names):
    for name in names.split():
        page.keyboard.press(name)


def saved_puzzle(page):
    return json.loads(page.evaluate("localStorage['skycage.game']"))["puzzle"]


def new_puzzle(page, kind, size, button):
    click(page, "New")
    page.locator("#new-dialog [name=kind]").select_option(kind)
    page.locator("#new-dialog [name=size]").fill(str(size))
    click(page, button)
    expect(page.locator("#new-dialog")).to_be_hidden()


def paste(page, text):
    click(page, "Paste")
    page.get_by_label("Its text, id or link").fill(text)
    click(page, "Open")


def open_puzzle(page, **fields):
    paste(page, json.dumps(fields))
    expect(page.locator("#paste-dialog")).to_be_hidden()


def drag(page, turns):
    for index, turn in enumerate(turns):
        box = cell(page, *turn).bounding_box()
        page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        if index == 0:
            page.mouse.down()
    page.mouse.up()


def play_through(page, solution):
    """Make a mistake, see it found, take a hint, finish and reload."""
    click(page, "Play")
    cell(page, 0, 0).click()
    page.keyboard.type(str(solution[0][1]))
    says(page, "Mistake in r1c1")
    labelled(page, 0, 0, "mistake")
    click(page, "Undo")
    click(page, "Hint")
    says(page, "Hint: where")
    expect(page.locator(".cell.focus").first).to_be_visible()
    click(page, "Show how")
    click(page, "Show what")
    while page.locator("#hint").text_content() == "Next step":
        click(page, "Next step")
    expect(page.locator(".digit.placed").first).to_be_visible()
    click(page, "Fill it in")
    says(page, "No mistakes so far")
    cell(page, 0, 0).click()
    for row in solution:
        keys(
            page, " ArrowRight ".join(map(str, row)) + " ArrowLeft" * (len(row) - 1) + " ArrowDown"
        )
    says(page, "Solved")
    page.reload()
    says(page, "Solved")
    assert page.locator(".cell .digit").all_text_contents() == [str(d) for r in solution for d in r]


def test_the_contest_sample_is_dragged_in_and_played(page):
    new_puzzle(page, "calcudoku", 5, "Empty grid")
    says(page, "Several solutions")
    for clue, turns in SAMPLE_CAGES:
        drag(page, turns)
        page.keyboard.type(f"{clue}\n")
        labelled(page, *turns[-1], "cage")
    says(page, "One solution")
    cell(page, 0, 1).click()
    page.keyboard.type("41x\n")
    says(page, "the 41× cage at r1c1 should be 40×")
    expect(page.locator(".cell.wrong")).to_have_count(3)
    click(page, "Undo")
    play_through(page, SAMPLE_SOLUTION)


def test_towers_is_tapped_in_and_played(page):
    page.set_viewport_size({"width": 360, "height": 740})
    new_puzzle(page, "towers", 4, "Empty grid")
    for row, column, clue in [(-1, 2, 3), (-1, 3, 2), (0, 4, 3), (1, -1, 4), (4, 1, 3), (4, 3, 2)]:
        cell(page, row, column).tap()
        page.locator("#keypad").get_by_text(str(clue)).tap()
    says(page, "One solution")
    labelled(page, 1, -1, "^left of row 2, given 4")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    play_through(page, TOWERS_SOLUTION)


def test_cages_are_made_and_removed_by_keyboard(page):
    new_puzzle(page, "calcudoku", 3, "Empty grid")
    keys(page, "Shift+ArrowRight Shift+ArrowDown 6 + Enter ArrowDown 2 Enter")
    labelled(page, 2, 1, "the 2 cage")
    assert saved_puzzle(page)["cages"][0] == {
        "op": "+",
        "target": 6,
        "cells": [[0, 0], [0, 1], [1, 1]],
    }
    keys(page, "ArrowUp Delete")
    labelled(page, 0, 0, "^r1c1, empty(, highlighted)?$")


def test_a_cage_is_dragged_with_a_finger(page):
    new_puzzle(page, "calcudoku", 3, "Empty grid")
    screen = page.context.new_cdp_session(page)
    for phase, row in (("touchStart", 0), ("touchMove", 2)):
        box = cell(page, row, 0).bounding_box()
        point = {"x": box["x"] + 20, "y": box["y"] + 20}
        screen.send("Input.dispatchTouchEvent", {"type": phase, "touchPoints": [point]})
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    expect(page.locator("#clue")).to_be_focused()
    page.keyboard.type("6")
    click(page, "times")
    labelled(page, 1, 0, "the 6× cage at r1c1")


def test_marks_are_typed_filled_pruned_and_undone(page):
    open_puzzle(page, size=3)
    keys(page, "Shift+Digit1 p 3 p")
    labelled(page, 0, 0, "marks 1 3$")
    keys(page, "Control+z")
    labelled(page, 0, 0, "marks 1$")
    keys(page, "Control+y")
    labelled(page, 0, 0, "marks 1 3$")
    click(page, "Fill in marks")
    labelled(page, 0, 1, "marks 1 2 3$")
    page.get_by_label("Prune pencil marks").check()
    keys(page, "2")
    labelled(page, 0, 1, "marks 1 3$")
    keys(page, "Delete")
    labelled(page, 0, 1, "marks 1 2 3$")


def test_mistakes_can_be_left_unshown(page):
    cell(page, 0, 0).click()
    keys(page, "2")
    labelled(page, 0, 0, "mistake")
    page.get_by_label("Show mistakes").uncheck()
    expect(page.locator(".mistake")).to_have_count(0)


def test_the_explanation_steps_both_ways(page):
    steps = skycage.explain(CALCUDOKU).steps
    click(page, "Explain")
    says(page, f"{len(steps)} steps")
    click(page, "Last")
    expect(page.locator(".cell .digit")).to_have_count(16)
    click(page, "Back")
    says(page, steps[-2].text)
    keys(page, "Home n")
    says(page, steps[0].text)
    expect(page.locator(".cell .digit")).to_have_count(len(steps[0].placements))


def test_every_field_survives_play_editing_and_a_reload(page):
    fields = {
        "version": 1,
        "id": "mixed",
        "size": 4,
        "cages": [{"op": "*", "target": 10**30 + 1, "cells": [[3, 0], [3, 1]]}],
        "top": [13, None, None, None],
        "digits": [-2, 0, 1, 12],
        "sums": True,
        "diagonals": True,
        "boxes": [2, 2],
        "meta": {"by": ['"1234567890123456789', 0.5]},
    }
    open_puzzle(page, **fields)
    expect(page.locator("#captions")).to_contain_text("Digits: -2, 0, 1, 12.")
    keys(page, "1 2 ArrowRight - 2")
    click(page, "Edit")
    click(page, "Rim clues and givens")
    cell(page, 0, -1).click()
    keys(page, "1 2")
    labelled(page, 0, -1, "given 12")
    page.reload()
    labelled(page, 0, 1, "^r1c2")
    empty = [None] * 4
    added = {"left": [12, *empty[1:]], "entries": [[12, -2, None, None], empty, empty, empty]}
    assert saved_puzzle(page) == fields | added


def test_markup_shows_as_text(page):
    open_puzzle(page, size=2, meta={"title": MARKUP})
    expect(page.locator("#title")).to_contain_text(MARKUP)
    paste(page, f"rule {MARKUP[-11:]}\n\n0 0 3 2 0 3 0 2 0 4 0 0 3 0 0 0")
    expect(page.locator("#notice")).to_contain_text("top, bottom")
    expect(page.locator("#notice")).to_contain_text(MARKUP[-11:])
    paste(page, MARKUP)
    expect(page.locator("#paste-dialog .progress")).to_contain_text(MARKUP)
    expect(page.locator("b, img[src=x]")).to_have_count(0)


def test_a_new_puzzle_is_shared_and_downloaded(page, browser):
    new_puzzle(page, "towers", 4, "Generate")
    assert "solution" not in saved_puzzle(page)["meta"]
    click(page, "Share")
    expect(page.get_by_label("Text to copy")).to_have_value(re.compile("#v1."))
    with browser.new_page() as other:
        other.goto(page.get_by_label("Text to copy").input_value())
        expect(other.locator("#title")).to_have_text("4×4 Towers · easy")
        assert saved_puzzle(other) == saved_puzzle(page)
    with page.expect_download() as picture:
        click(page, "PNG")
    assert picture.value.path().read_bytes().startswith(b"\x89PNG")
    keys(page, "Escape")
    click(page, "Booklet")
    page.locator("#book-dialog [name=count]").fill("2")
    with page.expect_download() as booklet:
        click(page, "Download PDF")
    assert booklet.value.path().read_bytes().startswith(b"%PDF")


def reload_with(page, saved):
    page.evaluate("text => localStorage.setItem('skycage.game', text)", saved)
    page.reload()


def test_a_saved_game_and_a_link_of_version_1_open(page, url):
    reload_with(page, SAVED_GAME)
    labelled(page, 0, 1, "marks 2 3")
    expect(page.get_by_label("Show mistakes")).not_to_be_checked()
    page.goto(url + LINK)
    expect(page.locator("#title")).to_have_text("friday · 4×4 Towers")
    click(page, "Undo")
    labelled(page, 0, 0, "^r1c1, 1")


@pytest.mark.parametrize("saved", ["{cut", '{"version":2}', '{"version":1,"puzzle":{"size":0}}'])
def test_a_saved_game_that_cannot_be_read_is_kept(page, saved):
    reload_with(page, saved)
    expect(page.locator("#notice")).to_contain_text("cannot be read")
    expect(cell(page, 0, 0)).to_be_visible()
    assert saved in page.evaluate("Object.values(localStorage)")


def test_a_new_kind_of_clue_is_drawn_between_its_cells(browser):
    setup = f"import sys; sys.path.append({str(ROOT)!r}); import tests.inequality"
    with served(setup) as (_, url), browser.new_page() as page:
        page.goto(url + fragment(FUTOSHIKI))
        expect(page.locator(".edge-label")).to_have_text(["<", "<", "v"])
        sign, cell = (
            page.locator(s).first.bounding_box() for s in (".edge-label", "[data-cell='0,1']")
        )
        assert sign["x"] + sign["width"] / 2 == pytest.approx(cell["x"], abs=2)
        assert sign["y"] + sign["height"] / 2 == pytest.approx(
            cell["y"] + cell["height"] / 2, abs=2
        )
