"""The third-party licences of a bundle, found by tracing each of its files to the package that it came from."""

import json
import re
import shutil
import subprocess
import sys
import sysconfig
import tomllib
from collections.abc import Iterable, Iterator
from importlib.metadata import Distribution, distribution, distributions
from pathlib import Path
from typing import NamedTuple

HERE = Path(__file__).resolve().parent
STATED = tomllib.loads((HERE / "licences.toml").read_text("utf-8"))
_NOTICE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)
_COMMON_TEXTS = Path("/usr/share/common-licenses")


class Component(NamedTuple):
    name: str
    version: str
    licence: str
    """An SPDX expression; empty if it is not known."""
    texts: tuple[Path, ...]


def is_allowed(expression: str) -> bool:
    """Whether some choice among the expression's alternatives has only allowed licences."""
    while inner := re.search(r"\(([^()]*)\)", expression):
        expression = expression.replace(inner[0], "MIT" if is_allowed(inner[1]) else "refused")
    choices = (choice.split(" AND ") for choice in expression.split(" OR "))
    return any(all(licence in STATED["allowed"] for licence in choice) for choice in choices)


def _python_package(package: Distribution) -> Component:
    about = package.metadata
    licence = STATED["python"].get(package.name.lower()) or about.get("License-Expression") or about.get("License", "")
    files = (file for file in package.files or () if _NOTICE.search(str(file)) and file.suffix not in (".py", ".pyc"))
    return Component(package.name, package.version, licence, tuple(Path(str(file.locate())) for file in files))


def _conda_packages(prefix: Path) -> Iterator[tuple[Component, list[Path]]]:
    for record in prefix.glob("conda-meta/*.json"):
        about = json.loads(record.read_bytes())
        texts = tuple(
            path for path in Path(about["extracted_package_dir"]).glob("info/licenses/**/*") if path.is_file()
        )
        files = [prefix / file for file in about["files"]]
        texts += tuple(file for file in files if "licenses" in file.parts)
        yield Component(f"{about['name']} (for OCR)", about["version"], about["license"], texts), files


def _system_library(file: Path) -> Component:
    texts, version = (), ""
    if shutil.which("dpkg-query"):
        owner = subprocess.run(["dpkg-query", "-S", f"*/{file.name}"], capture_output=True, text=True).stdout
        if package := owner.partition(": ")[0]:
            version = subprocess.check_output(["dpkg-query", "-Wf", "${Version}", package], text=True)
            texts = (Path("/usr/share/doc", package.partition(":")[0], "copyright"),)
    stated = (licence for start, licence in STATED["system"].items() if file.name.lower().startswith(start))
    return Component(file.name.partition(".")[0], version, next(stated, ""), texts)


def components(sources: Iterable[Path], conda_prefix: Path) -> list[Component]:
    owners = {file: package for package, files in _conda_packages(conda_prefix) for file in files}
    for package in distributions():
        owners |= dict.fromkeys((Path(str(file.locate())) for file in package.files or ()), _python_package(package))
    notice = (Path(sysconfig.get_path("stdlib"), "LICENSE.txt"), Path(sys.base_prefix, "LICENSE.txt"))
    python = Component("Python", sys.version.split()[0], "PSF-2.0", tuple(filter(Path.exists, notice)))
    found = {python, _python_package(distribution("pyinstaller"))}
    for file in sources:
        if file in owners:
            found.add(owners[file])
        elif re.search(r"\.(so|dll|dylib)\b", file.name) and not re.match(r"(lib)?python3|.*\.cpython-", file.name):
            found.add(_system_library(file))
    return sorted((each for each in found if each.name != "lsadesk"), key=lambda each: each.name.lower())


def write_licences(sources: Iterable[Path], conda_prefix: Path, folder: Path) -> None:
    """Ends the build if any licence is unknown, or is not on the allowed list."""
    found = components(sources, conda_prefix)
    if refused := [f"{each.name}: {each.licence[:60] or 'unknown'}" for each in found if not is_allowed(each.licence)]:
        sys.exit("\n  ".join(["Leave these out, or state their licences in packaging/licences.toml:", *refused]))
    folder.mkdir(parents=True, exist_ok=True)
    for each in found:
        if texts := [f"==== {path.name}\n\n".encode() + path.read_bytes() for path in each.texts if path.is_file()]:
            (folder / f"{each.name}.txt").write_bytes(b"\n\n".join(texts))
    for name in ("LGPL-2.1", "LGPL-3", "GPL-3", "Apache-2.0"):  # Other texts refer to these.
        if (_COMMON_TEXTS / name).exists():
            shutil.copy(_COMMON_TEXTS / name, folder / f"{name}.txt")
    rows = [f"| {each.name} | {each.version} | {each.licence} |" for each in found]
    heading = ["# Third-party software", "", STATED["preamble"], "| Component | Version | Licence |", "|---|---|---|"]
    (folder / "THIRD-PARTY.md").write_text("\n".join([*heading, *rows, ""]), "utf-8")
