import os
import sys

import psutil
import pytest

from lsadesk.store import keyword_index


@pytest.mark.skipif(sys.platform == "win32", reason="It counts file descriptors.")
def test_a_reader_holds_its_large_files_until_it_goes(sample_library, monkeypatch):
    def held():
        directory = os.path.realpath(sample_library.home.keyword)
        return sum(file.path.startswith(directory) for file in psutil.Process().open_files())

    monkeypatch.setattr(keyword_index, "_QUICK_TO_FREE", 0)
    reader = keyword_index.KeywordReader(sample_library.home.keyword)
    assert held() > 0
    del reader
    assert held() == 0
