"""Search a folder by keyword and by concept."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from lsadesk.library import Library

__all__ = ["Library"]


def __getattr__(name: str) -> object:
    # Worker processes import this package too, and start sooner without the rest of the engine.
    if name == "Library":
        from lsadesk.library import Library

        return Library
    raise AttributeError(name)
