import random
import shutil

import numpy as np
import pytest

from lsadesk.errors import UsageError
from lsadesk.space.alignment import procrustes
from tests.assess.examples import EXAMPLES

FLU = "french/grippe.txt"


@pytest.fixture
def bilingual(library, folder):
    shutil.copytree(EXAMPLES / "translations", folder, dirs_exist_ok=True)
    library.update()
    return library


def found(library, query):
    return [hit.path for hit in library.search(query).concept]


@pytest.mark.parametrize("method", ["joined", "rotated"])
def test_a_query_finds_what_was_never_translated(bilingual, method):
    assert FLU not in found(bilingual, "doctor fever")
    alignment = bilingual.languages.align("english", "French/", method)
    assert (alignment.pairs, alignment.method, alignment.languages) == (12, method, ("English", "French"))
    assert FLU in found(bilingual, "doctor fever")[:4]
    assert {"english/heron.txt", "english/salmon.txt"} <= set(found(bilingual, "poisson")[:5])
    assert not bilingual.search("doctor type:pdf").concept


def test_related_terms_start_with_counterparts(bilingual):
    bilingual.languages.align("english", "french", "joined")
    first = bilingual.explore.terms("river")[0]
    assert (first.term, first.counterpart) == ("rivière", True)
    assert any(term.counterpart for term in bilingual.explore.related("english/engine.txt").near)
    assert bilingual.similar("english/engine.txt")[0].path == "french/engine.txt"


def test_the_alignment_survives_new_files_moves_and_a_fresh_start(bilingual, folder, write):
    bilingual.languages.align("english", "french", "joined")
    write({"pêche.txt": "Le pêcheur attend un poisson au bord de la rivière."})
    bilingual.update()
    assert bilingual.searcher().snapshot.concepts.size > bilingual.searcher().snapshot.concepts.built
    assert "pêche.txt" in found(bilingual, "fish river")
    (folder / "french").rename(folder / "français")
    bilingual.start_over()
    bilingual.update()
    assert bilingual.languages.alignment().pairs == 12
    assert "français/grippe.txt" in found(bilingual, "doctor fever")


def test_removing_the_alignment_restores_the_ranking(bilingual):
    before = bilingual.search("doctor fever").concept
    bilingual.languages.align("english", "french")
    bilingual.languages.remove()
    assert bilingual.languages.alignment() is None and bilingual.search("doctor fever").concept == before


def test_pairs_come_from_a_table(bilingual, folder, tmp_path):
    rows = [f"English\\{path.stem};french/{path.name}\n" for path in (folder / "english").iterdir()]
    (tmp_path / "pairs.csv").write_text("Original;Translation\n" + "".join(rows) + "english/cake.txt;gone.txt\n")
    alignment = bilingual.languages.align_table(tmp_path / "pairs.csv")
    assert alignment.pairs == 12 and "gone.txt" in alignment.notices[0]
    assert FLU in found(bilingual, "doctor fever")


def test_too_few_pairs_are_said_at_once_and_later(bilingual, folder):
    bilingual.languages.align("english", "french")
    for path in sorted((folder / "english").iterdir())[3:]:
        path.unlink()
    bilingual.update()
    assert "Too few pairs of translations: 3" in bilingual.languages.alignment().notices[0]
    assert found(bilingual, "flour")
    with pytest.raises(UsageError, match="Too few pairs of translations: 3"):
        bilingual.languages.align("english", "french")
    with pytest.raises(UsageError, match="no subfolder german"):
        bilingual.languages.align("english", "german")


def test_two_long_documents_are_enough(library, write):
    draw = random.Random(0)
    paragraphs = [[draw.randrange(20) + 20 * (number // 4) for _ in range(70)] for number in range(60)]

    def written(prefix, chosen):
        return "\n\n".join(
            " ".join(prefix + "".join("bcdfghklmn"[int(d)] for d in f"{n:03}") for n in each) for each in chosen
        )

    write({"a/book.txt": written("alpha", paragraphs), "b/book.md": written("omega", paragraphs)})
    write({f"b/note {topic}.txt": written("omega", [range(20 * topic, 20 * topic + 12)]) for topic in range(5)})
    library.update()
    alignment = library.languages.align("a", "b")
    notes = [path for path in found(library, written("alpha", [range(72, 78)])) if "note" in path]
    assert alignment.pairs == 1 and notes[0] == "b/note 3.txt"


@pytest.mark.parametrize("seed", range(3))
def test_procrustes_recovers_a_rotation(seed):
    draw = np.random.default_rng(seed)
    rotation, points = np.linalg.qr(draw.normal(size=(8, 8)))[0], draw.normal(size=(40, 8))
    assert procrustes(points, points @ rotation) == pytest.approx(rotation)


def test_new_pairs_join_after_a_subfolder_is_renamed(bilingual, folder, write):
    bilingual.languages.align("english", "french")
    (folder / "french").rename(folder / "fr")
    write({"english/new.txt": "The bees make honey in summer.", "fr/new.txt": "Les abeilles font du miel en été."})
    bilingual.start_over()
    bilingual.update()
    alignment = bilingual.languages.alignment()
    assert (alignment.pairs, alignment.folders) == (13, ("english", "fr"))
