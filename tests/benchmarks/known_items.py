"""Find a half-remembered passage: does its document come first, whether that is a note or a book?

usage: python -m tests.benchmarks.known_items FOLDER...

A query is four words of one random passage, drawn by count and rarity. Words that fewer than three documents hold are
left out, since they would make the task trivial. Prints the mean reciprocal rank in the top ten.
"""

import sys

import numpy as np

from lsadesk import Library
from lsadesk.search.intent import rarities

SIZES = {"notes": (1, 3), "articles": (4, 99), "books": (100, 10**9)}
QUERIES, WORDS = 200, 4


def known_items(library, fewest, most):
    """(query, text number, start of the passage, its end)"""
    random, snapshot = np.random.default_rng(0), library.searcher().snapshot
    concepts, items = snapshot.concepts, []
    texts = concepts.texts[(concepts.passages >= fewest) & (concepts.passages <= most)]
    for text in random.choice(texts, QUERIES).tolist() if len(texts) else ():
        terms = snapshot.catalog.terms(text)
        found, passage = terms.counts.occurrences(), random.integers(terms.counts.passages)
        own = found.terms[found.passages == passage]
        keys, spellings = terms.counts.keys[own], np.array(terms.spellings(own), str)
        odds = found.counts[found.passages == passage] * rarities(concepts, keys).astype(float)
        odds *= (concepts.frequencies(keys) >= 3) & np.char.isalpha(spellings)
        if np.count_nonzero(odds) >= WORDS:
            query = " ".join(random.choice(spellings, WORDS, replace=False, p=odds / odds.sum()))
            items.append((query, text, *terms.counts.bounds[passage : passage + 2]))
    return items


def reciprocal_ranks(library, items):
    """Keyword, concept, and how often a concept hit's snippet is from the very passage."""
    ranks, shown = [], []
    for query, text, start, end in items:
        results = library.search(query, 10, fold_copies=True)
        panes = results.keyword, results.concept
        ranks.append([sum(1 / rank for rank, hit in enumerate(hits, 1) if hit.entry.text == text) for hits in panes])
        shown += [start <= hit.excerpt.offset < end for hit in results.concept if hit.entry.text == text]
    return (*np.mean(ranks, axis=0), np.mean(shown))


if __name__ == "__main__":
    for folder in sys.argv[1:]:
        with Library.open(folder) as library:
            library.update()
            for name, sizes in SIZES.items():
                if items := known_items(library, *sizes):
                    figures = "keyword {:.2f}  concept {:.2f}  right passage {:.2f}".format(
                        *reciprocal_ranks(library, items)
                    )
                    print(f"{library.folder.name:10} {name:9} {len(items):4} queries  {figures}")
