"""One running window: a second launch hands its folder to the first, over a local pipe that only its owner can open."""

import os
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtNetwork import QLocalServer, QLocalSocket
from xxhash import xxh3_64_hexdigest

from lsadesk.store.home import data_home

_PATIENCE = 2000


def _name() -> str:
    """In the user's own runtime folder where there is one, so that nobody else can take the name first."""
    name = f"lsadesk-{xxh3_64_hexdigest(os.fsencode(data_home()))}"
    runtime = os.environ.get("XDG_RUNTIME_DIR", "")
    return os.path.join(runtime, name) if os.path.isdir(runtime) else name


def hand_over(folder: Path | None) -> bool:
    """False if no window is running."""
    pipe = QLocalSocket()
    pipe.connectToServer(_name())
    if not pipe.waitForConnected(_PATIENCE):
        return False
    pipe.write(os.fsencode(folder or "") + b"\0")
    pipe.waitForBytesWritten(_PATIENCE)
    return True


def listen(parent: QObject, asked: Callable[[Path | None], object]) -> QLocalServer:
    server = QLocalServer(parent)
    server.setSocketOptions(QLocalServer.SocketOption.UserAccessOption)
    QLocalServer.removeServer(_name())  # Left by a window that was killed.
    server.listen(_name())

    def answer() -> None:
        pipe, received = server.nextPendingConnection(), bytearray()

        def read() -> None:
            received.extend(pipe.readAll().data())
            if received.endswith(b"\0"):
                asked(Path(os.fsdecode(bytes(received[:-1]))) if len(received) > 1 else None)
                pipe.deleteLater()

        pipe.readyRead.connect(read)

    server.newConnection.connect(answer)
    return server
