import os
import runpy
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
ENTRY = runpy.run_path(str(ROOT / "packaging/entry.py"))
LICENCES = runpy.run_path(str(ROOT / "packaging/licences.py"))


def test_the_bundle_knows_every_child_program():
    children = [path for path in (ROOT / "lsadesk").rglob("*.py") if "= Parent()" in path.read_text("utf-8")]
    assert {".".join(path.relative_to(ROOT).with_suffix("").parts) for path in children} == set(ENTRY["CHILDREN"])


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux's bootloader sets a library path.")
@pytest.mark.parametrize("users_own", [{}, {"LD_LIBRARY_PATH": "/opt/lib"}])
def test_other_programs_get_the_environment_that_the_user_had(monkeypatch, users_own):
    added = {"LD_LIBRARY_PATH": sys.prefix, "_PYI_ARCHIVE_FILE": "x", "QT_PLUGIN_PATH": f"{sys.prefix}/plugins"}
    kept = {f"{name}_ORIG": value for name, value in users_own.items()}
    monkeypatch.setattr(os, "environ", {"QT_SCALE_FACTOR": "2", **added, **kept})
    ENTRY["restore_environment"]()
    assert os.environ == {"QT_SCALE_FACTOR": "2", **users_own}


@pytest.mark.parametrize(
    ("expression", "is_allowed"),
    [
        ("LGPL-3.0-only OR GPL-2.0-only", True),
        ("MIT AND (GPL-2.0-only OR Zlib)", True),
        ("GPL-3.0-only WITH GCC-exception-3.1", True),
        ("(MIT OR Zlib) AND GPL-2.0-only", False),
        ("GPL-3.0-only", False),
        ("", False),
    ],
)
def test_only_permissive_and_weak_copyleft_licences_pass(expression, is_allowed):
    assert LICENCES["is_allowed"](expression) == is_allowed
