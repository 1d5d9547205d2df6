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
    capitals, votes = re.compile(rf"\b{words}"), Counter[str]()
    defined = re.compile(rf"\b(?i:{words})(?=\s\({acronym}\))|(?<={acronym} \()(?i:{words})(?=\))")
    for text in (text for text in texts if acronym in text):
        # Any words have some initials, so it takes two texts with the capitals, or one that gives them as the meaning.
        uses = [*dict.fromkeys(capitals.findall(text)), *2 * defined.findall(text)]
        votes.update(" ".join(use.split()) for use in uses if not use.isupper())
    for meaning in (meaning for meaning, count in votes.most_common(1) if count > 1):
        longer = f"{label[: found.start()]}{meaning} ({acronym}){label[found.end() :]}"
        if meaning.lower()[:_ALIKE] not in label.lower() and len(longer) <= longest:
            return longer if found.start() else longer[0].upper() + longer[1:]
    return label
