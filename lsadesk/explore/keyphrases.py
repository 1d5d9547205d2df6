"""The phrases that say what a document is about."""

import math
from collections import Counter, defaultdict

import numpy as np

from lsadesk.search.intent import rarities
from lsadesk.store.catalog import Catalog
from lsadesk.store.entries import Entry
from lsadesk.store.snapshot import Snapshot
from lsadesk.text.phrases import Phrase, phrases, stems, written

_MOST_READ = 40_000
_PIECES = 10
_LENGTH_WORTH = (0, 0.35, 1.0, 1.0, 0.7, 0.3)
"""By number of words. A lone word is seldom a subject, and a long run is seldom one phrase."""
_EARLY_BONUS, _EARLY_PHRASES = 0.6, 15
_NAME_BONUS = 1.3


def spread_text(catalog: Catalog, text: int, most: int) -> str:
    """The text, or pieces from all through it that come to `most` characters."""
    length = catalog.characters(text)
    if length <= most:
        return catalog.text(text)
    starts = range(0, length - length % _PIECES, length // _PIECES)
    pieces = [catalog.text(text, start, start + most // _PIECES) for start in starts]
    # The words at a cut may be broken.
    return "\n\n".join(
        (piece.partition(" ")[2] if place else piece).rpartition(" ")[0] or piece for place, piece in enumerate(pieces)
    )


def keyphrases_of(snapshot: Snapshot, entry: Entry, limit: int) -> list[str]:
    """Phrases rank by how often and early they come, and by how frequent here and rare elsewhere their words are."""
    uses: dict[str, list[Phrase]] = defaultdict(list)
    for phrase in phrases(spread_text(snapshot.catalog, entry.text, _MOST_READ), entry.language):
        if len(phrase) < len(_LENGTH_WORTH):
            uses[stems(phrase)].append(phrase)
    counts = Counter(key for own in uses.values() for phrase in own for token in phrase for key in token.keys)
    keys = np.fromiter(counts, np.uint64)
    rarity = rarities(snapshot.concepts, keys) if snapshot.saved_space else np.ones(len(keys))
    worth = {key: (1 + math.log(counts[key])) * rare for key, rare in zip(counts, rarity.tolist(), strict=True)}
    scores = {}
    for place, (name, own) in enumerate(uses.items()):
        words = [worth[key] for token in own[0] for key in token.keys]
        score = math.sqrt(sum(words) / len(words)) * _LENGTH_WORTH[len(own[0])] * (1 + math.log(len(own)))
        is_name = all(not token.written.islower() for phrase in own for token in phrase) and place > 0
        scores[name] = score * (1 + _EARLY_BONUS * math.exp(-place / _EARLY_PHRASES)) * (_NAME_BONUS if is_name else 1)
    return [_spelling(uses[name]) for name in sorted(scores, key=scores.__getitem__, reverse=True)[:limit]]


def _spelling(uses: list[Phrase]) -> str:
    forms = Counter(map(written, uses))
    return max(forms, key=lambda form: (form.islower(), forms[form]))
