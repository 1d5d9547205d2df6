"""Writers of real files, and the way to read one back.

The old binary Office formats are too intricate to write here: saved/ holds our own texts as LibreOffice 7.4 saved them.
"""

import io
import lzma
import struct
import tarfile
import zipfile
from email.message import EmailMessage
from pathlib import Path
from xml.sax.saxutils import escape

import pymarc

from lsadesk.formats.document import ReadOptions
from lsadesk.formats.reading import read_documents

OOXML = "http://schemas.openxmlformats.org"
RELATIONS = f"{OOXML}/officeDocument/2006/relationships"
DC = 'xmlns:dc="http://purl.org/dc/elements/1.1/"'
PROPERTIES = ("Über Vögel", ("Zoë Ovid",), "2019-05-17")


def read(name, data, **options):
    return list(read_documents(name, data.encode() if isinstance(data, str) else data, ReadOptions(**options)))


def one(name, data, **options):
    (document,) = read(name, data, **options)
    return document


def properties(document):
    return document.title, document.authors, document.date


def found(library, query):
    return sorted(hit.title for hit in library.search(query).keyword if hit.complete)


def saved(name):
    return lzma.decompress((Path(__file__).parent / "saved" / f"{name}.xz").read_bytes())


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def tarred(files, packing=""):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode=f"w:{packing}") as archive:
        for name, content in files.items():
            entry = tarfile.TarInfo(name)
            entry.size = len(content)
            archive.addfile(entry, io.BytesIO(content))
    return buffer.getvalue()


def _relations(targets):
    listed = (f'<Relationship Id="{key}" Type="{kind}" Target="{target}"/>' for key, kind, target in targets)
    return f'<Relationships xmlns="{OOXML}/package/2006/relationships">{"".join(listed)}</Relationships>'


def _office(family, parts, links):
    """`parts` is {path: (kind, XML)}, the main one first. `links` is {path: paths}; each link's id is a file's stem."""
    files = {path: xml for path, (_, xml) in parts.items()}
    for path, targets in links.items():
        folder, _, name = path.rpartition("/")
        files[f"{folder}/_rels/{name}.rels"] = _relations(
            (Path(target).stem, f"{RELATIONS}/{parts[target][0]}", f"/{target}") for target in targets
        )
    core = ("core", f"{OOXML}/package/2006/relationships/metadata/core-properties", "docProps/core.xml")
    files["_rels/.rels"] = _relations([("main", f"{RELATIONS}/officeDocument", next(iter(parts))), core])
    files["docProps/core.xml"] = (
        f'<coreProperties xmlns="{OOXML}/package/2006/metadata/core-properties" {DC} '
        'xmlns:t="http://purl.org/dc/terms/"><dc:title>Über Vögel</dc:title><dc:creator>Zoë Ovid</dc:creator>'
        "<t:created>2019-05-17T10:00:00Z</t:created></coreProperties>"
    )
    media = f"application/vnd.openxmlformats-officedocument.{family}"
    types = "".join(
        f'<Override PartName="/{path}" ContentType="{media}.{kind}+xml"/>' for path, (kind, _) in parts.items()
    )
    return zipped({"[Content_Types].xml": f'<Types xmlns="{OOXML}/package/2006/content-types">{types}</Types>'} | files)


def docx(paragraphs):
    """With a header, a footer, a footnote, a comment, a text box and a table."""

    def part(root, inside):
        spaces = f'xmlns:w="{OOXML}/wordprocessingml/2006/main" xmlns:r="{RELATIONS}"'
        return f'<w:{root} {spaces} xmlns:v="urn:schemas-microsoft-com:vml">{inside}</w:{root}>'

    def line(text):
        return f"<w:p><w:r><w:t>{text}</w:t></w:r></w:p>"

    body = "".join(map(line, map(escape, paragraphs))) + (
        '<w:p><w:r><w:footnoteReference w:id="2"/></w:r><w:r><w:commentReference w:id="0"/></w:r><w:r><w:pict><v:shape>'
        f"<v:textbox><w:txbxContent>{line('boxword')}</w:txbxContent></v:textbox></v:shape></w:pict></w:r></w:p>"
        f"<w:tbl><w:tr><w:tc>{line('cella')}</w:tc><w:tc>{line('cellb')}</w:tc></w:tr></w:tbl><w:sectPr>"
        '<w:headerReference w:type="default" r:id="header1"/><w:footerReference w:type="default" r:id="footer1"/>'
        "</w:sectPr>"
    )
    parts = {
        "word/document.xml": ("document.main", part("document", f"<w:body>{body}</w:body>")),
        "word/header1.xml": ("header", part("hdr", line("headword"))),
        "word/footer1.xml": ("footer", part("ftr", line("footword"))),
        "word/footnotes.xml": ("footnotes", part("footnotes", f'<w:footnote w:id="2">{line("noteword")}</w:footnote>')),
        "word/comments.xml": ("comments", part("comments", f'<w:comment w:id="0">{line("remarkword")}</w:comment>')),
    }
    return _office("wordprocessingml", parts, {"word/document.xml": list(parts)[1:]})


def pptx(slides):
    """Each slide is its text and its speaker notes."""
    spaces = f'xmlns:p="{OOXML}/presentationml/2006/main" xmlns:a="{OOXML}/drawingml/2006/main" xmlns:r="{RELATIONS}"'

    def part(root, text):
        shape = (
            '<p:sp><p:nvSpPr><p:cNvPr id="2" name=""/><p:cNvSpPr/><p:nvPr><p:ph type="body" idx="1"/></p:nvPr>'
            f"</p:nvSpPr><p:txBody><a:p><a:r><a:t>{escape(text)}</a:t></a:r></a:p></p:txBody></p:sp>"
        )
        return f"<p:{root} {spaces}><p:cSld><p:spTree>{shape if text else ''}</p:spTree></p:cSld></p:{root}>"

    order = "".join(f'<p:sldId id="{256 + number}" r:id="slide{number}"/>' for number in range(len(slides)))
    main = f"<p:presentation {spaces}><p:sldIdLst>{order}</p:sldIdLst></p:presentation>"
    parts, links = {"ppt/presentation.xml": ("presentation.main", main)}, {"ppt/presentation.xml": []}
    for number, (text, notes) in enumerate(slides):
        slide, spoken = f"ppt/slides/slide{number}.xml", f"ppt/notesSlides/notes{number}.xml"
        parts |= {slide: ("slide", part("sld", text)), spoken: ("notesSlide", part("notes", notes))}
        links["ppt/presentation.xml"].append(slide)
        links[slide] = [spoken]
    return _office("presentationml", parts, links)


def xlsx(*sheets):
    def cell(value, place):
        if isinstance(value, str):
            return f'<c r="{place}" t="inlineStr"><is><t>{escape(value)}</t></is></c>'
        return f'<c r="{place}"><v>{value}</v></c>'

    spaces = f'xmlns="{OOXML}/spreadsheetml/2006/main" xmlns:r="{RELATIONS}"'
    order = "".join(f'<sheet name="S{n}" sheetId="{n + 1}" r:id="sheet{n}"/>' for n in range(len(sheets)))
    parts = {"xl/workbook.xml": ("sheet.main", f"<workbook {spaces}><sheets>{order}</sheets></workbook>")}
    for number, rows in enumerate(sheets):
        data = "".join(
            f'<row r="{y}">{"".join(cell(value, f"{chr(65 + x)}{y}") for x, value in enumerate(row))}</row>'
            for y, row in enumerate(rows, 1)
        )
        head = "<headerFooter><oddHeader>&amp;Cheadword</oddHeader></headerFooter>"
        sheet = f"<worksheet {spaces}><sheetData>{data}</sheetData>{head}</worksheet>"
        parts[f"xl/worksheets/sheet{number}.xml"] = ("worksheet", sheet)
    return _office("spreadsheetml", parts, {"xl/workbook.xml": list(parts)[1:]})


def opendocument(kind, body, flat=False):
    names = ("office", "text", "table", "draw", "style", "meta", "presentation")
    spaces = " ".join([DC, *(f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for name in names)])
    parts = {
        "meta": "<office:meta><dc:title>Über Vögel</dc:title><meta:initial-creator>Zoë Ovid</meta:initial-creator>"
        "<meta:creation-date>2019-05-17T10:00:00</meta:creation-date></office:meta>",
        "styles": "<office:master-styles><style:master-page><style:header><text:p>headword</text:p></style:header>"
        "<style:footer><text:p>footword</text:p></style:footer></style:master-page></office:master-styles>",
        "content": f"<office:body><office:{kind}>{body}</office:{kind}></office:body>",
    }
    if flat:
        return f"<office:document {spaces}>{''.join(parts.values())}</office:document>".encode()
    files = {
        f"{name}.xml": f"<office:document-{name} {spaces}>{xml}</office:document-{name}>" for name, xml in parts.items()
    }
    media = f"application/vnd.oasis.opendocument.{kind}"
    return zipped({"mimetype": media, "META-INF/manifest.xml": "<manifest/>"} | files)


def open_table(rows):
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'.format
    lines = (f"<table:table-row>{''.join(cell(escape(str(each))) for each in row)}</table:table-row>" for row in rows)
    return f'<table:table table:name="One">{"".join(lines)}</table:table>'


def epub(chapters):
    """The chapters are stored and named against their reading order."""
    numbers = range(len(chapters), 0, -1)
    items = "".join(f'<item id="c{number}" href="part%20{number}.xhtml"/>' for number in sorted(numbers))
    spine = "".join(f'<itemref idref="c{number}"/>' for number in numbers)
    index = (
        f"<package {DC}><metadata><dc:title>Über Vögel</dc:title><dc:creator>Zoë Ovid</dc:creator>"
        "<dc:date>2019-05-17</dc:date><dc:identifier>urn:isbn:9780201616224</dc:identifier></metadata>"
        f"<manifest>{items}</manifest><spine>{spine}</spine></package>"
    )
    page = '<?xml version="1.0" encoding="UTF-8"?><html xmlns="x"><head><title/></head><body><p>{}</p></body></html>'
    files = {
        f"book/part {n}.xhtml": page.format(escape(text)) for n, text in sorted(zip(numbers, chapters, strict=True))
    }
    container = '<container><rootfile full-path="book/index.opf"/></container>'
    return zipped({"META-INF/container.xml": container, "book/index.opf": index} | files)


def message(subject="Über Vögel", body="The heron stood still.", attachments=(), identifier=None):
    mail = EmailMessage()
    mail["From"], mail["To"] = "Zoë Ovid <zoe@example.org>", "ann@example.org"
    mail["Subject"], mail["Date"] = subject, "Fri, 17 May 2019 10:00:00 +0000"
    if identifier:
        mail["Message-ID"] = f"<{identifier}>"
    mail.set_content(body)
    for name, data in dict(attachments).items():
        mail.add_attachment(data, "application", "octet-stream", filename=name)
    return mail


def marc_record(identifier, title, author, subject, isbn="0306406152", to_unicode=True):
    record = pymarc.Record(leader="00000nam  2200000   4500", to_unicode=to_unicode)
    record.add_field(pymarc.Field("001", data=identifier))
    fields = {
        "020": f"a{isbn} (pbk.)",
        "100": f"a{author},",
        "245": f"a{title} /",
        "260": "cc1999.",
        "650": f"a{subject}.",
    }
    for tag, value in fields.items():
        record.add_field(pymarc.Field(tag, pymarc.Indicators(" ", " "), [pymarc.Subfield(value[0], value[1:])]))
    return record


def compound(tree):
    """An OLE compound file (MS-CFB) of {name: bytes or a dictionary}, up to 50 KB, each stream under 4 KB."""
    end, free = 0xFFFFFFFE, 0xFFFFFFFF
    entries, small, small_chain = [["Root Entry", 5, free, free, 0, 0]], bytearray(), []

    def chained(table, count):
        table += [*range(len(table) + 1, len(table) + count), end]
        return len(table) - count

    def add(parent, children):
        before, link = parent, 3
        for name, content in children.items():
            entry = [name, 1 if isinstance(content, dict) else 2, free, free, 0, 0]
            before[link] = len(entries)
            entries.append(entry)
            before, link = entry, 2
            if isinstance(content, dict):
                add(entry, content)
            else:
                small.extend(content + bytes(-len(content) % 64))
                entry[4:] = chained(small_chain, -(-len(content) // 64)), len(content)

    def sectors(data):
        nonlocal body
        body += data + bytes(-len(data) % 512)
        return chained(chain, -(-len(data) // 512))

    add(entries[0], tree)
    body, chain = b"", [0xFFFFFFFD]
    entries[0][4:] = sectors(bytes(small)), len(small)
    small_table = sectors(struct.pack(f"<{len(small_chain)}I", *small_chain))
    layout = struct.Struct("<64sHBBIII36xIQ")
    directory = sectors(
        b"".join(
            layout.pack(name.encode("utf-16-le"), 2 * len(name) + 2, kind, 1, free, right, child, start, size)
            for name, kind, right, child, start, size in entries
        )
    )
    numbers = (0, 1, directory, 0, 4096, small_table, directory - small_table, end, 0, 0, *[free] * 108)
    header = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + struct.pack("<16x5H6x118I", 0x3E, 3, 0xFFFE, 9, 6, *numbers)
    return header + struct.pack("<128I", *chain, *[free] * (128 - len(chain))) + body
