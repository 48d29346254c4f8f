"""Choosing a language by its code, or reading and checking a user's own file."""

import logging
import os
import re
from pathlib import Path

from skycage.errors import PuzzleError
from skycage.text.decoding import as_text
from skycage.text.safe import printable, short_repr
from skycage.text.wording import (
    FOLDER,
    PLACEHOLDER,
    Wording,
    filled_with_english,
    flattened,
    shipped_wording,
)

ENGLISH = Path(FOLDER, "en.toml")
# The tables whose phrases go on paper. A file that lacks one of these gets a warning.
PRINTED = ("code", "page", "level", "kind", "grid", "cage", "tower", "note")
# Files that were written for version 1.1 have this, though nothing prints it.
RETIRED = "kind.other"


def shipped_languages() -> list[str]:
    return sorted(path.stem for path in Path(FOLDER).glob("*.toml"))


def wording_for(lang: str | os.PathLike[str]) -> Wording:
    """The wording for a code such as `es` or `es-MX`, or from a user's own file."""
    name = str(lang)
    code = re.fullmatch(r"([a-z]{2})([-_][a-z]{2})?", name.lower())
    if code and code[1] in shipped_languages():
        return shipped_wording(code[1])
    if not os.path.isfile(name):
        raise PuzzleError(
            f"there is no language or file {printable(name)}; use one of "
            f"{', '.join(shipped_languages())}, or a translated copy of {ENGLISH}"
        )
    return _own_wording(name)


def placeholders(phrase: str) -> set[str]:
    return {name.lower() for name, _, _ in re.findall(PLACEHOLDER, phrase)}


def is_printed(id: str) -> bool:
    return id.partition(".")[0] in PRINTED and ":" not in id


def _own_wording(name: str) -> Wording:
    """A user's file, checked against the English one, which fills its gaps."""
    english, phrases = shipped_wording().phrases, _phrases_in(name)
    phrases.pop(RETIRED, None)
    for key, phrase in phrases.items():
        id, _, form = key.partition(":")
        if id not in english:
            raise PuzzleError(
                f"{printable(name)}: there is no phrase {short_repr(key)}; {ENGLISH} has them all"
            )
        wanted, used = placeholders(english[id]), placeholders(phrase)
        if not (used <= wanted if form else used == wanted):
            braces = " and ".join(f"{{{each}}}" for each in sorted(wanted)) or "nothing"
            raise PuzzleError(f"{printable(name)}: {printable(key)} has to have {braces} in braces")
    missing = [id for id in english if id not in phrases and is_printed(id)]
    if missing and phrases.get("code", "en") != "en":
        listed = ", ".join(missing[:5]) + f" and {len(missing) - 5} more" * (len(missing) > 5)
        logging.getLogger("skycage").warning(
            "%s lacks %s, so English is used there", printable(name), listed
        )
    return filled_with_english(phrases)


def _phrases_in(name: str) -> dict[str, str]:
    import tomllib

    try:
        values = flattened(tomllib.loads(as_text(Path(name).read_bytes())))
    except OSError as error:
        raise PuzzleError(f"cannot read {printable(name)}: {error.strerror}") from None
    except ValueError as error:
        raise PuzzleError(f"{printable(name)} is not valid TOML: {error}") from None
    for key, phrase in values.items():
        if not isinstance(phrase, str):
            raise PuzzleError(f"{printable(name)}: {printable(key)} has to be text in quotes")
    return {key: str(phrase) for key, phrase in values.items()}
