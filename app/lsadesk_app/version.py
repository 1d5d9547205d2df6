"""The program's name and version, as both front ends show them."""


def named_version() -> str:
    from importlib.metadata import version  # Slow to import.

    return f"LSA Desk {version('lsadesk')}"
