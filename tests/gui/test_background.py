import threading
import weakref

from PySide6.QtCore import QObject

from lsadesk.errors import NotReadyError
from lsadesk_app.gui.background import Background, ignore


def test_what_a_failed_job_held_is_freed_on_its_own_thread(qtbot):
    owner, freed_on, messages = QObject(), [], []

    def work():
        held = set()
        weakref.finalize(held, lambda: freed_on.append(threading.current_thread()))
        raise NotReadyError("Not yet.")

    background = Background(owner)
    background.read(owner, "lane", work, ignore, messages.append)
    qtbot.waitUntil(lambda: messages == ["Not yet."])
    assert freed_on and threading.main_thread() not in freed_on
    background.close(bool).result()
