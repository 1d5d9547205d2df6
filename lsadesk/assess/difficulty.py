"""How hard a text is to read, from signs that hold in any language and need no word list."""

from typing import TypeVar

import numpy as np

from lsadesk.assess.prose import Prose

Item = TypeVar("Item")

_WINDOW = 50
# Sentence length (as a logarithm), the length of the different words, and their variety, in plain news writing.
_USUAL = np.array([3.0, 5.5, 0.85])
_STEP = np.array([0.18, 0.33, 0.08])
_MIDDLE = 5
_LONGEST_SENTENCE = 60
"""Anything longer is a list or a table, and not a hard sentence."""
_VOCABULARY_WINDOW = 400


def difficulty(prose: Prose) -> float:
    """About 5 for a newspaper; a step of 1 is noticeable. Levels compare within one language."""
    words = [word for sentence in prose.words for word in sentence]
    terms = [word.key for word in words if word.key]
    if not terms:
        return 0.0
    sentence = np.log(np.mean([min(len(sentence), _LONGEST_SENTENCE) for sentence in prose.words]))
    # Measured in windows, or a long text would seem harder for its length alone.
    vocabularies = _windows([word.folded for word in words], _VOCABULARY_WINDOW)
    length = np.mean([np.mean([min(len(form), 16) for form in set(window)]) for window in vocabularies])
    variety = np.mean([len(set(window)) / len(window) for window in _windows(terms, _WINDOW)])
    return max(float(_MIDDLE + np.mean((np.array([sentence, length, variety]) - _USUAL) / _STEP)), 0.0)


def _windows(items: list[Item], size: int) -> list[list[Item]]:
    return [items[start : start + size] for start in range(0, max(len(items) - size, 0) + 1, size // 5)]
