"""Telling writing from logs, generated files and tables of numbers, which would own the space if let in."""

import re

from lsadesk.text.analysis import Analysis
from lsadesk.text.counts import KEY

_FEWEST_WORDS = 80
_MOST_FIGURES = 0.4
_GENERATED = re.compile(r"@generated|do not (?:edit|modify) this file|generated\b.{0,80}\bdo not (?:edit|modify)", re.S)
_DIGITS = re.compile(r"\d+")
_SAMPLE = 6000


def is_clutter(text: str, analysis: Analysis) -> bool:
    if analysis.size < _FEWEST_WORDS:
        return False
    if analysis.figures > _MOST_FIGURES * analysis.size or _GENERATED.search(text[:600].lower()):
        return True
    # By Heaps' law, writing of n words has several times sqrt(n) different ones; a template filled in has far fewer.
    if len(analysis.counts.keys) // KEY.itemsize < 0.7 * analysis.length**0.5:
        return analysis.figures > 0.1 * analysis.size
    return analysis.figures > 0.1 * analysis.size and _lines_start_alike(text)


def _lines_start_alike(text: str) -> bool:
    """Whether most lines start with the same pattern of several numbers, as a time stamp or an address."""
    lines = text[:_SAMPLE].splitlines()[:40]
    starts = [_DIGITS.sub("0", line[:32])[:10] for line in lines]
    stamped = [start for start in starts if start.count("0") >= 2]
    return len(lines) >= 8 and len(stamped) > 0.7 * len(lines) and len(set(stamped)) <= 0.3 * len(stamped)
