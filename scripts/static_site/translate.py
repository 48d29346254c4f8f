"""Translate the modules to C exactly as setup.py does, but with one shared support module.

Run it in a copy of the project: `translate.py SETUP.PY SHARED_MODULE`. It prints each module's name
and its C file.
"""

import runpy
import sys
from contextlib import redirect_stdout
from functools import partial
from unittest.mock import patch

from Cython.Build import cythonize
from setuptools import Extension

setup_script, shared_module = sys.argv[1:]
sharing = partial(cythonize, shared_utility_qualified_name=shared_module)
with (
    redirect_stdout(sys.stderr),
    patch("Cython.Build.cythonize", sharing),
    patch("setuptools.setup") as setup,
):
    runpy.run_path(setup_script)
    support = sharing([Extension(shared_module, [])], build_dir="build")
for extension in [*setup.call_args.kwargs["ext_modules"], *support]:
    print(extension.name, *extension.sources)
