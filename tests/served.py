"""`skycage serve` on a free port of the loopback address, for the tests of the page."""

import subprocess
import sys
from contextlib import contextmanager

# Made by version 1.0.0. Every later release has to open these: add to them, never change them.
LINK = (
    "#v1.eNpFy0EOQDAUhOG7zPptqFWvIhakxUuqlbYkiLtTUjaz-L_MgVX7wM5CFgRWkOg9q3"
    "YDIfCuIStCdDNkbRdj6BlBZUPoXIxuyiBeSmB0H3Ou6Lvd4nkYE4m_vnReys4tSQ"
)
SAVED_GAME = (
    '{"version":1,"puzzle":{"version":1,"size":3,"top":[3,null,null],"left":[3,null,null],'
    '"entries":[[1,null,null],[null,null,null],[null,null,null]],'
    '"marks":[[[],[2,3],[]],[[],[],[]],[[],[],[]]],"meta":{"title":"Kept"}},'
    '"mode":"play","checking":false,"pruning":false}'
)


@contextmanager
def served(setup=""):
    """The process, and the address of its page. `setup` is Python that it runs first."""
    program = f"{setup}\nfrom skycage.cli import main\nmain()"
    command = [sys.executable, "-c", program, "serve", "--port", "0", "--no-browser"]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, encoding="utf-8"
    ) as process:
        try:
            url = process.stdout.readline().strip()
            assert url.startswith("http://127.0.0.1:"), url or process.stderr.read()
            yield process, url
        finally:
            process.kill()
        assert "Traceback" not in process.stderr.read()
