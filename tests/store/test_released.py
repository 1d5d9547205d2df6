import json
import shutil

import pytest

from lsadesk import Library
from lsadesk.explore.filing import Filed
from lsadesk.store.home import FORMAT
from tests.store.releasing import BEND, RELEASED, STEW


@pytest.fixture(params=range(1, FORMAT + 1))
def released(request, tmp_path, home):
    shutil.unpack_archive(RELEASED / f"format-{request.param}.zip", tmp_path)
    label = shutil.copytree(tmp_path / "index", home / "libraries" / "old") / "library.json"
    label.write_text(json.dumps(json.loads(label.read_text()) | {"folder": str(tmp_path / "documents")}))
    with Library.open(tmp_path / "documents") as library:
        yield library


@pytest.mark.parametrize("updated", [False, True])
def test_library_of_each_release_opens_whole(released, updated):
    if updated:
        assert released.update().read <= 1  # Unpacking restamps the files, and a corrected table is then read again.
    results = released.search("stews simmering")
    assert results.keyword[0].path == results.concept[0].path == STEW
    assert [hit.title for hit in released.search("author:pliny").keyword] == ["Spring moths"]
    assert released.filing.of(STEW) == Filed(("Supper",), True, "Größer würzen")
    assert released.interests.named("Water").wanted == (BEND,)
    assert released.saved_searches.all()["Banks"].like == (BEND,)
    assert released.explore.clusters_of(STEW)[0].label == "My kitchen"
    assert released.settings.exclude == ("Drafts",)


def test_exported_notes_of_each_release_are_imported(released, sample_library, tmp_path):
    sample_library.filing.import_notes(tmp_path / "exported-notes.json")
    assert sample_library.filing.everything() == released.filing.everything() != {}
