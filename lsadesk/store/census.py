"""Single facts about many of the catalog's texts at once, without the cost of their entries."""

from collections import Counter
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from lsadesk.store.catalog import CONCEPT_TEXTS, Catalog
from lsadesk.store.database import AMONG, listed
from lsadesk.store.entries import NO_TEXT
from lsadesk.text.counts import KEY


def concept_texts(catalog: Catalog) -> list[int]:
    return catalog.database.column(f"SELECT id FROM texts WHERE {CONCEPT_TEXTS}")


def language_sizes(catalog: Catalog) -> Counter[str]:
    return Counter(dict(catalog.database.rows("SELECT language, count(*) FROM texts WHERE length > 0 GROUP BY 1")))


def texts_in_language(catalog: Catalog, language: str) -> list[int]:
    return catalog.database.column("SELECT id FROM texts WHERE language = ?", language)


def languages_of(catalog: Catalog, texts: list[int]) -> list[str]:
    """Empty for a text that has gone."""
    spoken = dict(catalog.database.rows(f"SELECT id, language FROM texts WHERE id IN {AMONG}", listed(texts)))
    return [spoken.get(text, "") for text in texts]


def folders_of(catalog: Catalog, texts: list[int]) -> list[bytes]:
    """The stored path of the folder that holds each text's first copy."""
    query = f"SELECT text, min(path) FROM documents JOIN files ON files.id = file WHERE text IN {AMONG} GROUP BY text"
    paths = dict(catalog.database.rows(query, listed(texts)))
    return [paths.get(text, b"").rpartition(b"/")[0] for text in texts]


def extra_copies(catalog: Catalog) -> list[tuple[int, int]]:
    """In order, each text with words that several documents have, and how many more than one."""
    query = """SELECT text, extra FROM (SELECT text, count(*) - 1 AS extra FROM documents GROUP BY text HAVING extra)
        JOIN texts ON texts.id = text WHERE length > 0 ORDER BY text"""
    return catalog.database.rows(query)


def all_keys(catalog: Catalog, at_once: int) -> Iterator[dict[int, NDArray[np.uint64]]]:
    """The terms of every text that has any, by text and in order."""
    query, after = "SELECT text, keys FROM counts WHERE text > ? AND length(keys) > 0 ORDER BY text LIMIT ?", NO_TEXT
    while rows := catalog.database.rows(query, after, at_once):
        yield {text: np.frombuffer(keys, KEY) for text, keys in rows}
        after = rows[-1][0]


def keys_of(catalog: Catalog, text: int) -> NDArray[np.uint64]:
    return np.frombuffer(catalog.database.value("SELECT keys FROM counts WHERE text = ?", text) or b"", KEY)
