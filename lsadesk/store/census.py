"""Single facts about many of the catalog's texts at once, without the cost of their entries."""

from collections import Counter
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from lsadesk.store.catalog import CONCEPT_TEXTS, Catalog
from lsadesk.store.database import AMONG, listed
from lsadesk.store.entries import NO_TEXT, loaded_path, stored_path
from lsadesk.text.counts import KEY

_DOCUMENTS = "documents JOIN files ON files.id = file"
_TITLE = "coalesce(nullif(title, ''), opening)"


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


def paths_and_titles(catalog: Catalog, texts: list[int]) -> list[tuple[str, str]]:
    """Of each text's first copy. Both are empty for a text that has gone."""
    query = f"SELECT text, min(path), {_TITLE} FROM {_DOCUMENTS} WHERE text IN {AMONG} GROUP BY text"
    found = {text: (loaded_path(path), title) for text, path, title in catalog.database.rows(query, listed(texts))}
    return [found.get(text, ("", "")) for text in texts]


def _starting_with(start: str) -> tuple[bytes, bytes]:
    return stored_path(start), stored_path(start) + b"\xff"


def count_texts_under(catalog: Catalog, folder: str, most: int) -> int:
    """In a folder, given with its final slash, and in those below it. Counting stops at `most`."""
    texts = f"SELECT DISTINCT text FROM {_DOCUMENTS} WHERE path BETWEEN ? AND ? AND text != {NO_TEXT} LIMIT ?"
    return int(catalog.database.value(f"SELECT count(*) FROM ({texts})", *_starting_with(folder), most))


def titles_under(catalog: Catalog, start: str) -> dict[str, str]:
    """By name, the titles of the files whose paths start so and go into no further folder."""
    query = f"""SELECT path, {_TITLE} FROM {_DOCUMENTS} WHERE path BETWEEN ?1 AND ?2 AND part = ''
        AND NOT instr(substr(path, length(?1) + 1), x'2f') ORDER BY path"""
    rows = catalog.database.rows(query, *_starting_with(start))
    return {loaded_path(path).rpartition("/")[2]: title for path, title in rows if title}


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
