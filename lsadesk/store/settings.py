"""A library's settings, each declared once with its default and its meaning."""

from dataclasses import asdict, dataclass, field, fields
from typing import Any, get_args

from lsadesk.errors import UsageError
from lsadesk.space.weighting import Scheme

SOLVERS = ("heavy-terms", "network")
MOST_DIMENSIONS = 1000
DEFAULT_MODEL = "all-MiniLM-L6-v2"

DEFAULT_EXCLUDE = (
    # Hidden files and folders, and what other programs leave beside documents.
    ".*", "~$*", "Thumbs.db", "desktop.ini", "__MACOSX", "$RECYCLE.BIN", "System Volume Information", "lost+found",
    # Other people's code.
    "node_modules", "bower_components", "site-packages", "venv", "__pycache__",
    # Private keys and password stores.
    "id_rsa*", "id_dsa*", "id_ecdsa*", "id_ed25519*", "*.pem", "*.ppk", "*.p12", "*.pfx", "*.jks", "*.keystore",
    "*.kdbx", "*.kdb", "*.psafe3", "*.1pif", "*.1pux", "*.opvault", "*.keychain", "*.keychain-db", "*.keyring",
    "logins.json", "key3.db", "key4.db", "Login Data",
)  # fmt: skip


def _setting(default: object, help: str, choices: tuple[str, ...] = ()) -> Any:
    return field(default=default, metadata={"help": help, "choices": choices})


@dataclass(frozen=True)
class Settings:
    include: tuple[str, ...] = _setting((), "Read only files that match one of these wildcards. Empty reads all.")
    exclude: tuple[str, ...] = _setting(DEFAULT_EXCLUDE, "Leave out files and folders that match these wildcards.")
    ocr: bool = _setting(True, "Read scanned pages with OCR, after everything else.")
    ocr_pictures: bool = _setting(False, "Look for text in photos and other pictures too. This is slow.")
    ocr_languages: tuple[str, ...] = _setting(("eng",), "The languages of scanned pages, as Tesseract names them.")
    weighting: str = _setting("log-entropy", "How word counts become weights.", get_args(Scheme))
    solver: str = _setting("heavy-terms", "How the concepts are computed.", SOLVERS)
    dimensions: int = _setting(0, f"How many concepts to keep, up to {MOST_DIMENSIONS}. 0 chooses from the text.")
    model: str = _setting("", f"Add general knowledge from {DEFAULT_MODEL}, or from the model in a folder.")

    def __post_init__(self) -> None:
        for setting in fields(self):
            value, choices = getattr(self, setting.name), setting.metadata["choices"]
            if isinstance(setting.default, tuple) and isinstance(value, list):
                object.__setattr__(self, setting.name, value := tuple(value))
            if type(value) is not type(setting.default) or (choices and value not in choices):
                wanted = f"one of {', '.join(choices)}" if choices else f"a value like {setting.default!r}"
                raise UsageError(f"{setting.name} must be {wanted}, not {value!r}.")
        if not 0 <= self.dimensions <= MOST_DIMENSIONS:
            raise UsageError(f"dimensions must be from 0 (automatic) to {MOST_DIMENSIONS}.")

    def changed(self, **changes: object) -> "Settings":
        if unknown := changes.keys() - asdict(self).keys():
            raise UsageError(f"There is no setting {min(unknown)}. The settings are {', '.join(asdict(self))}.")
        return Settings(**{**asdict(self), **changes})
