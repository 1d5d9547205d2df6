import os
import shutil
from pathlib import Path

import pytest
from hypothesis import settings

import lsadesk_resources
from lsadesk import Library
from lsadesk.store.home import Home

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

SAMPLE = Path(lsadesk_resources.__file__).parent / "sample"


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """Each test has a data folder of its own."""
    path = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("LSADESK_HOME", str(path))
    return path


@pytest.fixture
def folder(tmp_path):
    path = tmp_path / "documents"
    path.mkdir()
    return path


@pytest.fixture
def write(folder):
    """Writes {relative path: text or bytes} into `folder`."""

    def write_files(files):
        for name, content in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)

    return write_files


@pytest.fixture
def library(folder):
    """The library of `folder`, not yet updated."""
    with Library.open(folder) as opened:
        yield opened


@pytest.fixture(scope="session")
def _built_sample(tmp_path_factory):
    directory = tmp_path_factory.mktemp("sample-index")
    with Library(Home(SAMPLE, directory).labelled()) as built:
        built.update()
    return directory


@pytest.fixture
def sample_library(_built_sample, home):
    """The sample library, indexed. Its notes are the test's own; its folder must not be changed."""
    shutil.copytree(_built_sample, home / "libraries" / "sample")
    with Library.open(SAMPLE) as opened:
        yield opened


@pytest.fixture
def sample_copy(folder, library):
    """An indexed copy of the sample library in `folder`, for tests that change files."""
    shutil.copytree(SAMPLE, folder, dirs_exist_ok=True)
    library.update()
    return library
