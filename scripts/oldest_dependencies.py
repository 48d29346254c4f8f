"""Print a constraints file that pins each of skycage's requirements to its stated minimum."""

import re
import tomllib
from pathlib import Path

text = (Path(__file__).parent.parent / "pyproject.toml").read_text(encoding="utf-8")
project = tomllib.loads(text)["project"]
extras = project["optional-dependencies"]
for requirement in (*project["dependencies"], *extras["pictures"], *extras["dask"]):
    print(re.sub(">=", "==", requirement.partition(";")[0]))
