import numpy as np

from lsadesk.explore import map as mapping
from lsadesk.explore.map import DocumentMap, make_map
from lsadesk.space.layout import principal_plane


def share_beside_own_subject(library, found):
    subjects = np.array([entry.path.split("/")[0] for entry in library.explore.entries(found.texts.tolist())])
    distances = np.linalg.norm(found.points[:, None] - found.points, axis=2) + 9 * np.eye(len(subjects))
    return (subjects[distances.argmin(axis=1)] == subjects).mean()


def test_neighbours_on_the_map_share_a_subject_and_a_new_file_moves_nothing(sample_copy, write):
    before = sample_copy.explore.map()
    assert share_beside_own_subject(sample_copy, before) > 0.95
    write({"new.txt": "Fry the onion in butter in a pan, add salt, and serve."})
    sample_copy.update()
    after = sample_copy.explore.map()
    assert np.array_equal(after.points[:-1], before.points)
    nearest = before.texts[np.linalg.norm(before.points - after.points[-1], axis=1).argmin()]
    assert sample_copy.explore.entries([int(nearest)])[0].path.startswith("Cooking/")


def test_texts_beyond_the_sample_are_placed_and_a_damaged_map_is_made_again(sample_library, monkeypatch):
    monkeypatch.setattr(mapping, "_ANCHORS", 50)
    concepts = sample_library.searcher().snapshot.concepts
    (concepts.saved.directory / "map.npy").write_bytes(b"not an array")
    found = make_map(concepts, principal_plane)
    assert len(np.unique(found.points, axis=0)) == 120
    assert share_beside_own_subject(sample_library, found) > 0.6


def test_three_documents_have_a_map(library, write):
    write({"a.txt": "red apples grow", "b.txt": "green apples fall", "c.txt": "ripe pears fall"})
    library.update()
    assert len(np.unique(library.explore.map().points, axis=0)) == 3


def test_a_lasso_takes_what_is_inside_even_when_it_is_hollow():
    found = DocumentMap(np.array([1, 2, 3]), np.array([[0.5, 2], [2, 2], [9, 9]], np.float32))
    horseshoe = np.array([[0, 0], [4, 0], [4, 3], [3, 3], [3, 1], [1, 1], [1, 3], [0, 3]], np.float32)
    assert found.inside(horseshoe) == {1}
