import re
import shutil
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lsadesk import Library
from lsadesk.errors import NotReadyError, UsageError
from lsadesk.explore import grouping
from lsadesk.explore.labels import name_subjects
from lsadesk.explore.subjects import subjects_of
from lsadesk.space.arrays import unit_rows
from lsadesk.space.division import divide

STEW = "Cooking/A slow winter stew.txt"
GERMAN = {
    "Garten": "Im Garten wachsen die Rosen und die Tulpen, und der Gärtner gießt das Beet mit der Kanne. Nummer",
    "Bahn": "Der Zug fährt mit der Lokomotive in den Bahnhof, und der Schaffner prüft die Fahrkarte am Gleis. Nummer",
}


def subjects(library, cluster):
    return Counter(entry.path.split("/")[0] for entry in library.explore.members(cluster))


def by_subject(library, k=None):
    return {subjects(library, cluster).most_common(1)[0][0]: cluster for cluster in library.explore.clusters(k)}


def rebuild(library):
    library.configure(dimensions=(library.settings.dimensions or 20) + 1)
    library.update()


def test_the_samples_eight_subjects_are_found_unaided(sample_library):
    clusters = sample_library.explore.clusters()
    assert len(clusters) == 8
    assert sum(max(subjects(sample_library, cluster).values()) for cluster in clusters) >= 117
    assert len({cluster.colour for cluster in clusters}) == len({cluster.label for cluster in clusters}) == 8


def test_key_terms_are_phrases_of_the_clusters_own_documents(sample_library):
    for cluster in sample_library.explore.clusters():
        text = " ".join(sample_library.text(entry.id) for entry in sample_library.explore.members(cluster))
        assert cluster.terms
        for phrase in cluster.terms:
            assert phrase.lower() in " ".join(text.lower().split())


def test_a_cluster_that_is_a_folder_takes_its_name(sample_library):
    assert all(cluster.label == subject for subject, cluster in by_subject(sample_library).items())


def test_without_telling_folders_labels_are_the_documents_own_phrases_and_repeat_no_siblings(
    sample_library, library, write
):
    files = sorted(sample_library.folder.rglob("*.txt"))
    write({f"{2000 + len(file.parent.name)}/{file.name}": file.read_bytes() for file in files})
    library.update()
    tops = library.explore.clusters(3)
    for siblings in (tops, *map(library.explore.subclusters, tops)):
        said = []
        for cluster in siblings:
            assert cluster.label not in cluster.above
            text = " ".join(library.text(entry.id) for entry in library.explore.members(cluster))
            own = re.split(", | & ", cluster.label.lower())
            assert all(phrase in " ".join(text.lower().split()) for phrase in own)
            said += own
        assert len(said) == len(set(said)) > 1


@pytest.mark.parametrize("place", ["", "Hobbies/"])
def test_a_cluster_of_two_unrelated_subjects_is_named_for_both_and_opens_into_them(library, write, place):
    draw = np.random.default_rng(0)
    words = {"violin": "bow string rosin sonata fiddle chord", "cheese": "curd whey rind dairy rennet brine"}
    for subject, own in words.items():
        for number in range(40):
            lines = (f"We spoke of the {subject}. It has a {word}." for word in draw.choice(own.split(), 3, False))
            write({f"{place}{subject}{number}.txt": " ".join(lines) + f" That is {number}."})
    write({f"other/{n}.txt": f"The glacier is on the mountain. It has a moraine at {n}." for n in range(100, 130)})
    library.update()
    rows = [library.explore.texts(cluster) for cluster in library.explore.clusters(3)]
    concepts, catalog = library.searcher().snapshot.concepts, library.searcher().snapshot.catalog
    both, third = np.sort(concepts.rows_of([*rows[0], *rows[1]])), np.sort(concepts.rows_of(rows[2]))
    label = name_subjects(concepts, catalog, [both, third])[0].label
    assert label in (["Hobbies"] if place else ["Violin & cheese", "Cheese & violin"])
    assert [len(own) for own in subjects_of(concepts, catalog, both, finely=True)] == [40, 40]


@pytest.mark.parametrize("k", [1, 3, 12, 40])
def test_a_given_number_of_clusters_holds_every_document_once(sample_library, k):
    clusters = sample_library.explore.clusters(k)
    ids = [entry.id for cluster in clusters for entry in sample_library.explore.members(cluster)]
    assert len(clusters) == k
    assert len(ids) == len(set(ids)) == sum(cluster.size for cluster in clusters) == 120


def test_an_impossible_number_of_clusters_is_refused(sample_library):
    with pytest.raises(UsageError, match="from 1 to"):
        sample_library.explore.clusters(0)


def test_a_document_knows_its_clusters_from_the_top_down(sample_library):
    (whole,) = sample_library.explore.clusters(1)
    children = sample_library.explore.subclusters(whole)
    assert sum(child.size for child in children) == whole.size
    assert {child.colour for child in children} == {whole.colour}
    assert sample_library.explore.clusters_of(STEW) == [by_subject(sample_library)["Cooking"]]


def test_search_within_a_cluster(sample_library):
    within = sample_library.explore.texts(by_subject(sample_library)["Rivers"])
    results = sample_library.search("bank", within=within)
    assert {hit.path.split("/")[0] for hit in results.keyword + results.concept} == {"Rivers"}


def test_a_library_too_large_to_learn_from_whole_is_divided_from_a_sample(sample_library, monkeypatch):
    monkeypatch.setattr(grouping, "SAMPLE", 80)
    monkeypatch.setattr("lsadesk.explore.subjects.SAMPLE", 80)
    (whole,) = sample_library.explore.clusters(1)
    children = sample_library.explore.subclusters(whole)
    assert sum(max(subjects(sample_library, child).values()) for child in children) >= 100


def test_new_files_join_their_nearest_cluster_and_deleted_ones_leave(sample_copy, folder, write):
    before = by_subject(sample_copy)
    write(
        {"new.txt": "Fry the onion in butter in a pan, add salt, and serve.", "copy.txt": (folder / STEW).read_text()}
    )
    (folder / "Rivers/Why rivers bend.txt").unlink()
    sample_copy.update()
    after = by_subject(sample_copy)
    assert sample_copy.explore.clusters_of("new.txt")[0].id == before["Cooking"].id
    assert after["Cooking"].size == before["Cooking"].size + 2
    assert after["Rivers"].size == before["Rivers"].size - 1


def test_identity_and_colour_outlive_a_rebuild(sample_copy, folder):
    before = by_subject(sample_copy)
    shutil.rmtree(folder / min(before, key=lambda subject: before[subject].colour))
    rebuild(sample_copy)
    after = by_subject(sample_copy)
    assert len(after) == 7
    assert all((each.id, each.colour) == (before[name].id, before[name].colour) for name, each in after.items())


def test_the_order_in_which_files_are_read_changes_neither_the_space_nor_the_clusters(sample_library, tmp_path):
    texts, built = [file.read_text() for file in sorted(sample_library.folder.rglob("*.txt"))], []
    for step in (1, -1):
        (folder := tmp_path / f"order {step}").mkdir()
        for number, text in enumerate(texts[::step]):
            (folder / f"{number:03}.txt").write_text(text)
        with Library.open(folder) as library:
            library.update()
            members = map(library.explore.members, library.explore.clusters(20))
            clusters = {frozenset(library.text(entry.id) for entry in own) for own in members}
            built.append((library.searcher().snapshot.concepts.saved.facts["curve"], clusters))
    assert built[0] == built[1]


def test_a_given_name_outlives_the_index_and_can_be_removed(sample_copy):
    found = by_subject(sample_copy)["Cooking"]
    assert sample_copy.explore.rename(found, " My  recipes ").label == "My recipes"
    sample_copy.start_over()
    sample_copy.update()
    named = by_subject(sample_copy)["Cooking"]
    assert [cluster for cluster in sample_copy.explore.clusters() if cluster.label == "My recipes"] == [named]
    assert "My recipes" not in [cluster.label for cluster in sample_copy.explore.clusters(1)]
    sample_copy.explore.rename(named, "")
    assert by_subject(sample_copy)["Cooking"].label == named.found_label


def test_subjects_appear_below_a_language(sample_copy, write):
    write({f"{name}/{n}.txt": f"{text} {n}. " * 4 for name, text in GERMAN.items() for n in range(12)})
    rebuild(sample_copy)
    (german,) = [cluster for cluster in sample_copy.explore.clusters() if cluster.label.startswith("In German: ")]
    assert german.label.removeprefix("In German: ").split()[0].strip(",") in " ".join(GERMAN.values())
    assert [len(subjects(sample_copy, child)) for child in sample_copy.explore.subclusters(german)] == [1, 1]


def test_three_documents_make_a_cluster_and_an_empty_file_is_in_none(library, write):
    write({"a.txt": "red apples grow"})
    library.update()
    with pytest.raises(NotReadyError):
        library.explore.clusters()
    write({"b.txt": "green apples fall", "c.txt": "ripe pears fall", "empty.txt": ""})
    library.update()
    assert sum(cluster.size for cluster in library.explore.clusters()) == 3
    assert len(library.explore.clusters(10)) <= 3
    assert library.explore.clusters_of("empty.txt") == []


def test_results_are_grouped_by_subject(sample_library):
    hits = sample_library.search("bank").keyword
    folders = {hit.entry.text: hit.path.split("/")[0] for hit in hits}
    groups = sample_library.explore.result_clusters(hits)
    assert len({group.label for group in groups}) == len(groups) >= 2
    assert all(not {"Money", "Rivers"} <= {folders[text] for text in group.texts} for group in groups)
    assert sample_library.explore.result_clusters(hits[:3]) == []


@given(st.integers(1, 6), st.integers(0, 1000))
def test_planted_groups_are_recovered(groups, seed):
    planted = np.arange(groups).repeat(15)
    noise = np.random.default_rng(seed).normal(0, 0.04, (len(planted), 8))
    vectors = unit_rows((np.eye(8)[planted] + noise).astype(np.float32))
    found = divide(vectors, groups).assign(vectors)
    assert len(set(zip(planted, found, strict=True))) == len(set(found)) == groups


def with_contents_pages(sample_library, write, folder_of):
    """Writes the sample's texts, and for each subject two short pages that share little but their markup."""
    for subject in sorted(path for path in sample_library.folder.iterdir() if path.is_dir()):
        write({f"{subject.name}/{file.name}": file.read_text() * 2 for file in subject.glob("*.txt")})
        for depth in ("shallow", "deep"):
            page = f"{subject.name} toctree maxdepth glob hidden numbered caption {depth}"
            write({f"{folder_of(subject.name)}/contents {subject.name} {depth}.txt": page})


def test_contents_pages_join_the_subject_of_their_folder(sample_library, library, write):
    with_contents_pages(sample_library, write, lambda subject: subject)
    library.update()
    for subject, cluster in by_subject(library, 8).items():
        pages = [entry.path for entry in library.explore.members(cluster) if "/contents " in entry.path]
        assert [path.split("/")[0] for path in pages] == [subject] * 2


def test_short_notes_that_are_kept_together_keep_their_cluster(sample_library, library, write):
    with_contents_pages(sample_library, write, lambda subject: "Notes")
    library.update()
    assert subjects(library, by_subject(library)["Notes"]) == {"Notes": 16}


def test_the_label_of_a_mixed_cluster_speaks_for_each_of_its_subjects(library, write):
    things = ["violin", "glacier", "cheese"]
    write({f"{thing}{n}.txt": f"We spoke of the {thing} at {n}. " * 3 for thing in things for n in range(100, 106)})
    library.update()
    (whole,) = library.explore.clusters(1)
    assert set(re.split(", | & ", whole.label.lower())) == set(things)


def test_texts_with_no_phrase_at_all_are_still_named(library, write):
    write(
        {f"{n}.txt": f"max_depth=low_{word} min_width=high_{word}" for n, word in enumerate(["ab", "cd", "ef", "gh"])}
    )
    library.update()
    clusters = library.explore.clusters()
    assert clusters
    assert all(cluster.label for cluster in clusters)


def test_a_folder_draws_its_texts_together_but_one_folder_for_all_changes_little():
    vectors = unit_rows(np.eye(20, dtype=np.float32) + np.eye(2, 20, dtype=np.float32).repeat(10, axis=0))
    apart = grouping._with_folder(vectors, np.arange(2).repeat(10))
    assert apart[2] @ apart[3] > vectors[2] @ vectors[3] + 0.1
    assert grouping._with_folder(vectors, np.zeros(20, np.int64)) == pytest.approx(vectors, abs=0.02)


@pytest.mark.parametrize(("title", "children"), [("db_{}", 0), ("About the {}", 2)])
def test_reference_pages_with_one_prefix_are_not_divided_by_their_wording(library, write, title, children):
    bodies = {"cursor": "opens a cursor and fetches rows", "memory": "frees a chunk of heap memory"}
    write(
        {
            f"{name}{letter}.md": f"# {title.format(name + letter)}\n\n" + f"The call {body}. " * 4
            for name, body in bodies.items()
            for letter in "abcdefghijkl"
        }
    )
    library.update()
    (whole,) = library.explore.clusters(1)
    assert len(library.explore.subclusters(whole)) == children
