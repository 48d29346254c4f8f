"""The examples in the README and the docs are run, and have to print what they show."""

import doctest
import os
import re
import shutil
import subprocess
import sys

import pytest

from tests.samples import EXAMPLES, ROOT, blocks

PAGES = [
    "README.md",
    "CHANGELOG.md",
    "CONTRIBUTING.md",
    *sorted(f"docs/{path.name}" for path in (ROOT / "docs").glob("*.md")),
]


@pytest.mark.skipif(os.name != "posix", reason="the examples are for a POSIX shell")
@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "console")])
def test_console_examples(page, tmp_path):
    shutil.copytree(EXAMPLES, tmp_path / "examples")
    prelude = f'skycage() {{ "{sys.executable}" -m skycage "$@"; }}; '
    for example in re.split(r"^\$ ", "".join(blocks(page, "console")), flags=re.MULTILINE)[1:]:
        command, _, shown = example.partition("\n")
        done = subprocess.run(
            prelude + command, shell=True, cwd=tmp_path, capture_output=True, encoding="utf-8"
        )
        assert done.returncode in (0, 1), done.stderr
        assert doctest.OutputChecker().check_output(shown, done.stdout, doctest.ELLIPSIS), (
            done.stdout
        )


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "pycon")])
def test_python_examples(page, monkeypatch):
    monkeypatch.chdir(ROOT)
    examples = doctest.DocTestParser().get_doctest(
        "\n".join(blocks(page, "pycon")), {}, page, page, 0
    )
    assert doctest.DocTestRunner().run(examples).failed == 0


def anchors_in(path):
    """The names that GitHub gives to a page's headings."""
    headings = re.findall(r"^#+ (.*)", path.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_somewhere(page):
    text = (ROOT / page).read_text(encoding="utf-8")
    for name, anchor in re.findall(r'(?:\]\(|src=")([\w./-]*)(?:#([\w-]+))?[)"]', text):
        target = (ROOT / page).parent / name if name else ROOT / page
        assert target.exists(), name
        assert not anchor or anchor in anchors_in(target), (name, anchor)
