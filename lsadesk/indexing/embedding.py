"""Filling in the optional model's vectors, behind the finished space."""

import time
from collections.abc import Callable
from contextlib import closing

import numpy as np

from lsadesk.indexing.progress import Monitor, Stage
from lsadesk.machine import usable_cores
from lsadesk.search.encoder import Encoder
from lsadesk.space.arrays import unit_rows
from lsadesk.store.catalog import Catalog
from lsadesk.store.census import concept_texts
from lsadesk.store.concepts import quantised
from lsadesk.store.embeddings import Embeddings, announce_embeddings
from lsadesk.store.home import Home
from lsadesk.store.model_files import ModelFiles

_MOST_PASSAGES = 12
"""A longer text is known by this many, evenly spaced."""
_TEXTS_AT_ONCE = 32
_ANNOUNCE_EVERY = 30


def _pieces(catalog: Catalog, text: int) -> list[str]:
    bounds = catalog.terms(text).counts.bounds.tolist()
    if len(bounds) <= 3:  # The model reads about this much at once.
        return [catalog.text(text)]
    chosen = np.unique(np.linspace(0, len(bounds) - 2, _MOST_PASSAGES).astype(int))
    return [catalog.text(text, bounds[passage], bounds[passage + 1]) for passage in chosen]


def embed_texts(home: Home, catalog: Catalog, files: ModelFiles, monitor: Monitor, until: Callable[[], bool]) -> None:
    """Stops early once `until` is true; the next call goes on from there."""
    with closing(Embeddings(home.embeddings, catalog.identity + files.identity)) as embeddings:
        wanted, done = set(concept_texts(catalog)), embeddings.texts()
        embeddings.remove(done - wanted)
        if not (waiting := sorted(wanted - done)):
            return
        encoder, announced = Encoder(files, usable_cores()), time.monotonic()
        try:
            for start in range(0, len(waiting), _TEXTS_AT_ONCE):
                monitor.report(Stage.MODEL, len(wanted) - len(waiting) + start, len(wanted))
                texts = waiting[start : start + _TEXTS_AT_ONCE]
                pieces = [_pieces(catalog, text) for text in texts]
                vectors = encoder.encode([piece for own in pieces for piece in own])
                sums = np.add.reduceat(vectors, np.cumsum([0, *map(len, pieces)])[:-1])
                embeddings.add(texts, quantised(unit_rows(sums)))
                if until():
                    break
                if time.monotonic() - announced > _ANNOUNCE_EVERY:
                    announce_embeddings(home.embeddings)
                    announced = time.monotonic()
        finally:
            announce_embeddings(home.embeddings)
