"""Blending the optional language model into concept ranking, however few of the texts it has read so far."""

from contextlib import closing
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from lsadesk.search.encoder import Encoder, query_encoder
from lsadesk.search.plan import Plan
from lsadesk.space.arrays import Floats, top_places, unit_rows
from lsadesk.store.concepts import LEVELS, Rows
from lsadesk.store.embeddings import Embeddings
from lsadesk.store.model_files import model_files
from lsadesk.store.snapshot import Snapshot
from lsadesk.text.counts import locate

SHARE = 0.4
MOVED = 0.5
UNRELATED = 0.15
"""The model gives any two texts about this cosine."""
_NEARLY_ALL = 0.95


@dataclass(frozen=True, eq=False)
class Knowledge:
    encoder: Encoder
    vectors: Floats
    """One for each row of the space; zero for a text that the model has yet to read."""
    is_read: NDArray[np.bool_]
    is_complete: bool


def load_knowledge(snapshot: Snapshot) -> Knowledge | None:
    files = model_files(snapshot.notes.settings().model) if snapshot.home.embeddings.exists() else None
    if not files:
        return None
    with closing(Embeddings(snapshot.home.embeddings, snapshot.catalog.identity + files.identity)) as embeddings:
        if not (embedded := embeddings.load()):
            return None
    concepts = snapshot.concepts
    found, rows = locate(concepts.texts, embedded.texts)
    vectors = np.zeros((concepts.size, embedded.vectors.shape[1]), np.float32)
    vectors[rows] = embedded.vectors[found]
    vectors /= LEVELS
    is_read = np.bincount(rows, minlength=concepts.size) > 0
    return Knowledge(query_encoder(files), vectors, is_read, is_read[concepts.alive].mean() >= _NEARLY_ALL)


@dataclass(frozen=True, eq=False)
class Opinion:
    """The model's view of one query."""

    knowledge: Knowledge
    vector: Floats

    def moved_towards(self, rows: Rows, trust: Floats) -> "Opinion":
        centre = unit_rows(trust @ self.knowledge.vectors[rows])
        return Opinion(self.knowledge, unit_rows(self.vector + np.float32(MOVED) * centre))

    def blended(self, scores: Floats, allowed: Floats) -> Floats:
        """Texts that the model has read only trade places among themselves, so being read is no advantage."""
        is_read = self.knowledge.is_read
        cosines = np.maximum(self.knowledge.vectors @ self.vector - UNRELATED, 0) * allowed
        if not self.knowledge.is_complete:
            cosines *= scores > 0
        blend: Floats = (1 - SHARE) * scores + SHARE * cosines / max(cosines.max(), np.float32(0.1))
        waiting, known = np.flatnonzero(~is_read & (scores > 0)), top_places(scores * is_read, len(scores))[::-1]
        if len(waiting) and len(known):
            slots = np.sort(blend[is_read])[-len(known) :]
            above = slots[-1] + 1 - scores[known[-1]]
            blend[waiting] = np.interp(scores[waiting], [0, *scores[known], 1 + 1e-6], [0, *slots, above])
        return blend


def opinion_on(knowledge: Knowledge, plan: Plan, passages: tuple[str, ...], examples: Rows) -> Opinion | None:
    """The model finds a meaning in any string, so it is not asked about words that it and the library both lack."""
    words = [word for word in plan.words if word not in plan.unknown or knowledge.encoder.knows(word)]
    is_meaningful = plan.terms or any(word in plan.unknown for word in words)
    texts = [" ".join(words), *passages] if is_meaningful and words else list(passages)
    vector = unit_rows(knowledge.vectors[examples].sum(axis=0))
    if texts:
        vector = unit_rows(vector + unit_rows(knowledge.encoder.encode(texts).sum(axis=0)))
    return Opinion(knowledge, vector) if vector.any() else None
