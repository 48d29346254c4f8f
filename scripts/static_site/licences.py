"""One text file with the licences of all that the site ships."""

import json
import re

from static_site import pdf_js, tools
from static_site.packs import EXTRAS

# Pyodide's npm package has no licence files, and nor has Cython's wheel. These are their compiled
# parts: each with the SPDX name of its licence, and the holders that its copyright notice names, if
# it has one.
RUNTIME = (
    ("Pyodide", "MPL-2.0", "Pyodide contributors and Mozilla"),
    ("Hiwire", "MPL-2.0", ""),
    (
        "CPython",
        "Python-2.0.1",
        "Python Software Foundation, BeOpen.com, Corporation for National Research Initiatives and "
        "Stichting Mathematisch Centrum, Amsterdam",
    ),
    ("Emscripten", "MIT", "Emscripten authors"),
    ("musl", "MIT", "Rich Felker, et al."),
    ("LLVM's runtime libraries", "Apache-2.0", ""),
    ("Cython's support code", "Apache-2.0", ""),
    ("HACL*", "MIT", "INRIA, CMU and Microsoft Corporation, and HACL* Contributors"),
    ("Expat", "MIT", "Thai Open Source Software Center Ltd, Clark Cooper and Expat maintainers"),
    ("libffi", "MIT", "Anthony Green, Red Hat, Inc. and others"),
    ("mimalloc", "MIT", "Microsoft Corporation, Daan Leijen"),
    ("mpdecimal", "BSD-2-Clause", "Stefan Krah"),
    ("zlib", "Zlib", "Jean-loup Gailly and Mark Adler"),
    ("bzip2", "bzip2-1.0.6", "Julian R Seward"),
    ("Zstandard", "BSD-3-Clause", "Meta Platforms, Inc. and affiliates"),
)
RUNTIME_NOTES = """\
Pyodide {version} is unchanged. Its source is at https://github.com/pyodide/pyodide, and Hiwire's at
https://github.com/pyodide/hiwire. SQLite is in the public domain. So is liblzma, or it is under the
0BSD licence, by its version. CPython includes smaller works of others, whose notices are at
https://docs.python.org/3/license.html. python-sat includes SAT solvers by others, such as MiniSat,
Glucose and CaDiCaL, whose notices are with its source, at https://github.com/pysathq/pysat.

The texts of the following licences come after this list.
"""
FONT_LICENCE = tools.ROOT / "src/skycage/render/typeface/OFL.txt"
_LICENCE_FILE = re.compile(r"(?i).*\.dist-info/(.*/)?[^/]*(licen[sc]e|copying)[^/]*")


def licences() -> bytes:
    notes = RUNTIME_NOTES.format(version=tools.NPM_PINS["pyodide"])
    parts = "\n".join(
        f"{name}: {licence}" + f", copyright {holders}" * bool(holders)
        for name, licence, holders in RUNTIME
    )
    sections = {
        "skycage": (tools.ROOT / "LICENSE").read_text(encoding="utf-8"),
        "The font Source Sans Pro": FONT_LICENCE.read_text(encoding="utf-8"),
        "The Python runtime": f"{notes}\n{parts}",
    }
    for name in dict.fromkeys(licence for _, licence, _ in RUNTIME):
        record = tools.npm_package("spdx-license-list") / "licenses" / f"{name}.json"
        sections[name] = json.loads(record.read_bytes())["licenseText"]
    for wheel in (wheel for extra in EXTRAS.values() for wheel in extra.wheels):
        for path, content in tools.files_in(tools.browser_package(wheel)).items():
            if _LICENCE_FILE.fullmatch(path):
                sections[f"{tools.pinned(wheel)}: {path}"] = content.decode(errors="replace")
    sections |= pdf_js.licences()
    texts = (f"{title}\n{'=' * len(title)}\n\n{text.strip()}\n" for title, text in sections.items())
    return "\n\n".join(texts).encode("utf-8-sig")  # the mark tells a browser the encoding
