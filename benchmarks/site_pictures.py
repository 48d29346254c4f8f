"""How long the static build takes to read pictures, from choosing a file to seeing the result.

python -m benchmarks.site_pictures SITE PICTURE..., where SITE is the output of scripts/build-site.
The first picture also pays for loading NumPy and the model. On a busy machine, go by the CPU time,
which is that of all the browser's processes.
"""

import argparse
import shutil
from pathlib import Path
from statistics import median
from time import perf_counter

from playwright.sync_api import sync_playwright

from benchmarks.measure import duration, header, row
from tests.browser.asking import wait_for_python
from tests.browser.conftest import FLAGS
from tests.file_server import file_server

IS_DONE = """() => {
  const dialog = document.querySelector("#photo-dialog[open]");
  return dialog && !dialog.querySelector(".busy");
}"""


def cpu_seconds(session):
    return sum(each["cpuTime"] for each in session.send("SystemInfo.getProcessInfo")["processInfo"])


def timed_reading(page, session, picture):
    """The seconds by the clock and of CPU time, and whether a puzzle was found."""
    start, cpu_start = perf_counter(), cpu_seconds(session)
    page.set_input_files("#picture-file", picture)
    page.wait_for_function(IS_DONE, polling=50, timeout=120_000)
    times = perf_counter() - start, cpu_seconds(session) - cpu_start
    step = page.locator("#photo-dialog").get_attribute("data-step")
    page.keyboard.press("Escape")
    return *times, step in ("review", "choices")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("site", type=Path)
    parser.add_argument("pictures", type=Path, nargs="+")
    arguments = parser.parse_args()
    with file_server(arguments.site) as server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=FLAGS)
        session = browser.new_browser_cdp_session()
        # A spinner that is drawn without a graphics card would count as CPU time.
        page = browser.new_page(viewport={"width": 360, "height": 640}, reduced_motion="reduce")
        page.goto(server.url)
        wait_for_python(page)
        first, *later = (timed_reading(page, session, each) for each in arguments.pictures)
    header("Pictures", "Count", "With a puzzle", "Median", "Longest", "Median CPU", "Longest CPU")
    for name, runs in (("The first", [first]), ("The others", later))[: 1 + bool(later)]:
        clock, cpu, found = zip(*runs, strict=True)
        times = (duration(pick(seconds)) for seconds in (clock, cpu) for pick in (median, max))
        row(name, len(runs), sum(found), *times)


if __name__ == "__main__":
    main()
