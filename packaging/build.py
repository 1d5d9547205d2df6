"""Build the self-contained bundle for this system.

usage: python packaging/build.py [FOLDER]

FOLDER, `dist` by default, gets the bundle, its archive, and a `work` folder that makes the next build quicker.
"""

import json
import platform
import shutil
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

from licences import write_licences
from PySide6.QtGui import QImage, QImageReader

HERE = Path(__file__).resolve().parent
ICON = HERE.parent / "resources/lsadesk_resources/icons/lsadesk.svg"
DESKTOP_ENTRY, APPSTREAM = HERE / "linux/lsadesk.desktop", HERE / "linux/org.lsadesk.LSADesk.metainfo.xml"
# The usual build of libarchive links to LZO, and Debian's libtiff to JBIG-KIT. Both are under the GPL.
TESSERACT = ("tesseract=5.5", "libarchive=*=lgpl*")


def run(*command: object) -> None:
    subprocess.run(list(map(str, command)), check=True)


def fetch_tesseract(prefix: Path) -> None:
    if not (prefix / "conda-meta").exists():
        run("micromamba", "create", "-yq", "-p", prefix, "--override-channels", "-c", "conda-forge", *TESSERACT)


def drawn_icon(side: int) -> QImage:
    reader = QImageReader(str(ICON))
    reader.setScaledSize(reader.size() * (side / reader.size().width()))
    return reader.read()


def add_desktop_files(bundle: Path) -> None:
    places = {DESKTOP_ENTRY: "share/applications", APPSTREAM: "share/metainfo", HERE / "linux/install.sh": "."}
    for file, place in (places | {ICON: "share/icons/hicolor/scalable/apps"}).items():
        (bundle / place).mkdir(parents=True, exist_ok=True)
        shutil.copy(file, bundle / place)
    # Qt finds its plugins by this, where PyInstaller would set a variable that other programs inherit.
    (bundle / "qt.conf").write_text("[Paths]\nPrefix = _internal/PySide6/Qt\n")


def archive(bundle: Path) -> Path:
    name = bundle.with_name(f"lsadesk-{version('lsadesk')}-{platform.system()}-{platform.machine()}".lower())
    if sys.platform == "darwin":
        run("hdiutil", "create", "-ov", "-volname", "LSA Desk", "-srcfolder", bundle, f"{name}.dmg")
        return Path(f"{name}.dmg")
    kind = "zip" if sys.platform == "win32" else "gztar"
    return Path(shutil.make_archive(str(name), kind, bundle.parent, bundle.name))


def main(folder: Path) -> None:
    work, bundle = folder / "work", folder / "lsadesk"
    needed = ["micromamba", *(["desktop-file-validate", "appstreamcli", "objdump"] if sys.platform == "linux" else [])]
    if missing := [program for program in needed if not shutil.which(program)]:
        sys.exit(f"Install {', '.join(missing)} first. See docs/packaging.md.")
    if sys.platform == "linux":
        run("desktop-file-validate", DESKTOP_ENTRY)
        run("appstreamcli", "validate", "--no-net", APPSTREAM)
    work.mkdir(parents=True, exist_ok=True)
    fetch_tesseract(work / "tesseract")
    for name, side in (("lsadesk.ico", 256), ("lsadesk.icns", 1024)):
        if not drawn_icon(side).save(str(work / name)):
            sys.exit(f"Could not write {name}.")
    run(sys.executable, "-m", "PyInstaller", "-y", "--distpath", folder, "--workpath", work, HERE / "lsadesk.spec")
    licences = bundle / "licences"
    if sys.platform == "linux":
        add_desktop_files(bundle)
    elif sys.platform == "darwin":
        bundle = folder / "LSA Desk.app"
        licences = bundle / "Contents/Resources/licences"
    write_licences(map(Path, json.loads((work / "sources.json").read_text())), work / "tesseract", licences)
    if sys.platform == "darwin":  # Adding the licences broke the seal.
        run("codesign", "--force", "--sign", "-", bundle)
    size, packed = sum(file.lstat().st_size for file in bundle.rglob("*")), archive(bundle)
    print(f"{bundle}: {size / 1e6:.0f} MB\n{packed}: {packed.stat().st_size / 1e6:.0f} MB")


if __name__ == "__main__":
    if len(sys.argv) > 2 or sys.argv[-1].startswith("-"):
        sys.exit(__doc__)
    main(Path(sys.argv[1]).resolve() if len(sys.argv) > 1 else HERE.parent / "dist")
