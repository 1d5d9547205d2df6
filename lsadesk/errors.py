"""Failures whose message is written for the user."""


class LsaDeskError(Exception):
    """Something failed; the message says what, and what to do next."""


class UsageError(LsaDeskError):
    """The call itself is wrong: an unknown document, a bad table, a value out of range."""


class UnreadableError(LsaDeskError):
    """A file yields no text; the message is the reason listed beside it."""


class NotReadyError(LsaDeskError):
    """The library has no concepts to answer with yet."""


class BusyError(LsaDeskError):
    """Another process is updating the library."""


class CancelledError(LsaDeskError):
    """The user stopped an update. What was done so far is kept."""


class DamagedError(LsaDeskError):
    """A stored file is not as it was written. The next update makes it again."""


def explained(error: LsaDeskError | OSError) -> str:
    """One line for the user."""
    if isinstance(error, LsaDeskError):
        return str(error)
    return f"{error.filename}: {error.strerror}." if error.filename else f"{error.strerror or error}."
