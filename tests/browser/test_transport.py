"""api.js gives the same answers, files and refusals on every host, and can cancel work."""

import json
import random
import time
from io import BytesIO

import pytest
from PIL import Image, ImageChops, ImageStat
from pypdf import PdfReader

import skycage
from skycage import Puzzle
from skycage.formats.json_format import to_object
from skycage.formats.stamp import stamp_in
from skycage.web.dispatch import Call
from skycage.web.workers import MAX_RUNNING
from tests.browser.asking import API, ask, wait_for_python
from tests.random_puzzles import any_puzzle, random_cages, random_square
from tests.samples import CALCUDOKU, TOWERS
from tests.solver.hard_cases import hard_puzzles

SMALL = to_object(CALCUDOKU)
# Each of these takes minutes.
START_SLOW_WORK = f"""async (count) => {{
  const {{ ask }} = {API};
  const question = {{ kind: "calcudoku", size: 25, level: "extreme", seed: 1 }};
  window.slow = Array.from({{ length: count }}, () => new AbortController());
  window.outcomes = slow.map(({{ signal }}) =>
    ask("generate", question, {{ signal }}).catch((error) => error.name));
}}"""
CANCEL_SLOW_WORK = "() => { slow.forEach((each) => each.abort()); return Promise.all(outcomes); }"


def native(route, **question):
    return json.loads(Call(route, json.dumps(question).encode()).reply().content)


@pytest.mark.smoke
def test_answers_are_those_of_the_library(page):
    """WebAssembly has 32-bit integers and pointers, and its modules are compiled differently."""
    rng = random.Random(3)
    puzzles = [CALCUDOKU, TOWERS, *(any_puzzle(rng, rng.randint(3, 5)) for _ in range(12))]
    for kind, size in (("calcudoku", 7), ("towers", 6)):
        recipe = {"kind": kind, "size": size, "level": "hard", "seed": 5}
        made = ask(page, "generate", **recipe)
        assert made == native("generate", **recipe)
        puzzles.append(skycage.parse(json.dumps(made["puzzle"])))
    for puzzle in map(to_object, puzzles):
        for route in ("view", "check", "candidates", "audit", "hint", "explain"):
            assert ask(page, route, puzzle=puzzle) == native(route, puzzle=puzzle), route


def test_hard_puzzles_get_their_verdicts(page):
    for name, status, puzzle in hard_puzzles(9):
        # As text, because JavaScript would round the long targets.
        read = f"""async (text) => {{
          const {{ ask }} = {API};
          const {{ puzzle }} = await ask("read", {{ text }});
          return (await ask("audit", {{ puzzle, timeout: 1 }})).status;
        }}"""
        assert page.evaluate(read, skycage.convert(puzzle, "json")) == status, name


@pytest.mark.smoke
def test_pictures_and_booklets(page):
    assert ask(page, "export", puzzle=SMALL, to="svg")["blob"] == skycage.draw(CALCUDOKU)
    png = ask(page, "export", puzzle=SMALL, to="png")["blob"]
    painted = Image.open(BytesIO(png))
    assert (stamp_in(png).is_sealed, "skycage" in painted.text) == (True, True)
    expected = Image.open(BytesIO(skycage.draw(CALCUDOKU, "png")))
    assert (painted.format, painted.size) == ("PNG", pytest.approx(expected.size, abs=2))
    # The fonts may differ, so only thumbnails are compared. A blank one differs by about 33.
    thumbnails = (image.convert("L").resize((24, 24)) for image in (painted, expected))
    assert ImageStat.Stat(ImageChops.difference(*thumbnails)).mean[0] < 6
    sheet = PdfReader(BytesIO(ask(page, "export", puzzle=SMALL, to="pdf")["blob"]))
    assert "32×" in sheet.pages[0].extract_text()
    booklet = ask(page, "book", kind="towers", size=4, count=2, title="Пятница")
    assert "Пятница" in PdfReader(BytesIO(booklet["blob"])).pages[0].extract_text()
    assert booklet["warnings"] == []


@pytest.mark.smoke
def test_refusals_have_their_status(page):
    assert ask(page, "nothing")["status"] == 404
    assert ask(page, "read", text="x" * 2_000_000)["status"] == 413
    for to in ("png", "svg"):
        refused = ask(page, "export", puzzle={"size": 26}, to=to)
        assert (refused["status"], "1 to 25" in refused["error"]) == (400, True)
    # This overflows a browser's stack, which ends the worker. Another takes its place.
    assert ask(page, "read", text='{"size":' + "[" * 100_000)["status"] in (400, 500)
    rng = random.Random(1)
    hard = Puzzle(25, cages=random_cages(rng, random_square(rng, 25), (4, 5), ("+",)))
    assert ask(page, "explain", puzzle=to_object(hard), timeout=1)["status"] == 504
    assert ask(page, "view", puzzle=SMALL)["scene"]["size"] == 4


def test_cancelled_work_does_not_hold_up_the_next_puzzle(page):
    wait_for_python(page)
    for _ in range(3):
        page.evaluate(START_SLOW_WORK, MAX_RUNNING)
        page.wait_for_timeout(300)
        assert page.evaluate(CANCEL_SLOW_WORK) == ["AbortError"] * MAX_RUNNING
    start = time.monotonic()
    assert ask(page, "generate", kind="calcudoku", size=4)["scene"]["size"] == 4
    assert time.monotonic() - start < 15


def test_slow_work_does_not_hold_up_a_hint(page):
    wait_for_python(page)
    page.evaluate(START_SLOW_WORK, 1)
    assert ask(page, "hint", puzzle=SMALL)["steps"]
    assert page.evaluate(CANCEL_SLOW_WORK) == ["AbortError"]


@pytest.mark.parametrize("url", [pytest.param("static", marks=pytest.mark.static)], indirect=True)
def test_cancelling_keeps_the_worker(page):
    wait_for_python(page)
    (worker,) = page.workers
    page.evaluate(START_SLOW_WORK, 1)
    page.wait_for_timeout(100)
    page.evaluate(CANCEL_SLOW_WORK)
    page.wait_for_timeout(4000)  # longer than a worker has to stop by itself
    assert worker in page.workers
    assert ask(page, "hint", puzzle=SMALL)["steps"]
