"""The passages that a space is fitted on: every text once, no book more than its share, and a bounded number."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from xxhash import xxh3_64_intdigest

from lsadesk.store.catalog import Catalog, TextTerms
from lsadesk.store.concepts import Rows
from lsadesk.store.postings import TextTable
from lsadesk.text.counts import COUNT_BITS, MOST_IN_PASSAGE, TermCounts, ranges

MOST_PASSAGES = 90_000
MOST_TERMS = 50_000
_FEWEST_FROM_A_TEXT = 50
_SHARED_AMONG_TEXTS = 15_000
"""A library of a few books gives each of them more than the usual share."""
_TOO_FEW_TO_PRUNE = 40
_ENTRIES_AT_ONCE = 50_000


class TextsGoneError(Exception):
    """They were all deleted after their table was read."""


@dataclass(frozen=True, eq=False)
class Sample:
    counts: csr_array
    """Passages x the terms of the space."""
    owners: NDArray[np.int64]
    """Each passage's row in the table of texts."""
    terms: NDArray[np.int64]
    """Each term's column in the table of texts."""
    spellings: list[str]


def _chosen_rows(table: TextTable, shares: NDArray[np.int64]) -> NDArray[np.int64]:
    """Shuffled by their content. Texts are numbered as workers finish them, which differs from build to build."""
    entries, columns = map(slice, table.starts[:-1].tolist(), table.starts[1:].tolist()), table.columns.data
    checksums = np.fromiter(map(xxh3_64_intdigest, map(columns.__getitem__, entries)), np.uint64)
    order = np.random.default_rng(0).permutation(np.lexsort((checksums, table.lengths)))
    return order[: shares[order].cumsum().searchsorted(MOST_PASSAGES) + 1]


def _in_groups(found: Iterator[tuple[int, TextTerms]]) -> Iterator[list[tuple[int, TextTerms]]]:
    group, entries = [], 0
    for each in found:
        group.append(each)
        if (entries := entries + len(each[1].counts.places)) > _ENTRIES_AT_ONCE:
            yield group
            group, entries = [], 0
    if group:
        yield group


def _sampled_entries(
    table: TextTable, rows: Rows, texts: list[TermCounts], shares: Rows, firsts: Rows
) -> tuple[NDArray[np.int32], NDArray[np.int32], NDArray[np.float32]]:
    """The passage in the sample, the column and the count of each entry that these texts give."""
    passages, sizes = table.passages[rows], table.starts[rows + 1] - table.starts[rows]
    numbers, starts = ranges(firsts, passages).astype(np.int32), passages.cumsum() - passages
    for at in np.flatnonzero(shares < passages):  # A long text gives evenly spaced passages.
        own = numbers[starts[at] : starts[at] + passages[at]]
        own[:] = -1
        own[np.linspace(0, len(own) - 1, shares[at]).astype(int)] = firsts[at] + np.arange(shares[at])
    places, ends = np.concatenate([each.places for each in texts]), np.concatenate([each.ends for each in texts])
    passage = numbers[starts.repeat([len(each.places) for each in texts]) + (places >> COUNT_BITS)]
    holding = np.delete(np.diff(ends), (sizes + 1).cumsum()[:-1] - 1)
    column, kept = table.columns[ranges(table.starts[rows], sizes)].repeat(holding), passage >= 0
    return passage[kept], column[kept], (places[kept] & MOST_IN_PASSAGE).astype(np.float32)


def sample_passages(catalog: Catalog, table: TextTable) -> Sample:
    shares = np.minimum(table.passages, max(_FEWEST_FROM_A_TEXT, _SHARED_AMONG_TEXTS // len(table.texts)))
    chosen, firsts = _chosen_rows(table, shares), np.zeros_like(shares)
    firsts[chosen], owners = shares[chosen].cumsum() - shares[chosen], chosen.repeat(shares[chosen])
    entries, rows, spelled = [], [], []
    for group in _in_groups(catalog.many_terms(table.texts[chosen].tolist())):
        own = table.texts.searchsorted([text for text, _ in group])
        entries.append(_sampled_entries(table, own, [terms.counts for _, terms in group], shares[own], firsts[own]))
        rows += own.tolist()
        spelled += [terms.spelled for _, terms in group]
    if not rows:
        raise TextsGoneError
    passage, column, counts = map(np.concatenate, zip(*entries, strict=True))
    entries.clear()
    terms_kept = _commonest_terms(np.bincount(column, minlength=len(table.keys)), len(owners))
    number = np.full(len(table.keys), -1, np.int32)
    number[terms_kept] = np.arange(len(terms_kept))
    kept = number[column] >= 0
    places = passage[kept], number[column[kept]]
    matrix = csr_array((counts[kept], places), shape=(len(owners), len(terms_kept)))
    return Sample(matrix, owners, terms_kept, _commonest_spellings(table, rows, spelled, number))


def _commonest_terms(holders: NDArray[np.int64], passages: int) -> NDArray[np.int64]:
    """A term in one passage alone says nothing of how words go together."""
    terms = np.flatnonzero(holders >= (2 if passages > _TOO_FEW_TO_PRUNE else 1))
    return np.sort(terms[np.argsort(-holders[terms], kind="stable")[:MOST_TERMS]])


def _commonest_spellings(
    table: TextTable, rows: list[int], spelled: list[bytes], number: NDArray[np.int32]
) -> list[str]:
    """Each text votes for its own spelling of a term, as often as it uses the term."""
    entries = ranges(table.starts[rows], np.diff(table.starts)[rows])
    joined = np.frombuffer(b" ".join([*spelled, b"\0\0\0"]), np.uint8)
    ends = np.flatnonzero(joined == ord(" "))
    starts = np.concatenate([[0], ends[:-1] + 1])
    term = number[table.columns[entries]].astype(np.int64)
    kept = term >= 0
    term, starts, ends, votes = term[kept], starts[kept], ends[kept], table.counts[entries[kept]]
    # Spellings of one term differ in their length or their ending, so those stand for the spelling.
    mark = (ends - starts) & 63
    for back in (1, 2, 3):
        mark = mark << 8 | joined[np.maximum(ends - back, starts)]
    candidates, examples, candidate = np.unique(term << 30 | mark, return_index=True, return_inverse=True)
    order = np.lexsort((np.bincount(candidate, votes), candidates >> 30))
    best = examples[order[np.diff(candidates[order] >> 30, append=-1) != 0]]
    return [joined[start:end].tobytes().decode() for start, end in zip(starts[best], ends[best], strict=True)]
