"""The words that are printed, from one file for each language."""

import codecs
import logging
import os
import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from skycage.errors import PuzzleError
from skycage.text.safe import printable, short_repr

FOLDER = Path(__file__).with_name("languages")
_PLACEHOLDER = re.compile(r"\{(\w+)\}")


class Wording:
    """A language's phrases, by keys such as `page.answers`."""

    def __init__(self, phrases: Mapping[str, str]) -> None:
        self.phrases = phrases

    def __call__(self, key: str, **values: object) -> str:
        return _PLACEHOLDER.sub(lambda found: str(values[found[1]]), self.phrases[key])


def shipped_languages() -> list[str]:
    return sorted(path.stem for path in FOLDER.glob("*.toml"))


def wording_for(lang: str | os.PathLike[str]) -> Wording:
    """The wording for a code such as `es` or `es-MX`, or from a user's own file."""
    name = str(lang)
    code = re.fullmatch(r"([a-z]{2})([-_][a-z]{2})?", name.lower())
    if code and code[1] in shipped_languages():
        return shipped_wording(code[1])
    if not os.path.isfile(name):
        raise PuzzleError(
            f"there is no language or file {printable(name)}; use one of "
            f"{', '.join(shipped_languages())}, or a translated copy of {FOLDER / 'en.toml'}"
        )
    return _own_wording(name)


@cache
def shipped_wording(code: str = "en") -> Wording:
    return Wording(_phrases_in(str(FOLDER / f"{code}.toml")))


def _own_wording(name: str) -> Wording:
    """A user's file, checked against the English one, which fills its gaps."""
    english, phrases = shipped_wording().phrases, _phrases_in(name)
    for key, phrase in phrases.items():
        if key not in english:
            raise PuzzleError(
                f"{printable(name)}: there is no phrase {short_repr(key)}; "
                f"{FOLDER / 'en.toml'} has them all"
            )
        wanted = set(_PLACEHOLDER.findall(english[key]))
        if set(_PLACEHOLDER.findall(phrase)) != wanted:
            braces = " and ".join(f"{{{each}}}" for each in sorted(wanted)) or "nothing"
            raise PuzzleError(f"{printable(name)}: {key} has to have {braces} in braces")
    missing = [key for key in english if key not in phrases]
    if missing and phrases.get("code", "en") != "en":
        listed = ", ".join(missing[:5]) + f" and {len(missing) - 5} more" * (len(missing) > 5)
        logging.getLogger("skycage").warning(
            "%s lacks %s, so English is used there", printable(name), listed
        )
    return Wording({**english, **phrases})


def _phrases_in(name: str) -> dict[str, str]:
    import tomllib

    try:
        content = Path(name).read_bytes()
        is_utf16 = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        tables = tomllib.loads(content.decode("utf-16" if is_utf16 else "utf-8-sig"))
    except OSError as error:
        raise PuzzleError(f"cannot read {printable(name)}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise PuzzleError(f"{printable(name)} has to be saved as UTF-8 text") from None
    except tomllib.TOMLDecodeError as error:
        raise PuzzleError(f"{printable(name)} is not valid TOML: {error}") from None
    phrases: dict[str, str] = {}
    for heading, table in tables.items():
        if isinstance(table, dict):
            phrases |= {f"{heading}.{key}": phrase for key, phrase in table.items()}
        else:
            phrases[heading] = table
    for key, phrase in phrases.items():
        if not isinstance(phrase, str):
            raise PuzzleError(f"{printable(name)}: {printable(key)} has to be text in quotes")
    return phrases
