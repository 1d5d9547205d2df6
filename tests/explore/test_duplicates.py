import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from lsadesk.explore.duplicates import differences
from lsadesk.space.sketches import BANDS, likely_pairs

INVOICE = """Invoice from the garden shop. Twelve rose bushes, four sacks of compost and one steel spade were delivered
on Monday to the side gate. The total of {} pounds is payable within thirty days by bank transfer."""


def test_copies_and_near_copies_are_told_apart(library, write):
    write({"a.txt": INVOICE.format(120), "b/a.txt": INVOICE.format(120), "c.txt": INVOICE.format(210)})
    write({"shuffled.txt": " ".join(sorted(INVOICE.format(120).split())), "empty.txt": "", "empty too.txt": ""})
    library.update()
    exact, near = library.explore.duplicates()
    assert (exact.exact, exact.original.id, [copy.entry.id for copy in exact.copies]) == (True, "a.txt", ["b/a.txt"])
    assert not near.exact
    assert {near.original.id, *(copy.entry.id for copy in near.copies)} == {"a.txt", "c.txt"}
    (change,) = library.explore.differences("a.txt", "c.txt")
    assert (change.removed, change.added) == ("120", "210")


def test_documents_on_one_subject_are_not_copies(sample_library):
    assert sample_library.explore.duplicates() == []


def test_an_empty_library_has_none(library):
    library.update()
    assert library.explore.duplicates() == []


def test_many_alike_texts_cost_pairs_in_proportion():
    assert len(likely_pairs(np.zeros((5000, BANDS), np.uint64))) < 10_000


@given(st.lists(st.sampled_from("abc")), st.lists(st.sampled_from("abc")))
def test_differences_account_for_the_change_in_length(old, new):
    found = differences(" ".join(old), "\n".join(new), 1000)
    assert bool(found) == (old != new)
    assert sum(len(each.added.split()) - len(each.removed.split()) for each in found) == len(new) - len(old)


def test_long_insertion_is_one_difference_and_later_ones_follow():
    words = [f"w{number}" for number in range(6000)]
    changed = [*words[:10], *["more"] * 1500, *words[10:5000], "other", *words[5001:]]
    inserted, replaced = differences(" ".join(words), " ".join(changed), 2)
    assert (inserted.removed, len(inserted.added.split())) == ("", 1500)
    assert (replaced.removed, replaced.added) == ("w5000", "other")
