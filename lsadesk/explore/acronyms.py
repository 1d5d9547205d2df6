"""Spelling out an acronym, as the texts that use it do."""

import re
from collections import Counter
from collections.abc import Iterable

_ACRONYM = re.compile(r"\b[A-Z]{3,5}\b(?!\))")
_ALIKE = 12
"""A label that has this many of a meaning's first letters says it already."""


def spelled_out(label: str, texts: Iterable[str], longest: int) -> str:
    """The label with "Trusted Platform Module (TPM)" for "TPM", if it then fits. Only its first acronym is tried."""
    if not (found := _ACRONYM.search(label)):
        return label
    acronym = found[0]
    words = "[ \n-]".join(rf"{letter}[^\W\d_]+" for letter in acronym)
    # Any three words have some initials, so they must have capitals or stand beside the acronym.
    pattern = re.compile(rf"\b(?:{words}|(?i:{words})(?=\s\({acronym}\))|(?<={acronym} \()(?i:{words})(?=\)))")
    uses = (use for text in texts if acronym in text for use in pattern.findall(text))
    for meaning, _ in Counter(" ".join(use.split()) for use in uses if not use.isupper()).most_common(1):
        longer = f"{label[: found.start()]}{meaning} ({acronym}){label[found.end() :]}"
        if meaning.lower()[:_ALIKE] not in label.lower() and len(longer) <= longest:
            return longer if found.start() else longer[0].upper() + longer[1:]
    return label
