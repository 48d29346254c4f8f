"""Translate the modules to C exactly as setup.py does, and print each one's name and its C file.

Run it in a copy of the project: `translate.py SETUP.PY`.
"""

import runpy
import sys
from contextlib import redirect_stdout
from unittest.mock import patch

with redirect_stdout(sys.stderr), patch("setuptools.setup") as setup:
    runpy.run_path(sys.argv[1])
for extension in setup.call_args.kwargs["ext_modules"]:
    print(extension.name, *extension.sources)
