"""The parts of the static build that need no download and no browser."""

import json
import subprocess
import sys
from importlib import import_module

import pytest

from skycage.web import in_browser
from skycage.web.routes import ROUTES, Route
from tests.samples import ROOT


@pytest.fixture
def publishing(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "scripts")
    return import_module("static_site.publishing")


def listing(folder):
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*")}


def test_a_build_replaces_the_last_and_keeps_other_files(publishing, tmp_path):
    publishing.write(tmp_path, {"index.html": b"1", "a/b/old.js": b"", "c/old.js": b""})
    (tmp_path / "CNAME").write_text("mine")
    (tmp_path / "c/notes.txt").write_text("mine")
    publishing.write(tmp_path, {"index.html": b"2"})
    assert listing(tmp_path) == {"index.html", "CNAME", "c", "c/notes.txt", publishing.RECORD}
    assert (tmp_path / "index.html").read_bytes() == b"2"


def test_a_build_deletes_nothing_outside_its_folder(publishing, tmp_path):
    (site := tmp_path / "site").mkdir()
    (tmp_path / "mine").write_text("mine")
    (site / publishing.RECORD).write_text(f"../mine\n{tmp_path / 'mine'}\n\n")
    publishing.write(site, {"index.html": b""})
    assert (tmp_path / "mine").exists()


@pytest.mark.parametrize(("target", "words"), [(".", "not from a build"), ("index.html", "folder")])
def test_a_build_does_not_overwrite_the_users_page(tmp_path, target, words):
    (tmp_path / "index.html").write_text("mine")
    command = [sys.executable, "-S", ROOT / "scripts/build-site", target]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode, len(done.stderr.splitlines())) == (1, 1)
    assert words in done.stderr
    assert (tmp_path / "index.html").read_text() == "mine"


def answer(route, is_cancelled=lambda: False, **question):
    return in_browser.answer(route, json.dumps(question), lambda seconds: None, is_cancelled)


def test_an_import_from_a_pack_asks_for_the_pack(monkeypatch):
    monkeypatch.setattr(sys, "meta_path", [*sys.meta_path, in_browser.PackFinder({"far": "extra"})])
    monkeypatch.setitem(ROUTES, "packed", Route(lambda request: import_module("far")))
    monkeypatch.setitem(ROUTES, "broken", Route(lambda request: import_module("nowhere")))
    assert answer("packed") == "extra"
    assert answer("broken").status == 500


def test_cancelling_stops_the_work_and_no_later_work():
    reply = answer("generate", lambda: True, kind="calcudoku", size=25, seed=1)
    assert (reply.status, b"cancelled" in reply.content) == (504, True)
    assert answer("generate", kind="calcudoku", size=4, seed=1).status == 200
