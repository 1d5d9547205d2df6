"""Telling the files that the desktop would run, were it asked to open them."""

import os
from pathlib import Path

_ENDINGS = frozenset(
    [
        "appimage", "bash", "bat", "cmd", "com", "command", "cpl", "desktop", "exe", "hta", "jar", "jnlp", "js", "jse",
        "lnk", "msc", "msi", "pif", "pl", "ps1", "py", "pyc", "pyw", "pyz", "rb", "reg", "run", "scr", "sh", "terminal",
        "tool", "url", "vbe", "vbs", "wsf", "wsh", "zsh",
    ]
)  # fmt: skip
_OPENINGS = (b"#!", b"\x7fELF", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe")


def is_program(path: Path) -> bool:
    """Being executable is not enough, since every file on a memory stick is."""
    if path.suffix[1:].lower() in _ENDINGS:
        return True
    if os.name == "nt" or not os.access(path, os.X_OK):
        return False
    try:
        with path.open("rb") as file:
            return not path.suffix or file.read(4).startswith(_OPENINGS)
    except OSError:
        return True
