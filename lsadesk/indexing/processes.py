"""Starting our own programs as child processes, and talking to them over pipes.

`multiprocessing` would run a user's script again in each child, unless that script guards against it.
"""

import io
import os
import pickle
import queue
import signal
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import suppress
from typing import IO, Any

CHILD_FLAG = "--run-child"
"""A frozen bundle has no `python -m`, so it runs itself with this flag and the module's name."""

_NICENESS = 10
_PIPE_SIZE = 1 << 20


def _messages(source: IO[bytes]) -> Iterator[Any]:
    with suppress(EOFError, pickle.UnpicklingError, OSError, ValueError):  # The other end is gone.
        while True:
            yield pickle.load(source)


class Child:
    """A low-priority process that runs a module's `main`. It ends when we do, since its input then closes."""

    def __init__(self, module: str, **environment: str) -> None:
        # -P keeps the working directory, which may be the user's folder, off the import path.
        start = [CHILD_FLAG] if getattr(sys, "frozen", False) else ["-P", "-m"]
        self._process = subprocess.Popen(
            [sys.executable, *start, module],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env={**os.environ, **environment},
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0)
            | getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0),
        )
        assert self._process.stdin and self._process.stdout
        self._input, self._output = self._process.stdin, self._process.stdout
        self.pid = self._process.pid
        if sys.platform != "win32":
            with suppress(OSError):
                os.setpriority(os.PRIO_PROCESS, self.pid, max(_NICENESS, os.getpriority(os.PRIO_PROCESS, 0)))
        if sys.platform == "linux":
            import fcntl

            with suppress(OSError):  # Each read of a small pipe would wait its turn for the GIL.
                fcntl.fcntl(self._output, fcntl.F_SETPIPE_SZ, _PIPE_SIZE)

    def send(self, message: object) -> None:
        with suppress(OSError, ValueError):  # Its death shows in `messages`.
            self._input.write(pickle.dumps(message, pickle.HIGHEST_PROTOCOL))
            self._input.flush()

    def messages(self) -> Iterator[Any]:
        """What it sends, until it ends."""
        return _messages(self._output)

    def memory(self) -> int:
        import psutil

        with suppress(psutil.Error):
            process = psutil.Process(self.pid)
            # On Windows a virtual environment's Python is only a launcher, and the work goes on in its child.
            family = [process, *(process.children() if sys.platform == "win32" else ())]
            return sum(int(each.memory_info().rss) for each in family)
        return 0

    def kill(self, descendants: bool = False) -> None:
        victims = []
        if descendants and self._process.poll() is None:
            import psutil

            with suppress(psutil.Error):
                victims = [process.pid for process in psutil.Process(self.pid).children(recursive=True)]
        self._process.kill()
        for pid in victims:
            with suppress(OSError):
                os.kill(pid, getattr(signal, "SIGKILL", signal.SIGTERM))

    def close(self) -> None:
        self._process.kill()
        self._process.wait()
        for pipe in (self._input, self._output):
            with suppress(OSError):
                pipe.close()


class Parent:
    """The child's end of the pipes."""

    def __init__(self) -> None:
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent decides what Ctrl+C means.
        # A library that prints must not write into the pipe.
        self._output = os.fdopen(os.dup(1), "wb")
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        self._sending = threading.Lock()
        self._inbox: queue.SimpleQueue[Any] = queue.SimpleQueue()
        # On Windows a blocked read of standard input would stall imports that look at it.
        source = os.fdopen(os.dup(0), "rb")
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        threading.Thread(target=self._listen, args=(source,), daemon=True).start()

    def _listen(self, source: IO[bytes]) -> None:
        for message in _messages(source):
            self._inbox.put(message)
        os._exit(0)

    def receive(self) -> Any:
        return self._inbox.get()

    def send(self, message: object) -> None:
        pickler = pickle.Pickler(data := io.BytesIO(), pickle.HIGHEST_PROTOCOL)
        pickler.fast = True  # No message holds itself, and noting each object in case takes most of the time.
        pickler.dump(message)
        with self._sending:
            self._output.write(data.getbuffer())
            self._output.flush()
