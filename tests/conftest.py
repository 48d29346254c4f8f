import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings

from tests.interpreted import prefer_sources

# The tests already use every core, so NumPy's own threads would only get in each other's way.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--interpreted", action="store_true", help="ignore the compiled modules")
    parser.addoption("--exhaustive", action="store_true", help="try every case, not a sample")
    parser.addoption("--site", type=Path, help="also test this output of scripts/build-site")


def pytest_configure(config):
    if config.getoption("--interpreted"):
        prefer_sources()
    config.addinivalue_line("markers", "server_only: a browser test that needs `skycage serve`")
    config.addinivalue_line("markers", "static: a test of the static build, which needs --site")
    config.addinivalue_line("markers", "smoke: one of the few that CI runs on the static build")


def pytest_collection_modifyitems(config, items):
    def is_left_out(item):
        cannot_run = not config.getoption("--site") or item.get_closest_marker("server_only")
        return item.get_closest_marker("static") and cannot_run

    config.hook.pytest_deselected(items=list(filter(is_left_out, items)))
    items[:] = [item for item in items if not is_left_out(item)]


@pytest.fixture
def run(tmp_path):
    """Run the command in an empty folder."""

    def run_command(*arguments, input="", **options):
        command = [sys.executable, "-m", "skycage", *map(str, arguments)]
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
        done = subprocess.run(
            command, input=input, encoding="utf-8", cwd=tmp_path, timeout=120, **options
        )
        assert "Traceback" not in done.stderr
        return done

    return run_command
