from lsadesk import Library
from lsadesk.search.ranges import date_range, size_range
from lsadesk.search.request import Request

TEXTS = ("The heron waits by the weir.", "A pike hunts in the weir pool.", "The otter swims up the river.")


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text)


def found(library, *filters):
    return sorted(hit.path for hit in library.search("", filters=filters).keyword)


def test_every_facet_leads_to_its_count_whatever_quotation_marks_it_holds(folder):
    write(folder, dict(zip(("«Vieux» papiers/a.txt", "„Alte“ Briefe/b.txt", "plain/c.txt"), TEXTS, strict=True)))
    with Library.open(folder) as library:
        library.update()
        library.filing.tag(["plain/c.txt"], "the “best” ones")
        facets = library.facets(Request()).values
        assert sorted(each.field for each in facets if each.field in ("folder", "tag")) == ["folder"] * 3 + ["tag"]
        assert [len(found(library, each.clause)) for each in facets] == [each.count for each in facets]


def test_a_range_of_one_size_is_not_read_as_at_least(folder):
    write(folder, {"empty.txt": "", "four.txt": "pike", "long.txt": TEXTS[0]})
    with Library.open(folder) as library:
        library.update()
        assert found(library, "size:<1") == ["empty.txt"]
        assert found(library, "size:4..4") == ["four.txt"]
        assert found(library, "size:4") == ["four.txt", "long.txt"]


def test_exact_copies_of_a_document_obey_the_filters_too(folder):
    write(folder, {"a/heron.txt": TEXTS[0], "a/pike.txt": TEXTS[1], "a/copy.txt": TEXTS[0], "b/copy.txt": TEXTS[0]})
    write(folder, {"b/otter.txt": TEXTS[2]})
    with Library.open(folder) as library:
        library.update()
        paths = [hit.path for hit in library.similar("a/heron.txt", filters=("folder:a",))]
        assert paths[0] == "a/copy.txt"
        assert all(path.startswith("a/") for path in paths)


def test_a_range_may_run_backwards_or_state_its_unit_once():
    assert date_range("2021..2019") == date_range("2019..2021") == (20190000, 20211231)
    assert size_range("1..5kb") == size_range("5kb..1kb") == (1000, 5000)
