"""Starting the command, and changing how Python behaves in it to stand in for other systems."""

import os
import subprocess
import sys
from contextlib import contextmanager
from textwrap import dedent

WARN_WHEN_SOLVING = """
import skycage.solver

def solve(*arguments, usual=skycage.solver.solve):
    import logging

    logging.getLogger("skycage").warning("100% slow")
    return usual(*arguments)

skycage.solver.solve = solve
"""


@contextmanager
def started(*arguments, text):
    """The running command, in a process group of its own, with this text as its whole input."""
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    command = [sys.executable, "-m", "skycage", *arguments]
    with subprocess.Popen(command, encoding="utf-8", start_new_session=True, **pipes) as process:
        try:
            process.stdin.write(text)
            process.stdin.close()
            yield process
        finally:
            process.kill()


def run_at_start_up(code, folder, monkeypatch):
    """Have every Python process that this test starts, workers included, run some code first."""
    site = folder / "site"
    site.mkdir(exist_ok=True)
    with open(site / "sitecustomize.py", "a", encoding="utf-8") as file:
        file.write(dedent(code) + "\n")
    monkeypatch.setenv("PYTHONPATH", str(site), prepend=os.pathsep)
