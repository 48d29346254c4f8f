"""The puzzle of a first visit, with its scene, so that the page can show it before Python is up.

`python -m tests.starter` writes the file again.
"""

import json

from skycage.web.views import view
from tests.samples import CALCUDOKU, ROOT

PATH = ROOT / "src/skycage/web/static/starter.json"


def starter_text():
    return json.dumps(view(CALCUDOKU), separators=(",", ":")) + "\n"


if __name__ == "__main__":
    PATH.write_text(starter_text(), encoding="utf-8")
