"""The saved bridge between a library's two languages, brought up to date like the space that it is saved with."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from lsadesk.space.arrays import Floats
from lsadesk.space.model import Space
from lsadesk.space.weighting import Weighting
from lsadesk.store.catalog import Catalog
from lsadesk.store.concepts import LEVELS, ConceptIndex, quantised
from lsadesk.text.counts import locate

CLEAR_LEAN = 0.2


class Bridge:
    """A *side* is 1 for the first language, -1 for the second, and 0 for neither. A term's *lean* runs between."""

    def __init__(self, concepts: ConceptIndex, catalog: Catalog) -> None:
        arrays = concepts.saved.arrays
        self.keys: NDArray[np.uint64] = arrays["bridge_keys"]
        self.leans: Floats = arrays["bridge_leans"]
        values, weighting = arrays["bridge_values"], Weighting("log-entropy", arrays["bridge_weights"])
        self.space = Space(weighting, arrays["bridge_basis"], values, np.ones_like(values))
        recent = [catalog.terms(text).counts for text in concepts.texts[concepts.built :].tolist()]
        folded = [quantised(self.fold(each.keys, each.totals)) for each in recent]
        self._vectors = np.vstack([arrays["bridge_vectors"], *folded]) if recent else arrays["bridge_vectors"]
        sides = np.array([self.side(each.keys, each.totals) for each in recent], np.int8)
        self.sides: NDArray[np.int8] = np.concatenate([arrays["bridge_sides"], sides])

    def fold(self, keys: NDArray[np.uint64], counts: NDArray[np.number]) -> Floats:
        known, columns = locate(self.keys, keys)
        return self.space.fold_one(columns, counts[known])

    def side(self, keys: NDArray[np.uint64], counts: NDArray[np.number], least: float = CLEAR_LEAN) -> int:
        known, columns = locate(self.keys, keys)
        weights = counts[known].astype(np.float32)
        lean = weights @ self.leans[columns] / max(weights.sum(), 1e-9)
        return int(np.sign(lean)) if abs(lean) > least else 0

    def cosines(self, vector: Floats) -> Floats:
        scaled, blocks = vector / np.float32(LEVELS), range(0, len(self._vectors), 2048)
        return np.concatenate([self._vectors[start : start + 2048].astype(np.float32) @ scaled for start in blocks])

    @cached_property
    def term_vectors(self) -> Floats:
        return self.space.term_vectors()
