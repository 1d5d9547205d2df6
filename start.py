#!/usr/bin/env python3
"""Set up LSA Desk in .venv beside this file, and run it.

python3 start.py [ARGUMENTS]    runs `lsadesk ARGUMENTS`; with none, that opens the window
python3 start.py test [...]     runs the tests, passing the rest to pytest
"""

import hashlib
import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
LOCK = ROOT / "requirements.lock"


def install(extras: str) -> None:
    """Nothing is done if the same has been installed before."""
    wanted = hashlib.sha256(LOCK.read_bytes() + (ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT))
    stamp = ENVIRONMENT / f"installed-{extras}-{wanted.hexdigest()[:12]}"
    if stamp.exists():
        return
    print("Installing LSA Desk. This takes a few minutes, once.", file=sys.stderr, flush=True)
    venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
    command = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--constraint", LOCK]
    if subprocess.call([*command, "--editable", f"{ROOT}[{extras}]"], stdout=sys.stderr):
        sys.exit("The installation failed. Check the connection, and run this again.")
    stamp.touch()


def provide_qt_libraries() -> None:
    """Even without a screen, Qt needs some of the system's libraries. An administrator gets them installed."""
    if (
        sys.platform != "linux"
        or not subprocess.run([PYTHON, "-c", "import PySide6.QtWidgets"], capture_output=True).returncode
    ):
        return
    listing = "from lsadesk_app.launch import DEBIAN_PACKAGES; print(*DEBIAN_PACKAGES)"
    packages = subprocess.check_output([PYTHON, "-c", listing], text=True).split()
    if os.geteuid() or not shutil.which("apt-get"):
        sys.exit(f"Qt lacks a system library. On Debian or Ubuntu, run: sudo apt install {' '.join(packages)}")
    for arguments in (["update"], ["install", "--yes", "--no-install-recommends", *packages]):
        subprocess.run(
            ["apt-get", "-qq", *arguments], check=True, env=os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
        )


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("LSA Desk needs Python 3.11 or later.")
    if arguments[:1] == ["test"]:
        install("model,test")
        provide_qt_libraries()
        return subprocess.call([PYTHON, "-m", "pytest", *arguments[1:]], cwd=ROOT)
    install("model")
    return subprocess.call([PYTHON, "-P", "-m", "lsadesk_app", *arguments])


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
