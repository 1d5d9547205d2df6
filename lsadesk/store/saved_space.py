"""A space on disk: a directory of arrays, written once, published by one rename, and memory-mapped."""

import json
import os
import shutil
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lsadesk.errors import DamagedError
from lsadesk.space.arrays import Floats
from lsadesk.space.model import Space
from lsadesk.space.weighting import Weighting
from lsadesk.store.atomic import change_token, is_intact, seal, write_json

_POINTER = "current.json"
_FACTS = "facts.json"


def space_token(spaces: Path) -> object:
    """Changes each time a space is published."""
    return change_token(spaces / _POINTER)


class SavedSpace:
    """Named arrays and JSON facts. All are mapped at once, so they outlive the directory's removal."""

    def __init__(self, directory: Path) -> None:
        self.directory = directory
        try:
            self.facts: dict[str, Any] = json.loads((directory / _FACTS).read_bytes())
            if not is_intact(directory):
                raise ValueError("a sealed file has changed")
            self.arrays: dict[str, NDArray[Any]] = {
                name: np.asarray(np.load(directory / f"{name}.npy", mmap_mode="r")) for name in self.facts["arrays"]
            }
        except (OSError, ValueError, KeyError, EOFError, TypeError) as error:
            raise DamagedError("The library's concepts are damaged. Update the library to repair them.") from error

    @cached_property
    def space(self) -> Space:
        weighting = Weighting(self.facts["settings"]["weighting"], self.arrays["term_weights"])
        return Space(weighting, *(self.arrays[name] for name in ("basis", "singular_values", "dimension_weights")))

    @cached_property
    def float_vectors(self) -> Floats:
        return self.arrays["vectors"].astype(np.float32)

    @cached_property
    def spellings(self) -> list[str]:
        return self.arrays["spellings"].tobytes().decode().split()

    @cached_property
    def term_vectors(self) -> Floats:
        return self.space.term_vectors()


def published_space(spaces: Path, catalog_identity: str) -> SavedSpace | None:
    """The current space, or None if there is none that is whole and belongs to this catalog."""
    while token := space_token(spaces):
        try:
            saved = SavedSpace(spaces / json.loads((spaces / _POINTER).read_bytes())["name"])
            return saved if saved.facts.get("catalog") == catalog_identity else None
        except (DamagedError, OSError, ValueError, KeyError, TypeError):
            if token == space_token(spaces):  # Otherwise a newer one took its place just now.
                break
    return None


class SpaceDraft:
    """A space being written. Nothing reads it until it is published."""

    def __init__(self, spaces: Path) -> None:
        self.directory = spaces / f"space-{os.urandom(6).hex()}"
        self.directory.mkdir(parents=True)
        self.facts: dict[str, Any] = {"arrays": []}

    def save(self, **arrays: NDArray[Any]) -> None:
        for name, array in arrays.items():
            with (self.directory / f"{name}.npy").open("wb") as out:
                np.save(out, array, allow_pickle=False)
                out.flush()
                os.fsync(out.fileno())
            self.facts["arrays"].append(name)

    def opened(self) -> SavedSpace:
        """What has been saved so far, for the stages that build on it."""
        write_json(self.directory / _FACTS, self.facts)
        return SavedSpace(self.directory)

    def publish(self) -> None:
        write_json(self.directory / _FACTS, self.facts)
        seal(self.directory, list(self.directory.iterdir()))
        write_json(self.directory.parent / _POINTER, {"name": self.directory.name})
        remove_spaces(self.directory.parent, but=self.directory)

    def discard(self) -> None:
        shutil.rmtree(self.directory, ignore_errors=True)


def remove_spaces(spaces: Path, but: Path | None = None) -> None:
    """Windows will not remove a file that a reader has mapped; such a space goes at a later call."""
    if but is None:
        (spaces / _POINTER).unlink(missing_ok=True)
    for directory in spaces.glob("space-*"):
        if directory != but:
            shutil.rmtree(directory, ignore_errors=True)
