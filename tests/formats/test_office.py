import io
import struct
import zipfile

import pytest

from lsadesk.errors import UnreadableError
from lsadesk.formats.placeholders import with_placeholders
from tests.formats import files
from tests.formats.files import PROPERTIES, one, open_table, opendocument, properties, saved

OPEN_TEXT = (
    "<text:h>Heading</text:h><text:p>Before<text:note><text:note-citation>1</text:note-citation><text:note-body>"
    "<text:p>noteword</text:p></text:note-body></text:note><text:s/>after<office:annotation><text:p>remarkword</text:p>"
    "</office:annotation> on <text:date>3 March</text:date></text:p><text:p>un<draw:frame><draw:text-box>"
    "<text:p>boxword</text:p></draw:text-box></draw:frame><draw:rect><text:p>shapeword</text:p></draw:rect>split"
    f"</text:p>{open_table([['cella', 'cellb']])}"
)
RTF = (
    r"{\rtf1\ansi\ansicpg1252{\info{\title \'dcber V\'f6gel}{\author Zo\'eb Ovid}{\creatim\yr2019\mo5\dy17}}"
    r"{\header headword\par}{\footer footword\par}Heading\par Before{\footnote noteword} after"
    r"{\*\annotation remarkword}\par{\shp{\*\shpinst{\shptxt boxword\par}}}\par"
    r"\trowd\cellx100\cellx200\intbl cella\cell cellb\cell\row\pard}"
)
WRITINGS = {
    "docx": files.docx(["Heading", "Before after"]),
    "doc": saved("birds.doc"),
    "odt": opendocument("text", OPEN_TEXT),
    "fodt": opendocument("text", OPEN_TEXT, flat=True),
    "rtf": RTF.encode(),
}
BUDGET = [["Item", "Cost"], ["Café", 12345.5]]


def open_slide(text, notes):
    frame = "<draw:frame><draw:text-box><text:p>{}</text:p></draw:text-box></draw:frame>".format
    return f"<draw:page>{frame(text)}<presentation:notes>{frame(notes)}</presentation:notes></draw:page>"


@pytest.mark.parametrize("kind", WRITINGS)
def test_writing_yields_notes_headers_boxes_tables_and_properties(kind):
    document = one(f"a.{kind}", WRITINGS[kind])
    assert document.text.startswith("Heading\n\nBefore after")
    assert "cella\tcellb" in document.text
    assert {"noteword", "remarkword", "boxword"} <= set(document.text.split())
    assert {"headword", "footword"} <= set(f"{document.text} {document.margins}".split())
    assert properties(document) == PROPERTIES


@pytest.mark.parametrize("kind", WRITINGS)
@pytest.mark.parametrize("name", ["no extension", "wrong.DOC"])
def test_content_and_not_the_name_decides_the_format(kind, name):
    assert one(name, WRITINGS[kind]) == one(f"a.{kind}", WRITINGS[kind])


def test_opendocument_keeps_dates_and_words_that_a_shape_interrupts():
    paragraphs = one("a.odt", WRITINGS["odt"]).text.split("\n\n")
    assert {"Before after on 3 March", "unsplit", "shapeword"} <= set(paragraphs)


SLIDES = [("Slide0 head", "spoken0"), ("", ""), ("Slide2 head", "spoken2")]
DECKS = {
    "pptx": files.pptx(SLIDES),
    "ppt": saved("deck.ppt"),
    "odp": opendocument("presentation", "".join(open_slide(*slide) for slide in SLIDES)),
}


@pytest.mark.parametrize("kind", DECKS)
def test_slides_keep_their_numbers_and_speaker_notes_past_an_empty_one(kind):
    deck = one(f"a.{kind}", DECKS[kind])
    assert (deck.kind, len(deck.pages), deck.authors) == (kind, 3, ("Zoë Ovid",))
    first, third = deck.text[: deck.pages[1]], deck.text[deck.pages[2] :]
    assert first.startswith("Slide0 head") and first.strip().endswith("spoken0")
    assert third.startswith("Slide2 head") and third.endswith("spoken2")


def test_old_slides_gain_the_placeholders_that_they_lack_from_the_latest_save():
    def record(kind, content, instance=0):
        return struct.pack("<HHI", instance << 4, kind, len(content)) + content

    slide = record(1011, bytes(20))
    listed = slide + record(4008, b"Herons\rby the river") + slide + slide + record(4000, "Цапля".encode("utf-16-le"))
    stale = record(1000, record(4080, slide + record(4008, b"Deleted")))
    latest = record(1000, record(4080, slide + record(4008, b"Master"), instance=1) + record(4080, listed))
    data = files.compound({"PowerPoint Document": stale + latest})
    assert with_placeholders(["by the  river", "Box", ""], data) == ["Herons\nby the  river", "Box", "Цапля"]


def edited(package, name, old, new):
    with zipfile.ZipFile(io.BytesIO(package)) as archive:
        parts = {each: archive.read(each).decode() for each in archive.namelist()}
    assert old in parts[name]
    return files.zipped(parts | {name: parts[name].replace(old, new)})


def test_picture_on_a_slide_gives_its_description_but_not_its_file_name():
    pictures = "".join(
        f'<p:pic><p:nvPicPr><p:cNvPr id="5" name="" descr="{each}"/></p:nvPicPr></p:pic>'
        for each in ("IMG_1.JPG", "A heron")
    )
    deck = edited(files.pptx([("Birds", "")]), "ppt/slides/slide0.xml", "</p:spTree>", f"{pictures}</p:spTree>")
    assert one("a.pptx", deck).text.split() == ["Birds", "[A", "heron]"]


def test_page_header_set_as_a_table_is_not_taken_for_the_opening():
    cell = "<w:tc><w:p><w:r><w:t>{}</w:t></w:r></w:p></w:tc>".format
    table = f"<w:tbl><w:tr>{cell('Fen Trust')}{cell('Draft')}</w:tr></w:tbl></w:hdr>"
    document = one("a.docx", edited(files.docx(["Herons"]), "word/header1.xml", "</w:hdr>", table))
    assert document.text.startswith("Herons") and "Fen Trust" in document.margins


def test_stand_ins_in_a_page_header_are_left_out():
    fields = "headword<text:title>???</text:title><text:date>00/00/0000</text:date>"
    data = edited(opendocument("text", "<text:p><text:date>May</text:date></text:p>"), "styles.xml", "headword", fields)
    assert (one("a.odt", data).text, one("a.odt", data).margins) == ("May", "headword\nfootword")


WORKBOOKS = {
    "xlsx": files.xlsx(BUDGET, [["othersheet"]]),
    "xls": saved("budget.xls"),
    "ods": opendocument("spreadsheet", open_table(BUDGET) + open_table([["othersheet"]])),
}


@pytest.mark.parametrize("kind", WORKBOOKS)
def test_ordinary_workbook_is_one_document_with_every_sheet_and_its_page_header(kind):
    workbook = one(f"a.{kind}", WORKBOOKS[kind])
    assert workbook.kind == kind
    assert "Café\t12345.5" in workbook.text and "othersheet" in workbook.text
    assert "headword" in f"{workbook.text} {workbook.margins}".split()


def test_book_is_read_in_the_order_of_its_spine():
    book = one("a.epub", files.epub(["First été.", "Second.", "Third."]))
    assert book.text == "First été.\n\nSecond.\n\nThird."
    assert (properties(book), book.isbns) == (PROPERTIES, ("9780201616224",))


def test_locked_files_say_so():
    locked_open = files.zipped({"content.xml": "x", "META-INF/manifest.xml": "<m><encryption-data/></m>"})
    for name, data in {"a.docx": files.compound({"EncryptedPackage": b"x" * 99}), "a.odt": locked_open}.items():
        with pytest.raises(UnreadableError, match="password"):
            one(name, data)


@pytest.mark.parametrize("kind", ["docx", "odt"])
def test_half_a_file_is_called_damaged(kind):
    with pytest.raises(UnreadableError, match="damaged"):
        one(f"a.{kind}", WRITINGS[kind][: len(WRITINGS[kind]) // 2])


def with_runs(runs):
    return edited(files.docx(["Heading", "PLACE"]), "word/document.xml", "<w:r><w:t>PLACE</w:t></w:r>", runs)


@pytest.mark.parametrize(
    ("inside", "shown"),
    [
        ('<w:t>10</w:t><w:sym w:font="Symbol" w:char="F06D"/><w:t>g</w:t>', "10μg"),
        ('<w:t>TNF-</w:t></w:r><w:r><w:rPr><w:rFonts w:ascii="Symbol"/></w:rPr><w:t>a</w:t>', "TNF-α"),
        (
            "<w:ruby><w:rt><w:r><w:t>とう</w:t></w:r></w:rt><w:rubyBase><w:r><w:t>東京</w:t></w:r></w:rubyBase></w:ruby>",
            "東京",
        ),
        ('<w:t>Ash</w:t><w:ptab w:alignment="right"/><w:t>London</w:t>', "Ash\tLondon"),
    ],
)
def test_word_is_read_as_it_is_shown(inside, shown):
    assert one("a.docx", with_runs(f"<w:r>{inside}</w:r>")).text.split("\n\n")[1] == shown


def test_a_heading_that_repeats_the_page_header_stays():
    assert one("a.docx", files.docx(["headword", "Body"])).text.startswith("headword\n\nBody")


def test_rtf_leaves_out_deleted_words_and_reads_the_symbol_font():
    fonts = r"{\rtf1\ansi{\fonttbl{\f0 Arial;}{\f1\fcharset2 Symbol;}}"
    text = fonts + r"Take {\deleted\revauthdel1 fifty}{\revised sixty} {\b\f1\insrsid7 m}g, caf\u233?\par}"
    assert one("a.rtf", text).text == "Take sixty μg, café"


@pytest.mark.parametrize(
    ("code", "value", "shown"),
    [
        ("hh:mm", 9.5 / 24, "09:30"),
        (r"[$-409]h:mm\ AM/PM;@", 13.5 / 24, "1:30 PM"),
        ("[h]:mm:ss", 37.5 / 24, "37:30:00"),
        ("00000", 2134, "02134"),
        ("&quot;INV-&quot;0000", 42, "INV-0042"),
        (r"000\-00\-0000", 123456789, "123-45-6789"),
        (r"[&lt;=9999999]###\-####;\(###\)\ ###\-####", 5551234567, "(555) 123-4567"),
    ],
)
def test_excel_times_and_codes_are_read_as_they_are_shown(code, value, shown):
    book = edited(files.xlsx([["When", value]]), "xl/worksheets/sheet0.xml", 'r="B1"', 'r="B1" s="1"')
    formats = f'<numFmts><numFmt numFmtId="164" formatCode="{code}"/></numFmts>'
    styles = f'<styleSheet>{formats}<cellXfs><xf numFmtId="0"/><xf numFmtId="164"/></cellXfs></styleSheet>'
    with zipfile.ZipFile(data := io.BytesIO(book), "a") as package:
        package.writestr("xl/styles.xml", styles)
    assert f"When\t{shown}" in one("a.xlsx", data.getvalue()).text.splitlines()


def test_times_and_postcodes_in_an_old_workbook_are_read_as_they_are_shown():
    assert one("a.xls", files.saved("codes.xls")).text.split() == ["Rounds", "02134", "7", "09:00", "09:20", "02135"]
    assert "Ann\t9:30\t02138" in one("a.xls", files.saved("euros.xls")).text  # Its default style is a currency.
