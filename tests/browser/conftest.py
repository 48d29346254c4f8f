"""A browser, and the page in it. Each test runs once for each host in `HOSTS`."""

import os
import shutil

import pytest

from tests.file_server import file_server
from tests.served import served

FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-first-run",
]
HOSTS = ["server", pytest.param("static", marks=pytest.mark.static)]


@pytest.fixture(scope="package")
def browser():
    if not (path := shutil.which("chromium") or shutil.which("chromium-browser")):
        (pytest.fail if os.getenv("CI") else pytest.skip)("needs chromium on PATH")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=FLAGS)


@pytest.fixture(scope="package", params=HOSTS)
def url(request, browser):
    if request.param == "server":
        with served() as (_, url):
            yield url
    else:
        with file_server(request.config.getoption("--site")) as server:
            yield server.url


@pytest.fixture
def context(browser):
    """One visitor's browser, with empty storage. An uncaught error in any tab fails the test."""
    errors = []
    with browser.new_context(has_touch=True, viewport={"width": 1100, "height": 800}) as context:
        context.on("weberror", lambda found: errors.append(found.error))
        yield context
    assert not errors


@pytest.fixture
def page(context, url):
    page = context.new_page()
    page.goto(url)
    page.get_by_role("gridcell").first.wait_for()
    return page
