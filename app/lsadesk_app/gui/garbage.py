"""Collecting cyclic garbage on the window's thread alone.

Python collects on whichever thread happens to allocate. Freeing a Qt connection there takes a lock of Qt's and then
asks for Python's, while the window's thread may take them the other way round: both would wait for ever.
"""

import gc

_YOUNG_OBJECTS, _YOUNG_ROUNDS = 2000, 10
_IN_BULK = 10_000
"""So many new objects are a long list being made. Ten rounds of them would take too long to look through."""


def take_over_collecting() -> None:
    gc.disable()


def collect_young() -> None:
    """Too quick to feel. Old objects wait for `collect_all`."""
    objects, rounds, _ = gc.get_count()
    if objects > _YOUNG_OBJECTS:
        gc.collect(1 if rounds >= _YOUNG_ROUNDS or objects > _IN_BULK else 0)


def collect_all() -> None:
    """This stops every thread for long enough to feel, so it is for when the user is looking elsewhere."""
    gc.collect()
