"""Reading pictures with Tesseract, on this machine."""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator

from lsadesk.errors import UnreadableError
from lsadesk.formats.cleaning import paged
from lsadesk.formats.document import Document
from lsadesk.formats.hyphens import joined_hyphens
from lsadesk.formats.source import Source, extension

HOW_TO_INSTALL = (
    "To read scans, install Tesseract with the languages you need, then start LSA Desk again. "
    "Debian or Ubuntu: sudo apt install tesseract-ocr (for German add tesseract-ocr-deu, and so on). "
    "macOS: brew install tesseract tesseract-lang. Windows: winget install UB-Mannheim.TesseractOCR."
)
_SECONDS_FOR_A_PICTURE = 600
_UNEVEN_LIGHT = ("-c", "thresholding_method=2")
"""Tells ink from paper place by place, so that a shadow hides no words; but it misses all faint or white writing."""
_JPEG = b"\xff\xd8"
_WORD = re.compile(r"[^\W\d_]{4,}")
# Installers on Windows and macOS leave it off the PATH that a desktop application gets.
_USUAL_FOLDERS = (r"C:\Program Files\Tesseract-OCR",) if os.name == "nt" else ("/opt/homebrew/bin", "/usr/local/bin")
_BUNDLED = os.path.join(sys._MEIPASS, "tesseract", "bin") if hasattr(sys, "_MEIPASS") else None
"""A bundle's own Tesseract knows only English, so one that the user has installed comes first."""


def installed_languages() -> tuple[str, ...]:
    """Tesseract's codes for the languages it can read here; empty when it is missing."""
    try:
        listing = _tesseract(["--list-langs"], b"")
    except UnreadableError:
        return ()
    return tuple(code for code in map(str.strip, listing.splitlines()[1:]) if code not in ("", "osd", "equ"))


def recognise(picture: bytes, languages: tuple[str, ...], dots_per_inch: int = 0) -> str:
    """The text in a picture file's bytes, with a form feed between pages."""
    resolution = ["--dpi", str(dots_per_inch)] if dots_per_inch else []
    # Mode 1 also turns a page that was scanned on its side; without its data it falls back to the default.
    arguments = ["stdin", "stdout", "-l", "+".join(languages), "--psm", "1", *resolution]
    text = _tesseract(arguments, picture)
    if picture.startswith(_JPEG):  # It may be from a camera.
        other = _tesseract([*arguments, *_UNEVEN_LIGHT], picture)
        text = other if len(_WORD.findall(other)) > 1.1 * len(_WORD.findall(text)) + 1 else text
    return text.replace("\r\n", "\n").strip()


def read_picture(source: Source) -> Iterator[Document]:
    kind = extension(source.name) or "picture"
    if not (source.options.ocr_languages and source.options.ocr_pictures):
        yield Document("", kind, needs_ocr=True)
        return
    seen, in_doubt = joined_hyphens(recognise(source.data, source.options.ocr_languages).split("\f"))
    text, pages = paged(seen)
    yield Document(text, kind, pages=pages if len(pages) > 1 else (), margins=" ".join(in_doubt))


def _tesseract(arguments: list[str], given: bytes) -> str:
    folders = [os.environ.get("LSADESK_TESSERACT"), os.environ.get("PATH"), *_USUAL_FOLDERS, _BUNDLED]
    program = shutil.which("tesseract", path=os.pathsep.join(filter(None, folders)))
    if program is None:
        raise UnreadableError(f"no text: needs OCR. {HOW_TO_INSTALL}")
    environment = os.environ | {"OMP_THREAD_LIMIT": "1"}
    if os.path.dirname(program) == _BUNDLED:
        environment["TESSDATA_PREFIX"] = os.path.join(os.path.dirname(_BUNDLED), "share", "tessdata")
    try:
        finished = subprocess.run(
            [program, *arguments],
            input=given,
            capture_output=True,
            env=environment,
            timeout=_SECONDS_FOR_A_PICTURE,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise UnreadableError(f"OCR failed ({error})") from error
    if finished.returncode:
        raise UnreadableError(f"OCR failed ({' '.join(finished.stderr.decode(errors='replace').split())[:200]})")
    return finished.stdout.decode(errors="replace")
