import json
import random
import resource
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest
import zstandard
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, precondition, rule

from lsadesk import Library
from lsadesk.errors import LsaDeskError
from lsadesk.indexing.pool import Limits, Pool
from lsadesk.store.home import Home
from tests.indexing.kills import WORDS, clean_results, keyword_results, scribble, survives_kills

INDEX = [sys.executable, "-m", "lsadesk_app", "index"]


@pytest.mark.parametrize("seed", range(3))
def test_killed_build_and_update_end_as_a_clean_build(tmp_path, seed):
    assert survives_kills(tmp_path, seed, files=200) == [True, True]


def test_reader_that_hangs_crashes_or_swells_costs_only_its_file(library, write, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[2]))
    monkeypatch.setattr(Pool, "module", "tests.indexing.faulty_worker")
    monkeypatch.setattr(Pool, "limits", Limits(seconds=4, memory=300 << 20))
    write({f"{name}.txt": f"apple {name}" for name in ("a", "crash", "hang", "swell", "z")})
    assert dict(library.update().status.skipped) == {
        "crash.txt": "its reader crashed",
        "hang.txt": "reading it took too long",
        "swell.txt": "reading it took too much memory",
    }
    assert sorted(hit.path for hit in library.search("apple").keyword) == ["a.txt", "z.txt"]


@pytest.mark.parametrize(
    "pattern", ["keyword/*.idx", "keyword/meta.json", "spaces/*/vectors.npy", "spaces/current.json", "catalog.db"]
)
@pytest.mark.parametrize(
    "damage", [lambda data: data[: len(data) // 2], lambda data: b"\xaa" * len(data)], ids=["cut", "overwritten"]
)
def test_damaged_derived_file_is_made_again(folder, pattern, damage):
    scribble(folder, range(30), random.Random(0))
    with Library.open(folder) as library:
        library.update()
        library.filing.star(["1.txt"])
        before, directory = keyword_results(library), library.home.directory
    for path in directory.glob(pattern):
        path.write_bytes(damage(path.read_bytes()))
    with Library.open(folder) as library:
        assert library.update().read == (30 if pattern == "catalog.db" else 0)
        assert keyword_results(library) == before
        assert library.search(WORDS[0]).concept
        assert library.filing.of("1.txt").starred


@pytest.mark.parametrize("room", [100_000, 400_000, 1_000_000])
def test_full_disk_is_one_clear_line_and_the_last_good_state_answers(library, folder, tmp_path, room):
    def fill_disk():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

    draw = random.Random(0)
    scribble(folder, range(10), draw)
    library.update()
    scribble(folder, range(10, 1500), draw)
    done = subprocess.run([*INDEX, folder], preexec_fn=fill_disk, capture_output=True, text=True)
    assert (done.returncode, done.stderr.count("\n"), "disk space" in done.stderr) == (1, 1, True)
    assert library.search(WORDS[0]).concept
    library.update()
    assert keyword_results(library) == clean_results(folder, tmp_path / "clean")


def test_two_processes_build_one_library(folder, tmp_path):
    scribble(folder, range(300), random.Random(0))
    processes = [subprocess.Popen([*INDEX, folder, "--json"], stdout=subprocess.PIPE) for _ in range(2)]
    assert sum(json.loads(process.communicate()[0])["read"] for process in processes) == 300
    with Library.open(folder) as library:
        assert keyword_results(library) == clean_results(folder, tmp_path / "clean")


def test_index_from_a_newer_version_is_refused_and_left_intact(library, write, folder):
    write({"a.txt": "apple"})
    library.update()
    library.close()
    (library.home.directory / "library.json").write_text(json.dumps({"format": 99, "folder": str(folder)}))
    before = stored_files(library.home.directory)
    with pytest.raises(LsaDeskError, match="newer LSA Desk"):
        Library.open(folder)
    assert stored_files(library.home.directory) == before


def stored_files(directory):
    return {path: path.read_bytes() for path in directory.rglob("*") if path.is_file()}


def holds(directory, marker):
    """Also inside compressed text."""
    for data in stored_files(directory).values():
        pieces = [data]
        for frame in data.split(zstandard.FRAME_HEADER)[1:]:
            try:
                pieces.append(zstandard.ZstdDecompressor().decompressobj().decompress(zstandard.FRAME_HEADER + frame))
            except zstandard.ZstdError:
                continue
        if any(marker in piece for piece in pieces):
            return True
    return False


@pytest.mark.parametrize("how", ["deleted", "excluded", "edited"])
def test_removed_text_leaves_results_at_once_and_the_disk_at_the_clean_up(sample_copy, write, folder, home, how):
    secrets = {
        f"secret{number}.txt": f"The car {number} of qzxmarkerword has a qzxmarkerword engine." for number in range(3)
    }
    write(secrets)
    sample_copy.update()
    sample_copy.updater().renew_space(always=True)
    sample_copy.explore.clusters()
    assert holds(home, b"xmarkerword")
    if how == "excluded":
        sample_copy.configure(exclude=["secret*"])
    for name in secrets if how != "excluded" else ():
        (folder / name).unlink() if how == "deleted" else write({name: "Nothing now."})
    sample_copy.updater().read_changes()
    results = sample_copy.search("qzxmarkerword")
    assert (results.keyword, results.concept, sample_copy.completions("qzx")) == ([], [], [])
    assert "qzxmarkerword" not in [term.term for term in sample_copy.explore.terms("engine", 200)]
    sample_copy.update()
    assert not holds(home, b"xmarkerword")


@pytest.mark.parametrize("keep_notes", [False, True])
def test_forgetting_removes_all_but_the_notes_asked_for(library, write, folder, home, keep_notes):
    write({"a.txt": "qzxmarkerword"})
    library.update()
    library.filing.star(["a.txt"])
    library.forget(keep_notes)
    assert not holds(home, b"xmarkerword")
    with Library.open(folder) as again:
        again.update()
        assert again.filing.of("a.txt").starred == keep_notes


names = st.sampled_from(["a.txt", "b.txt", "c.txt", "sub/a.txt", "sub/d.txt"])


class Editing(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.scratch = tempfile.TemporaryDirectory()
        self.root = Path(self.scratch.name)
        self.folder = self.root / "folder"
        (self.folder / "sub").mkdir(parents=True)
        (self.root / "index").mkdir()
        self.library = Library(Home(self.folder, self.root / "index"))

    def files(self):
        return sorted(self.folder.rglob("*.txt"))

    @rule(name=names, words=st.lists(st.sampled_from(WORDS[:28:9]), max_size=3))
    def add_or_edit(self, name, words):
        (self.folder / name).write_text(" ".join(words))

    @precondition(files)
    @rule(data=st.data(), name=names)
    def move(self, data, name):
        self.files()[data.draw(st.integers(0, len(self.files()) - 1))].replace(self.folder / name)

    @rule(name=names)
    def delete(self, name):
        (self.folder / name).unlink(missing_ok=True)

    @rule()
    def agrees_with_a_fresh_index(self):
        self.library.update()
        assert keyword_results(self.library) == clean_results(self.folder, self.root / "clean")
        results = self.library.search(WORDS[0], cut_off=False)
        assert results.waiting or {hit.id for hit in results.keyword} <= {hit.id for hit in results.concept}

    def teardown(self):
        self.agrees_with_a_fresh_index()
        self.library.close()
        self.scratch.cleanup()


TestEditing = Editing.TestCase
TestEditing.settings = settings(max_examples=8, stateful_step_count=16)
