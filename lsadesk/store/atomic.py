"""Writing files so that a crash leaves the old or the new, and noticing when one has since been damaged."""

import json
import os
import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from xxhash import xxh3_64

_SEAL = "seal.json"
_PAUSES = (0.01, 0.03, 0.1, 0.3, 1.0)

Seal = dict[str, tuple[int, int, str]]


def replace_file(draft: Path, path: Path) -> None:
    """Windows refuses while a reader or a virus scanner has either file open, which is seldom for long."""
    for pause in _PAUSES:
        with suppress(PermissionError):
            draft.replace(path)
            return
        time.sleep(pause)
    draft.replace(path)


def write_json(path: Path, value: object) -> None:
    draft = path.with_name(f"{path.name}.{os.urandom(4).hex()}.draft")
    try:
        with draft.open("w", encoding="ascii") as out:
            json.dump(value, out)
            out.flush()
            os.fsync(out.fileno())
        replace_file(draft, path)
    finally:
        draft.unlink(missing_ok=True)


def change_token(path: Path) -> tuple[int, int] | None:
    """Differs each time the file is replaced."""
    try:
        status = path.stat()
    except FileNotFoundError:
        return None
    return status.st_ino, status.st_mtime_ns


def _digest(path: Path) -> str:
    digest = xxh3_64()
    with path.open("rb") as source:
        while piece := source.read(1 << 20):
            digest.update(piece)
    return digest.hexdigest()


def _read_seal(directory: Path) -> Seal:
    try:
        return {name: (size, when, digest) for name, (size, when, digest) in _load(directory / _SEAL).items()}
    except (OSError, ValueError, TypeError, AttributeError):
        return {}


def _load(path: Path) -> Seal:
    seal: Seal = json.loads(path.read_bytes())
    return seal


def seal(directory: Path, files: Iterable[Path]) -> None:
    """Record the size, time and hash of files that are never written again."""
    before, entries = _read_seal(directory), {}
    for path in files:
        status = path.stat()
        entries[path.name] = before.get(path.name) or (status.st_size, status.st_mtime_ns, _digest(path))
    write_json(directory / _SEAL, entries)


def is_intact(directory: Path) -> bool:
    """Whether the sealed files that are still there are unchanged. Only a file whose time differs is read."""
    for name, (size, when, digest) in _read_seal(directory).items():
        try:
            status = (directory / name).stat()
            if status.st_size != size or (status.st_mtime_ns != when and _digest(directory / name) != digest):
                return False
        except FileNotFoundError:
            continue
    return True
