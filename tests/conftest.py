import subprocess
import sys

import pytest
from hypothesis import settings

from tests.interpreted import prefer_sources

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--interpreted", action="store_true", help="ignore the compiled modules")
    parser.addoption("--exhaustive", action="store_true", help="try every case, not a sample")


def pytest_configure(config):
    if config.getoption("--interpreted"):
        prefer_sources()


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
