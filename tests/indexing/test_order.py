from lsadesk.formats.document import ReadOptions
from lsadesk.indexing.jobs import Job, batches
from lsadesk.store.entries import Stamp


def test_some_small_files_are_read_first_then_the_largest_and_each_once():
    sizes = {"book": 5_000_000, "bigger book": 9_000_000} | {f"note {number:03}": 10_000 for number in range(200)}
    made = batches([Job(path, Stamp(size, 1, 1), ReadOptions()) for path, size in sizes.items()], workers=2)
    assert [batch[0].path for batch in made[:3]] == ["note 000", "bigger book", "book"]
    assert sorted(job.path for batch in made for job in batch) == sorted(sizes)
