"""Time the reading of each format on real files, in CPU seconds, and print the table of docs/formats.md.

    tests/benchmarks/real_files.sh FOLDER
    python -m tests.benchmarks.formats FOLDER [FORMAT...]

Each subfolder of FOLDER is one row. The packages hold no large catalogue table, so two more rows are written from the
real MARC records.
"""

import csv
import io
import resource
import sys
import time
from itertools import islice
from pathlib import Path

from lsadesk.formats import ocr
from lsadesk.formats.document import ReadOptions
from lsadesk.formats.reading import read_documents
from tests.formats.files import xlsx

RUNS = 5
ENOUGH_SECONDS = 8
CATALOGUE_ROWS = 20_000


def catalogues(name, data):
    records = islice(read_documents(name, data, ReadOptions()), CATALOGUE_ROWS)
    rows = [["ID", "Title", "Author", "Year", "Subjects", "Notes"]]
    for each in records:
        notes = " ".join(each.text.split("\n\n")[2:])
        rows.append([each.part, each.title, "; ".join(each.authors), each.date, "; ".join(each.subjects), notes])
    table = io.StringIO()
    csv.writer(table).writerows(rows)
    return {"catalogue.csv": table.getvalue().encode(), "catalogue.xlsx": xlsx(rows)}


def cpu_seconds():
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def report(label, contents, options):
    timings = []
    while len(timings) < RUNS and sum(timings) < ENOUGH_SECONDS:
        started = cpu_seconds()
        lengths = [
            len(document.text) + len(document.margins)
            for name, data in contents.items()
            for document in read_documents(name, data, options)
        ]
        timings.append(cpu_seconds() - started)
    size, text, best = sum(map(len, contents.values())) / 1e6, sum(lengths) / 1e6, min(timings)
    print(f"| {label} | {size:.2f} | {len(lengths):,} | {text:.3f} | {best:.3f} | {text / best:.3g} |", flush=True)


def main(folder, *wanted):
    print("| Format | MB | Documents | Million characters | CPU seconds | Million characters a second |")
    print("|---|--:|--:|--:|--:|--:|")
    for each in sorted(Path(folder).glob("[!.]*/")):
        if wanted and each.name not in wanted:
            continue
        if each.name == "scan" and "eng" not in ocr.installed_languages():
            print("| scan | not timed: Tesseract is missing |")
            continue
        contents = {path.name: path.read_bytes() for path in sorted(each.iterdir())}
        report(each.name, contents, ReadOptions(ocr_languages=("eng",) if each.name == "scan" else ()))
        if each.name == "marc":
            for name, data in catalogues(*contents.popitem()).items():
                report(f"{name}, written", {name: data}, ReadOptions())


if __name__ == "__main__":
    main(*sys.argv[1:])
