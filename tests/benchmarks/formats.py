"""Time the reading of each format on a large file, in CPU seconds, and print the table of docs/formats.md.

    python -m tests.benchmarks.formats FOLDER

FOLDER gives the real files: its largest PDF, all its web pages, and its largest .doc, .xls, .ppt and .msg if over
500 KB. For the other formats, that PDF's text is written out in each format.
"""

import csv
import io
import json
import resource
import sys
import time
from html import escape
from pathlib import Path

import pymarc

from lsadesk.formats import ocr
from tests.formats import files
from tests.pdfs import pdf, scanned

RUNS = 3
SAVED_ELSEWHERE = ("doc", "xls", "ppt", "msg")


def written(paragraphs):
    text = "\n\n".join(paragraphs)
    rows = [[f"r{n}", each[:60], "Ovid, Zoë", 1999, "Birds", each[:1500]] for n, each in enumerate(paragraphs)]
    catalogue, table = [["ID", "Title", "Author", "Year", "Subjects", "Abstract"], *rows], io.StringIO()
    csv.writer(table).writerows(catalogue)
    marc = [files.marc_record(row[0], row[1], row[2], row[4]) for row in rows]
    chunks = ["\n\n".join(paragraphs[start : start + 10]) for start in range(0, len(paragraphs), 10)]
    plain = [each.translate(str.maketrans("", "", "\\{}")) for each in paragraphs]
    members = {f"{n}.txt": chunk.encode() for n, chunk in enumerate(chunks)}
    mail = (files.message(f"N{n}", chunk).as_bytes() for n, chunk in enumerate(chunks))
    elements = "".join(f"<text:p>{escape(each)}</text:p>" for each in paragraphs)
    return {
        "text.txt": text.encode(),
        "windows-1252.txt": text.encode("cp1252", "ignore"),
        "latex.tex": text.replace("%", r"\%").encode(),
        "json.json": json.dumps(paragraphs).encode(),
        "xml.xml": f'<a xmlns:text="t">{elements}</a>'.encode(),
        "word.docx": files.docx(paragraphs),
        "slides.pptx": files.pptx([(chunk, "Notes") for chunk in chunks]),
        "table.xlsx": files.xlsx([[n, n / 7, each[:1500]] for n, each in enumerate(paragraphs)]),
        "writing.odt": files.opendocument("text", elements),
        "table.ods": files.opendocument("spreadsheet", files.open_table(rows)),
        "rich.rtf": (r"{\rtf1\ansi " + r"\par ".join(plain) + "}").encode("ascii", "ignore"),
        "book.epub": files.epub(chunks),
        "mail.mbox": b"".join(b"From a@example.org Fri May 17 10:00:00 2019\n%s\n" % each for each in mail),
        "archive.zip": files.zipped(members),
        "archive.tgz": files.tarred(members, "gz"),
        "catalogue.csv": table.getvalue().encode(),
        "catalogue.xlsx": files.xlsx(catalogue),
        "marc.mrc": b"".join(record.as_marc() for record in marc),
        "marc.xml": b"<collection>%s</collection>" % b"".join(map(pymarc.record_to_xml, marc)),
        "references.ris": "".join(f"TY  - JOUR\nTI  - {each[:60]}\nAB  - {each}\nER  - \n" for each in plain).encode(),
        "references.bib": "".join(
            f"@article{{k{n}, title={{{each[:60]}}}, abstract={{{each.replace('@', '')}}}}}\n"
            for n, each in enumerate(plain)
        ).encode(),
    }


def cpu_seconds():
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def report(label, origin, contents, **options):
    timings = []
    for _ in range(RUNS):
        started = cpu_seconds()
        documents = [document for name, data in contents for document in files.read(name, data, **options)]
        timings.append(cpu_seconds() - started)
    size = sum(len(data) for _, data in contents) / 1e6
    text = sum(len(document.text) + len(document.margins) for document in documents) / 1e6
    best = min(timings)
    print(f"| {label} | {origin} | {size:.1f} | {len(documents):,} | {best:.2f} | {text / best:.1f} |", flush=True)
    return documents


def main(folder):
    def real(ending):
        return sorted(Path(folder).rglob(f"*.{ending}"), key=lambda path: path.stat().st_size)

    def loaded(paths):
        return [(path.name, path.read_bytes()) for path in paths]

    print("| Format | Origin | MB | Documents | CPU seconds | Million characters a second |\n|---|---|---|---|---|---|")
    book, *_ = report("pdf", "real", loaded(real("pdf")[-1:]))
    report("html", "real", loaded(real("html")))
    for ending in SAVED_ELSEWHERE:
        if largest := [path for path in real(ending)[-1:] if path.stat().st_size > 500_000]:
            report(ending, "real", loaded(largest))
    lines = ("".join(filter(str.isprintable, " ".join(each.split()))) for each in book.text.split("\n\n"))
    for name, data in written(list(filter(None, lines))).items():
        report(name, "written", [(name, data)])
    if "eng" in ocr.installed_languages():
        page = scanned(*["The heron stood still by the river at dawn"] * 16)
        report("scanned page", "written", [("scan.pdf", pdf(page))], ocr_languages=("eng",))


if __name__ == "__main__":
    main(sys.argv[1])
