import pytest

from lsadesk.errors import UsageError


def subject(entry):
    return entry.path.split("/")[0]


@pytest.mark.parametrize(("word", "subjects"), [("fly", {"Aviation", "Insects"}), ("bank", {"Money", "Rivers"})])
def test_an_ambiguous_word_has_two_senses_and_each_steers_the_search(sample_library, word, subjects):
    senses = sample_library.explore.senses(word)
    assert sorted(subject(sense.uses[0].entry) for sense in senses) == sorted(subjects)
    assert sum(sense.share for sense in senses) == pytest.approx(1)
    for sense in senses:
        assert word not in sense.label.lower().split(" & ")
        assert all(use.excerpt.highlights for use in sense.uses)
        steered = sample_library.search(sense.steer()).concept[:5]
        assert {subject(hit.entry) for hit in steered} == {subject(sense.uses[0].entry)}


@pytest.mark.parametrize(("word", "senses"), [("onion", 1), ("housefly", 1), ("zzzz", 0), ("the", 0), ("", 0)])
def test_other_words_have_one_sense_or_none(sample_library, word, senses):
    assert len(sample_library.explore.senses(word)) == senses


def test_words_texts_and_documents_compare(sample_library):
    compare = sample_library.explore.compare
    assert compare("onion", "butter").cosine > 0.5 > compare("onion", "runway").cosine
    found = compare("Rivers/Why rivers bend.txt", "The current of a river carries mud past the airport")
    assert found.documents[0].path == "Rivers/Why rivers bend.txt"
    assert found.documents[1] is None
    assert "current" in found.shared
    assert "airport" in found.only_second
    with pytest.raises(UsageError, match="zzzz"):
        compare("onion", "zzzz")
