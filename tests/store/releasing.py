"""Store a small library as this release writes it, for every later release to open.

usage: python -m tests.store.releasing
"""

import shutil
import tempfile
from pathlib import Path

from lsadesk import Library
from lsadesk.search.request import Request
from lsadesk.store.home import FORMAT, Home
from tests.conftest import SAMPLE

RELEASED = Path(__file__).with_name("released")
STEW, BEND = "Cooking/A slow winter stew.txt", "Rivers/Why rivers bend.txt"


def write_library(root):
    for subject in ("Cooking", "Rivers"):
        shutil.copytree(SAMPLE / subject, root / "documents" / subject)
    (root / "documents/shelf.csv").write_text("Label,Maker\nWinter birds,Ovid\nSpring moths,Pliny\n")
    (root / "index").mkdir()
    with Library(Home(root / "documents", root / "index").labelled()) as library:
        library.configure(exclude=["Drafts"])
        library.correct_table("shelf.csv", True, {"Label": "title", "Maker": "authors"})
        library.update()
        library.filing.tag([STEW], "Supper")
        library.filing.star([STEW])
        library.filing.note(STEW, "Größer würzen")
        library.interests.mark("Water", [BEND])
        library.saved_searches.save("Banks", Request("bank", like=(BEND,)))
        library.explore.rename(library.explore.clusters_of(STEW)[0], "My kitchen")
        library.filing.export_notes(root / "exported-notes.json")
    Home(Path("documents"), root / "index").labelled()


if __name__ == "__main__":
    if (RELEASED / f"format-{FORMAT}.zip").exists():
        raise SystemExit(f"Format {FORMAT} has been released, and its library must stay as it is.")
    with tempfile.TemporaryDirectory() as scratch:
        write_library(Path(scratch))
        shutil.make_archive(str(RELEASED / f"format-{FORMAT}"), "zip", scratch)
