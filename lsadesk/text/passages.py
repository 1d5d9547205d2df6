"""Cutting a text into paragraph-sized passages."""

SHORTEST = 500
LONGEST = 1400
_BREAKS = ("\n\n", ".\n", ". ", "。", "\n", " ")


def passage_bounds(text: str) -> list[int]:
    """The offset at which each passage starts, then the text's length. An empty text has no passages."""
    bounds = [0]
    while len(text) - bounds[-1] > LONGEST:
        bounds.append(_next_break(text, bounds[-1]))
    return [*bounds, len(text)] if text else bounds


def _next_break(text: str, start: int) -> int:
    # Stopping short of the end keeps the last passage from being a scrap.
    limit = min(start + LONGEST, len(text) - SHORTEST // 2)
    for separator in _BREAKS:
        found = text.find(separator, start + SHORTEST, limit)
        if found >= 0:
            return found + len(separator)
    return limit
