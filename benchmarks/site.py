"""The static build in Chromium: how soon it starts, how fast it answers and how much it loads.

python -m benchmarks.site SITE PUZZLES, where SITE is the output of scripts/build-site and PUZZLES
is a file of 7x7 puzzles. Times are by the page's clock, so run it on a quiet machine.
"""

import argparse
import gzip
import random
import shutil
from pathlib import Path
from statistics import median, quantiles

from playwright.sync_api import sync_playwright

import skycage
from benchmarks.measure import duration, header, row
from skycage.formats.json_format import to_object
from skycage.reasoning.grading import LEVELS
from tests.browser.asking import API, ask, wait_for_python
from tests.browser.conftest import FLAGS
from tests.file_server import file_server

VISITS = 5
SEEDS = 10
NOTE_DIGIT = """
new MutationObserver(() => {
  if (document.querySelector('[aria-label^="r1c1, 1"]')) window.digitAt ??= performance.now();
}).observe(document, { subtree: true, childList: true, attributes: true });
"""
# A frozen page shows as a long gap between the ticks of a timer.
WATCH_FOR_FREEZES = """() => {
  let last = performance.now();
  window.longestGap = 0;
  setInterval(() => {
    longestGap = Math.max(longestGap, performance.now() - last);
    last = performance.now();
  }, 10);
}"""
TIMED = f"""async ([route, question]) => {{
  const {{ ask }} = {API};
  const start = performance.now();
  return [await ask(route, question), (performance.now() - start) / 1000];
}}"""
CANCEL_AFTER_A_SECOND = f"""async () => {{
  const signal = AbortSignal.timeout(1000);
  await {API}.ask("generate", {{ kind: "calcudoku", size: 25 }}, {{ signal }}).catch(() => {{}});
}}"""


def timed(page, route, **question):
    return page.evaluate(TIMED, [route, question])


def report(name, seconds):
    percentile = duration(quantiles(seconds, n=100)[-1]) if len(seconds) >= 100 else ""
    row(name, len(seconds), duration(median(seconds)), percentile, duration(max(seconds)))


def visit(context, url):
    """The page, and the seconds from opening it until it shows a typed digit and Python is up."""
    page = context.new_page()
    page.add_init_script(NOTE_DIGIT)
    page.goto(url, wait_until="commit")
    page.locator('[data-cell="0,0"]').click()
    page.keyboard.press("1")
    wait_for_python(page)
    return page, *page.evaluate("[digitAt / 1000, performance.now() / 1000]")


def hint_times(page, puzzle):
    """The seconds of each hint, for a player who follows them all and keeps no marks."""
    entries = [[None] * puzzle.size for _ in range(puzzle.size)]
    while not all(map(all, entries)):
        found, seconds = timed(page, "hint", puzzle=to_object(puzzle.replace(entries=entries)))
        yield seconds
        if not (placements := [each for step in found["steps"] for each in step["placements"]]):
            return
        for r, c, digit in placements:
            entries[r][c] = digit


def measure_starts(browser, server, site, puzzle):
    digits, starts, first_hints = [], [], []
    for _ in range(VISITS):
        server.requested = []
        with browser.new_context() as context:
            page, digit, start = visit(context, server.url)
            first_hints.append(timed(page, "hint", puzzle=to_object(puzzle))[1])
            loaded = [(site / name).read_bytes() for name in server.files_requested()]
        digits.append(digit)
        starts.append(start)
    report("From a first opening to a typed digit", digits)
    report("From a first opening until Python is up", starts)
    report("The first hint after that", first_hints)
    return loaded


def measure_work(page, puzzles, hardest):
    page.evaluate(WATCH_FOR_FREEZES)
    for name, chosen in (("puzzles at random", puzzles), ("hardest puzzles", hardest)):
        times = [seconds for puzzle in chosen for seconds in hint_times(page, puzzle)]
        report(f"Hints on {len(chosen)} {name}", times)
    for kind in ("calcudoku", "towers"):
        recipes = [{"level": level, "seed": seed} for level in LEVELS for seed in range(SEEDS)]
        times = [timed(page, "generate", kind=kind, size=6, **recipe)[1] for recipe in recipes]
        report(f"A new 6x6 {kind}, at all levels", times)
    times = []
    for _ in range(VISITS):
        page.evaluate(CANCEL_AFTER_A_SECOND)
        times.append(timed(page, "generate", kind="calcudoku", size=4)[1])
    report("A new 4x4 after cancelling a 25x25", times)
    assert "blob" in ask(page, "book", kind="calcudoku", count=4)
    report("The page's longest pause in all that", [page.evaluate("longestGap") / 1000])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("site", type=Path)
    parser.add_argument("puzzles", type=Path)
    parser.add_argument("--count", type=int, default=20, help="puzzles in each sample")
    arguments = parser.parse_args()
    site, count, puzzles = (
        arguments.site,
        arguments.count,
        list(skycage.load_all(arguments.puzzles)),
    )
    hardest = sorted(puzzles, key=lambda puzzle: skycage.grade(puzzle).score or 0)[-count:]
    with file_server(site) as server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=FLAGS)
        header("Time", "Runs", "Median", "99th percentile", "Longest")
        loaded = measure_starts(browser, server, site, hardest[-1])
        page, *_ = visit(browser.new_context(), server.url)
        measure_work(page, random.Random(0).sample(puzzles, count), hardest)
    everything = [path.read_bytes() for path in site.rglob("*") if path.is_file()]
    header("Size", "As stored", "With gzip")
    for name, files in (("Loaded until the first hint", loaded), ("The whole site", everything)):
        sizes = (sum(map(len, form)) for form in (files, map(gzip.compress, files)))
        row(name, *(f"{size / 1e6:.1f} MB" for size in sizes))


if __name__ == "__main__":
    main()
