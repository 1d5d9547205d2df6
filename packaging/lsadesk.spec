# PyInstaller's specification for Linux, Windows and macOS. build.py runs it.
import json
import re
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

from PyInstaller.depend.bindepend import get_imports
from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

HERE = Path(SPECPATH)
ROOT = HERE.parent
WORK = Path(workpath).parent
LANGUAGE_DATA = ("eng.traineddata", "osd.traineddata")
ICON = {"win32": str(WORK / "lsadesk.ico"), "darwin": str(WORK / "lsadesk.icns")}.get(sys.platform)

# These import their own modules by name, or from compiled code.
IMPORTED_BY_NAME = ("chardet", "openTSNE", "rich._unicode_data", "selectolax", "shellingham", "tokenizers")
# Optional imports of our dependencies. readline and gdbm are also under the GPL.
NEVER_USED = (
    "readline", "_gdbm", "_dbm", "curses", "tkinter", "setuptools", "pkg_resources", "_distutils_hack", "pip",
    "pytest", "_pytest", "hypothesis", "mypy", "gensim", "onnx", "hf_xet", "fsspec", "matplotlib", "pandas",
    "IPython", "pyqtgraph", "PyInstaller", "zstandard.backend_cffi", "zstandard._cffi",
)
# Each would import its package in every process, workers included.
SLOW_HOOKS = {"pyi_rth_nltk", "pyi_rth_multiprocessing", *(["pyi_rth_pyside6"] if sys.platform == "linux" else [])}
QT_PLUGINS = re.compile(
    r"(lib)?q(xcb|wayland|offscreen|windows|cocoa|svg|svgicon|ico|gif|jpeg|xdgdesktopportal)\."
    r"|lib(composeplatform|ibusplatform|xdg-shell|adwaita|bradient)"
)
# Every Linux desktop has these, and they must match its graphics drivers, fonts and services.
FROM_THE_DESKTOP = re.compile(
    r"lib(stdc\+\+|gcc_s|z|lzma|zstd|X11|X11-xcb|fontconfig|freetype|glib-2\.0|gthread-2\.0|dbus-1)\.so"
)


def own_modules(package):
    paths = (path.relative_to(package.parent).with_suffix("") for path in package.rglob("*.py"))
    return [".".join(path.parts).removesuffix(".__init__") for path in paths if path.name != "__main__"]


def tesseract_files(prefix):
    """The program, the libraries that it finds beside itself, and its data, all copied as they are."""
    top = prefix / "Library" if sys.platform == "win32" else prefix
    files, waiting = set(), [next(top.glob("bin/tesseract*"))]
    while waiting:
        if (file := waiting.pop()) not in files:
            files.add(file)
            linked = (Path(name).name for name, _ in get_imports(str(file)))
            waiting += [path for name in linked for path in (top / "lib" / name, top / "bin" / name) if path.exists()]
    data = next(prefix.rglob("eng.traineddata")).parent
    return [
        *((f"tesseract/{file.relative_to(top)}", str(file), "DATA") for file in files),
        *((f"tesseract/share/tessdata/{name}", str(data / name), "DATA") for name in LANGUAGE_DATA),
    ]


def needed(binaries):
    """Without the Qt plugins that we do not use, the desktop's libraries, and whatever only those need."""
    by_name = {Path(entry[0]).name: entry for entry in binaries if not FROM_THE_DESKTOP.match(Path(entry[0]).name)}
    waiting = [
        entry
        for entry in binaries
        if (QT_PLUGINS.match(Path(entry[0]).name) if "plugins" in Path(entry[0]).parts else not is_shared(entry[0]))
    ]
    kept = set()
    while waiting:
        if (entry := waiting.pop()) not in kept:
            kept.add(entry)
            headers = subprocess.run(["objdump", "-p", entry[1]], capture_output=True, text=True, check=True).stdout
            waiting += [by_name[name] for name in re.findall(r"NEEDED\s+(\S+)", headers) if name in by_name]
    return sorted(kept)


def is_shared(name):
    """A library of the system's or of Qt's, which is there only because something links to it."""
    return name.startswith(("lib", "PySide6/Qt/lib/")) and not name.startswith("libpython")


analysis = Analysis(
    [str(HERE / "entry.py")],
    pathex=[str(ROOT), str(ROOT / "app"), str(ROOT / "resources")],
    datas=[
        *collect_data_files("lsadesk_resources"),
        *collect_data_files("chardet"),
        *copy_metadata("lsadesk"),
    ],
    hiddenimports=[
        *own_modules(ROOT / "lsadesk"),
        *own_modules(ROOT / "app" / "lsadesk_app"),
        *(module for package in IMPORTED_BY_NAME for module in collect_submodules(package)),
        "huggingface_hub.file_download",
    ],
    excludes=NEVER_USED,
)
scripts = [script for script in analysis.scripts if script[0] not in SLOW_HOOKS]
binaries = needed(analysis.binaries) if sys.platform == "linux" else analysis.binaries
names = {entry[0] for entry in binaries}
datas = [
    (name, source, kind)
    for name, source, kind in analysis.datas
    if (kind != "SYMLINK" or source in names) and not name.endswith("direct_url.json")
] + tesseract_files(WORK / "tesseract")
# A frozen Python ignores the locale's variables for this, and file names must not depend on them.
options = [("X utf8", None, "OPTION")]
modules = PYZ(analysis.pure)
# Windows and macOS want one program for the window and another for the terminal.
consoles = {"lsadesk": True} if sys.platform == "linux" else {"LSA Desk": False, "lsadesk": True}
executables = [
    EXE(modules, scripts, options, exclude_binaries=True, name=name, console=console, icon=ICON)
    for name, console in consoles.items()
]
folder = COLLECT(*executables, binaries, datas, name="lsadesk")
if sys.platform == "darwin":
    BUNDLE(
        folder,
        name="LSA Desk.app",
        icon=ICON,
        version=version("lsadesk"),
        bundle_identifier="org.lsadesk.LSADesk",
        info_plist={"CFBundleExecutable": "LSA Desk", "LSBackgroundOnly": False, "NSHighResolutionCapable": True},
    )

sources = [source for _, source, kind in (*analysis.pure, *binaries, *datas) if kind != "SYMLINK" and source]
(WORK / "sources.json").write_text(json.dumps(sources))
