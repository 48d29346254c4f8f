"""Compile every module that has a .pxd file beside it; without a compiler they run as they are."""

import os
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

# Its .pxd maps it to processor instructions, so there is nothing to compile.
INTRINSICS = Path("src/skycage/kernel/bits.pxd")
# These modules get C's arithmetic and unchecked indexing. The other compiled ones keep Python's.
C_SEMANTICS = (
    "kernel/*",
    "solver/engine",
    "reasoning/scanning/*",
    "generator/jacobson_matthews",
)
CHECKED = os.environ.get("SKYCAGE_BOUNDS_CHECKS") == "1"
BUILD = "build/checked" if CHECKED else "build"


def extension(declarations: Path) -> Extension:
    name = ".".join(declarations.with_suffix("").parts[1:])
    flags = [] if os.name == "nt" else ["-O3", "-g0"]
    return Extension(name, [declarations.with_suffix(".py").as_posix()], extra_compile_args=flags)


def translated(paths: list[Path], **directives: object) -> list[Extension]:
    extensions: list[Extension] = cythonize(
        list(map(extension, paths)),
        build_dir=f"{BUILD}/cython",
        include_path=["src"],
        compiler_directives={"language_level": 3, "annotation_typing": False, **directives},
    )
    for compiled in extensions:
        compiled.optional = True  # cythonize does not carry this flag over
    return extensions


declarations = [path for path in sorted(Path("src").rglob("*.pxd")) if path != INTRINSICS]
low_level = sorted(
    {path for pattern in C_SEMANTICS for path in Path("src/skycage").glob(f"{pattern}.pxd")}
    - {INTRINSICS}
)
setup(
    ext_modules=translated([path for path in declarations if path not in low_level])
    + translated(
        low_level,
        infer_types=True,
        boundscheck=CHECKED,
        initializedcheck=CHECKED,
        wraparound=False,
        cdivision=True,
        cpow=True,
        auto_pickle=False,
    ),
    options={
        # Apart, or one kind of build would install the other's modules as up to date.
        "build": {"build_base": BUILD},
        "build_ext": {"parallel": os.cpu_count()},
    },
)
