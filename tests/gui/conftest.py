import gc

import pytest


@pytest.fixture(autouse=True)
def _collect_afterwards():
    """The window turns automatic collection off, and the other tests expect it on."""
    yield
    gc.collect()
    gc.enable()
