"""Which files belong in the library, by plain wildcards and without regard to letter case."""

import os
import re
import unicodedata
from collections.abc import Iterable, Sequence
from fnmatch import translate
from itertools import zip_longest
from pathlib import Path

from lsadesk.store.settings import DEFAULT_EXCLUDE, Settings

MAILDIR = {"cur", "new", "tmp"}


class _Wildcards:
    """One without a slash matches a name anywhere; one with a slash matches a path from the library's top."""

    def __init__(self, patterns: Iterable[str], folder: Path) -> None:
        cleaned = [_from_the_top(each, folder) for each in patterns]
        cleaned += [each.replace("[", "[[]") for each in cleaned if "[" in each]  # Names have brackets too.
        self.names = [each for each in cleaned if each and "/" not in each]
        self._name = self._any(self.names)
        self._path = self._any(each.removeprefix("./").lstrip("/") for each in cleaned if "/" in each)

    @staticmethod
    def _any(patterns: Iterable[str]) -> re.Pattern[str]:
        return re.compile("|".join(map(translate, patterns)) or "(?!)", re.IGNORECASE)

    def match(self, path: str, name: str) -> bool:
        if not path.isascii():
            path, name = unicodedata.normalize("NFC", path), unicodedata.normalize("NFC", name)
        return bool(self._name.match(name) or self._path.match(path))


class Rules:
    def __init__(self, settings: Settings, folder: Path) -> None:
        wanted = [*settings.include, *_as_endings(settings.include, r"\.?")]
        self._include = _Wildcards(wanted, folder) if any(map(str.strip, wanted)) else None
        self.excludes = _exclusions(settings.exclude, folder).match

    def includes(self, path: str) -> bool:
        """Whether a file that is not excluded is wanted, by its own name or by that of a folder above it."""
        return self._include is None or any(self._include.match(*step) for step in _steps(path))

    def reaches(self, path: str) -> bool:
        """Whether neither the path nor a folder above it is excluded. A Maildir's folders only look hidden."""
        steps = zip_longest(_steps(path), path.split("/")[1:])
        return not any(
            self.excludes(top, name.lstrip(".") if below in MAILDIR else name) for (top, name), below in steps
        )


def left_out_inside(settings: Settings, folder: Path) -> tuple[str, ...]:
    """The names that the user has added to `exclude`, for `ReadOptions`. Readers see to litter and keys themselves."""
    own = [each for each in settings.exclude if each not in DEFAULT_EXCLUDE]
    return tuple(map(translate, _exclusions(own, folder).names))


def _exclusions(patterns: Sequence[str], folder: Path) -> _Wildcards:
    return _Wildcards([*patterns, *_as_endings(patterns, r"\.")], folder)


def _as_endings(patterns: Iterable[str], dot: str) -> list[str]:
    """People write ".pdf" or "pdf" for a kind of file. Leaving out a folder called "doc" must not leave out Word."""
    return [
        f"*.{found[1]}" for each in patterns if (found := re.fullmatch(rf"{dot}((?:tar\.)?\w{{1,5}})", each.strip()))
    ]


def _from_the_top(pattern: str, folder: Path) -> str:
    """With forward slashes. A pasted full path loses its quotation marks and the library's own part."""
    pattern = pattern.strip().strip('"').replace("\\", "/")
    full = Path(os.path.expanduser(pattern) if pattern.startswith("~/") else pattern)
    for path in (full, Path(os.path.realpath(full))) if full.is_absolute() else ():
        if folder in path.parents:
            pattern = f"/{path.relative_to(folder).as_posix()}"
            break
    return unicodedata.normalize("NFC", pattern).rstrip("/")


def _steps(path: str) -> list[tuple[str, str]]:
    names = path.split("/")
    return [("/".join(names[: depth + 1]), name) for depth, name in enumerate(names)]
