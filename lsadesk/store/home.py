"""Where a library's data lives: one private directory for each folder."""

import json
import os
import re
import shutil
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from xxhash import xxh3_64_hexdigest

from lsadesk.errors import LsaDeskError, UsageError
from lsadesk.store.atomic import write_json

FORMAT = 1
_LABEL = "library.json"


def data_home() -> Path:
    if chosen := os.environ.get("LSADESK_HOME"):
        return Path(chosen).expanduser().resolve()
    from platformdirs import user_data_path

    return user_data_path("lsadesk", appauthor=False).resolve()


def private_directory(path: Path) -> Path:
    path.mkdir(mode=0o700, parents=True, exist_ok=True)
    return path


@dataclass(frozen=True)
class Home:
    """The user's `folder`, and the `directory` that holds everything we keep about it."""

    folder: Path
    directory: Path

    @property
    def catalog(self) -> Path:
        return self.directory / "catalog.db"

    @property
    def keyword(self) -> Path:
        return self.directory / "keyword"

    @property
    def spaces(self) -> Path:
        return self.directory / "spaces"

    @property
    def embeddings(self) -> Path:
        return self.directory / "embeddings.db"

    @property
    def notes(self) -> Path:
        return self.directory / "notes" / "notes.db"

    def export_target(self, path: str | os.PathLike[str]) -> Path:
        """The path, unless writing there would replace a file of the user's folder."""
        if (place := Path(path).resolve()).exists() and place.is_relative_to(self.folder):
            raise UsageError(f"{path} is in the library's folder, where no file is replaced. Choose another name.")
        return Path(path)

    def disk_size(self) -> int:
        size = 0
        for parent, _, names in os.walk(self.directory):
            for name in names:
                with suppress(FileNotFoundError):  # A running update removes files.
                    size += os.stat(os.path.join(parent, name)).st_size
        return size

    def relocated(self, folder: Path) -> "Home":
        """Point the library at the place its folder has moved to."""
        folder = _existing_folder(folder)
        if any(home.folder == folder and home.directory != self.directory for home in known_homes()):
            raise UsageError(f"{folder} is already a library. Forget that one first.")
        return Home(folder, self.directory).labelled()

    def labelled(self) -> "Home":
        write_json(self.directory / _LABEL, {"format": FORMAT, "folder": str(self.folder)})
        return self

    def erase_derived(self) -> None:
        """Remove all that can be made again from the user's files."""
        for database in (self.catalog, self.embeddings):
            for path in self.directory.glob(f"{database.name}*"):
                try:
                    path.unlink()
                except PermissionError as error:  # Windows will not remove a file that is open.
                    raise LsaDeskError(
                        f"Cannot remove {path}. Close LSA Desk's other windows, and try again."
                    ) from error
        for directory in (self.keyword, self.spaces):
            shutil.rmtree(directory, ignore_errors=True)

    def erase(self) -> None:
        shutil.rmtree(self.directory)


def _read_label(directory: Path) -> tuple[int, Path] | None:
    try:
        label = json.loads((directory / _LABEL).read_bytes())
        return int(label["format"]), Path(label["folder"])
    except (OSError, ValueError, KeyError, TypeError):
        return None


def _labels() -> dict[Path, tuple[int, Path]]:
    directories = sorted((data_home() / "libraries").glob("*"))
    return {directory: label for directory in directories if (label := _read_label(directory))}


def known_homes() -> list[Home]:
    return [Home(folder, directory) for directory, (_, folder) in _labels().items()]


def _existing_folder(folder: Path) -> Path:
    folder = folder.expanduser().resolve()
    if not folder.is_dir():
        raise UsageError(f"{folder} is not a folder." if folder.exists() else f"There is no folder {folder}.")
    return folder


def home_for(folder: Path) -> Home:
    """The folder's home, made if it is new. A known folder need not be there: its drive may be unplugged."""
    folder, labels = folder.expanduser().resolve(), _labels()
    for directory, (version, known) in labels.items():
        if known == folder or _same_folder(known, folder):
            if version > FORMAT:
                raise LsaDeskError(f"The index of {folder} was written by a newer LSA Desk. Upgrade to open it.")
            return Home(known, directory)
    _existing_folder(folder)
    name = f"{re.sub(r'[^A-Za-z0-9]+', '-', folder.name)[:24]}-{xxh3_64_hexdigest(os.fsencode(folder))[:10]}"
    directory = private_directory(private_directory(data_home()) / "libraries") / name
    while directory in labels:  # Its library has moved elsewhere.
        directory = directory.with_name(directory.name + "+")
    return Home(folder, private_directory(directory)).labelled()


def _same_folder(known: Path, folder: Path) -> bool:
    """Whether the two differ only in letter case, on a drive that ignores it."""
    with suppress(OSError):
        return str(known).casefold() == str(folder).casefold() and known.samefile(folder)
    return False
