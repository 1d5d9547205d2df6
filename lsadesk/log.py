"""The log file. It never holds text from a document or a query, so it is safe to send with a bug report."""

import logging
import traceback
from contextlib import suppress
from pathlib import Path

from lsadesk.store.home import data_home, private_directory

_LARGEST = 1_000_000


def log_path() -> Path:
    return data_home() / "lsadesk.log"


def start_log() -> None:
    logger = logging.getLogger("lsadesk")
    if logger.handlers:
        return
    with suppress(OSError):  # A full disk must not stop a search.
        path = private_directory(data_home()) / log_path().name
        path.touch(0o600)
        if path.stat().st_size > _LARGEST:
            path.replace(path.with_suffix(".old.log"))
            path.touch(0o600)
        handler = logging.FileHandler(path, encoding="utf-8")
        handler.setFormatter(logging.Formatter("%(asctime)s %(process)d %(message)s"))
        logger.addHandler(handler)
        logger.setLevel(logging.INFO)


def failure_details(error: BaseException) -> str:
    """Where it happened and its type. The message is left out, since it may quote a document."""
    return f"{''.join(traceback.format_tb(error.__traceback__))}{type(error).__module__}.{type(error).__qualname__}"


def log_failure(error: BaseException) -> None:
    logging.getLogger("lsadesk").error("Unexpected failure\n%s", failure_details(error))
