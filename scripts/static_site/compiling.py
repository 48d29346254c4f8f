"""The Cython modules, compiled to WebAssembly for Pyodide.

Emscripten, the usual toolchain, cannot be had through pip or npm. These modules need so little of
C's library that the Clang and the musl headers in Zig's wheel will do. They are written to Python's
limited API, whose binaries suit every later Python, so this Python's headers stand in for
Pyodide's.
"""

import os
import shutil
import sys
import sysconfig
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

from static_site.tools import HERE, ROOT, BuildError, cached, host_packages, pinned, run

TOOLS = ("Cython", "setuptools", "ziglang")
COMPILER_FLAGS = (
    "--target=wasm32-unknown-emscripten",
    "-D__wasi__",  # Zig's musl headers for WebAssembly refuse any other system
    "-DPy_LIMITED_API=0x030B0000",
    "-DNDEBUG",
    "-O2",
    "-fPIC",
    "-fvisibility=hidden",
    "-fwrapv",
    "-nostdinc",
)
ZIG_HEADERS = ("include", "libc/include/wasm-wasi-musl", "libc/include/generic-musl")
LINKER_FLAGS = ("-shared", "--experimental-pic", "--unresolved-symbols=import-dynamic", "-s")


def compiled_modules() -> Path:
    """A folder with the extension modules, each at its place in the package."""
    declarations = sorted((ROOT / "src").rglob("*.pxd"))
    sources = [*declarations, *(path.with_suffix(".py") for path in declarations)]
    recipe = [ROOT / "setup.py", Path(__file__), HERE / "translate.py", HERE / "pyconfig.h"]
    inputs = [*map(pinned, TOOLS), *(path.read_bytes() for path in sources + recipe)]
    names = [path.relative_to(ROOT).as_posix() for path in declarations]
    return cached("compiled-modules", [*inputs, *names], _compile_all)


def _compile_all(output: Path) -> None:
    python_headers = Path(sysconfig.get_path("include"))
    if not (python_headers / "Python.h").exists():
        raise BuildError("Python's C headers are missing (on Debian, install python3-dev)")
    tools = host_packages(*TOOLS)
    with TemporaryDirectory() as name:
        scratch = Path(name)
        shutil.copytree(ROOT / "src", scratch / "src", ignore=shutil.ignore_patterns("*.so", "*.c"))
        shutil.copytree(python_headers, scratch / "include")
        shutil.copy(HERE / "pyconfig.h", scratch / "include")
        translation = (HERE / "translate.py", ROOT / "setup.py")
        listing = run(sys.executable, "-P", *translation, cwd=scratch, PYTHONPATH=str(tools))

        def compile_listed(line: str) -> None:
            module, source = line.split()
            _compile(tools / "ziglang", scratch, source, output / module.replace(".", "/"))

        with ThreadPoolExecutor(os.cpu_count()) as pool:
            list(pool.map(compile_listed, listing.splitlines()))


def _compile(zig: Path, scratch: Path, source: str, module: Path) -> None:
    headers = ["-Iinclude", *(f"-isystem{zig / 'lib' / folder}" for folder in ZIG_HEADERS)]
    unlinked, linked = f"{source}.o", module.with_suffix(".abi3.so")
    linked.parent.mkdir(parents=True, exist_ok=True)
    run(zig / "zig", "clang", "-c", source, "-o", unlinked, *COMPILER_FLAGS, *headers, cwd=scratch)
    run(zig / "zig", "wasm-ld", unlinked, "-o", linked, *LINKER_FLAGS, cwd=scratch)
