"""The sample library's folder."""

import shutil
from pathlib import Path

import lsadesk_resources
from lsadesk.store.home import data_home, private_directory


def sample_folder() -> Path:
    """A copy in the data folder, whose path outlasts an upgrade, so that notes on it do too."""
    folder = private_directory(data_home()) / "Sample library"
    if not folder.exists():
        draft = folder.with_name("sample.draft")
        shutil.copytree(Path(lsadesk_resources.__file__).parent / "sample", draft, dirs_exist_ok=True)
        draft.rename(folder)
    return folder
