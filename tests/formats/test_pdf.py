import zlib
from contextlib import closing

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lsadesk.formats.layout import set_margins_apart
from lsadesk.formats.pdf_links import has_only_links
from lsadesk.formats.pdf_pages import PdfPages
from tests.formats.files import PROPERTIES, found, one, properties, read
from tests.pdfs import Page, pdf, placed

WORDS = ["heron", "otter", "badger", "linnet", "marten", "plover", "stoat", "curlew"]
BODY = "".join(
    placed(f"The {word} was seen by the river at dawn", 72, 300 + 14 * row) for row, word in enumerate(WORDS)
)
LEFT = [f"in the left column a {word} goes on its way" for word in WORDS]
RIGHT = [f"in the right column a {word} comes home" for word in WORDS]


def test_hit_knows_its_page(library, write):
    write({"a.pdf": pdf(["An apple."], [], ["A quince."])})
    library.update()
    assert [hit.page for hit in library.search("quince").keyword] == [3]


def test_properties_are_taken():
    info = "/Title(Über Vögel)/Author(Zoë Ovid)/CreationDate(D:20190517100000Z)"
    assert properties(one("a.pdf", pdf(["Text."], info=info))) == PROPERTIES


def test_comments_and_filled_fields_are_read_but_not_a_typed_password():
    annotations = (
        "/Subtype/Text/Contents(remarkword)",
        "/Subtype/Widget/FT/Tx/T(name)/V(filledword)",
        "/Subtype/Widget/FT/Tx/Ff 8192/T(pin)/V(hiddenword)",
    )
    assert one("a.pdf", pdf(Page(placed("Form", 72, 72), annotations))).text == "Form\n\nremarkword\n\nfilledword"


@pytest.mark.parametrize("drawn", ["by column", "by line"])
def test_columns_are_read_one_after_the_other(drawn):
    heading = "A heading that is long enough to run across both of the columns below it"
    lines = [
        (row, placed(text, left, 120 + 14 * row))
        for left, column in ((60, LEFT), (320, RIGHT))
        for row, text in enumerate(column)
    ]
    if drawn == "by line":
        lines.sort(key=lambda line: line[0])
    page = Page(placed(heading, 100, 90) + "".join(drawing for _, drawing in lines))
    assert one("a.pdf", pdf(page)).text.split("\n") == [heading, *LEFT, *RIGHT]


@pytest.mark.parametrize("lengths", [(8, 8, 8), (8, 8, 8, 8), (8, 8, 8, 8, 8), (14, 14, 5)])
def test_many_columns_drawn_line_by_line_are_read_one_after_the_other(lengths):
    heading = "A heading that is long enough to run across the columns below it"
    columns = [
        [f"the {WORDS[row % 8]} lives in column no. {n}" for row in range(length)] for n, length in enumerate(lengths)
    ]
    lines = sorted(
        (row, n, placed(text, 30 + 115 * n, 120 + 14 * row, 7))
        for n, column in enumerate(columns)
        for row, text in enumerate(column)
    )
    page = Page(placed(heading, 40, 90) + "".join(drawing for *_, drawing in lines))
    assert one("a.pdf", pdf(page)).text.split("\n") == [heading, *(line for column in columns for line in column)]


def test_rows_of_a_wide_table_stay_together():
    rows = [
        (f"the {word} of the fens", f"seen {n} times this year", f"{n}.5 per-square-mile")
        for n, word in enumerate(WORDS)
    ]
    cells = (placed(cell, 60 + 150 * x, 120 + 14 * y) for y, row in enumerate(rows) for x, cell in enumerate(row))
    assert one("a.pdf", pdf(Page("".join(cells)))).text.split("\n") == [" ".join(row) for row in rows]


def test_rows_of_a_table_stay_together():
    rows = [(f"{word}-population-estimate-total", f"{word}-population-estimate-lowest") for word in WORDS]
    page = "".join(placed(a, 60, 120 + 14 * y) + placed(b, 280, 120 + 14 * y) for y, (a, b) in enumerate(rows))
    assert one("a.pdf", pdf(Page(page))).text.split("\n") == [" ".join(row) for row in rows]


def test_running_heads_and_stamps_are_found_by_keyword_and_kept_out_of_the_text(library, write):
    stamp = "Downloaded from example.org on 3 May 2020"
    bodies = [[f"The {word} {verb}" for verb in ("wakes", "feeds", "sleeps")] for word in WORDS]
    data = pdf(*([f"Fenland Quarterly {n + 10}", *body, stamp] for n, body in enumerate(bodies)))
    assert one("a.pdf", data).text == "\n\n".join(map("\n".join, bodies))
    assert one("a.pdf", pdf([*bodies[0], stamp])).margins == stamp
    write({"a.pdf": data})
    library.update()
    assert found(library, "fenland") == ["a.pdf"]


@pytest.mark.parametrize("junk", ["Microsoft Word - final.doc", "untitled", "paper.dvi", "doi:10.1/x", "0042", ""])
def test_junk_title_gives_way_to_the_largest_lines(junk):
    top = placed("Birds of the", 72, 72, 20) + placed("Winter Fens", 72, 96, 20) + placed("Zoe Ovid", 72, 130, 14)
    assert one("a.pdf", pdf(Page(top + BODY), info=f"/Title({junk})")).title == "Birds of the Winter Fens"


def test_short_title_in_mixed_sizes_beats_the_byline_and_loses_its_footnote_mark():
    top = "BT /F1 21 Tf 72 720 Td (R ) Tj /F1 17 Tf (FAQ) Tj /F1 9 Tf (1) Tj ET " + placed("Zoe Ovid", 72, 130, 14)
    assert one("a.pdf", pdf(Page(top + BODY))).title == "R FAQ"


def test_real_title_that_names_a_program_is_kept():
    assert one("a.pdf", pdf(["x"], info="/Title(Microsoft Excel for Birders)")).title == "Microsoft Excel for Birders"


def test_word_broken_at_a_line_end_is_found_and_marked_whole(library, write):
    write({"a.pdf": pdf(["She was a true libertar-", "ian of the Anglo-", "Saxon kind."])})
    library.update()
    (hit,) = library.search("libertarian").keyword
    assert [hit.snippet[start:end] for start, end, _ in hit.excerpt.highlights] == ["libertarian"]
    assert "Anglo-Saxon" in hit.snippet


def test_locked_and_truncated_are_listed_and_found_by_name_and_one_without_extension_is_read(library, write):
    whole = pdf(["A quince."])
    write({"payslip.pdf": pdf(["A quince."], locked=True), "torn.pdf": whole[:150], "bare": whole})
    skipped = dict(library.update().status.skipped)
    assert skipped == {"payslip.pdf": "locked by a password", "torn.pdf": "damaged or incomplete PDF"}
    assert [found(library, word) for word in ("payslip", "torn", "quince")] == [["payslip.pdf"], ["torn.pdf"], ["bare"]]


@given(st.lists(st.lists(st.sampled_from([*WORDS, "Journal 1234", "Journal 5678", "12345"]), max_size=7), max_size=9))
def test_setting_margins_apart_loses_no_line(pages):
    before = {line for page in pages for line in page}
    margins = set_margins_apart(pages)
    assert {line for page in pages for line in page} | set(margins.splitlines()) == before


def test_a_point_beside_a_short_line_is_nearest_to_its_last_letter():
    lines = placed("A long line that runs on across most of the width of the page", 72, 100) + placed("Ends.", 72, 113)
    pages = PdfPages(pdf(Page(lines)))
    text = pages.text(0)
    for left, top in ((110, 110), (340, 110), (600, 110), (340, 400)):
        assert text[: pages.nearest_character(0, left, top) + 1].endswith("Ends.")
    pages.close()


def text_of(drawing, **page):
    return one("a.pdf", pdf(Page(drawing, **page))).text


@pytest.mark.parametrize("mark", ["1", "23", "iv"])
def test_a_footnote_mark_is_no_part_of_its_word(mark):
    line = f"BT /F1 11 Tf 72 700 Td (In mp3 at Delhi) Tj /F1 6 Tf 83 6 Td ({mark}) Tj /F1 11 Tf 8 -6 Td ( now) Tj ET"
    assert text_of(line).split() == ["In", "mp3", "at", "Delhi", mark, "now"]


@pytest.mark.parametrize("spacing", [200, 300, 420])
def test_a_heading_with_its_letters_set_apart_is_read_as_words(spacing):
    letters = f" -{spacing} ".join(f"({letter})" for letter in "WORK EXPERIENCE")
    assert text_of(f"BT /F1 12 Tf 72 700 Td [{letters}] TJ ET") == "WORK EXPERIENCE"


def test_short_words_and_the_letters_over_a_table_stay_apart():
    assert text_of(placed("So x y is to be as it is", 72, 72)) == "So x y is to be as it is"
    assert text_of(placed("Play C D E F G A B now", 72, 72)) == "Play C D E F G A B now"
    assert text_of("".join(placed(letter, 72 + 30 * n, 72) for n, letter in enumerate("MTWTFSS"))) == "M T W T F S S"


@pytest.mark.parametrize("is_drawn_first", [True, False])
def test_a_drop_capital_starts_its_word(is_drawn_first):
    initial = placed("M", 72, 128, 48)
    lines = "".join(placed(line, 114, 100 + 14 * row) for row, line in enumerate(["arshes lie", "east of", "town"]))
    lines += placed("and run on below", 72, 150)
    assert text_of(initial + lines if is_drawn_first else lines + initial).split()[:3] == ["Marshes", "lie", "east"]


@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
@pytest.mark.parametrize("turn", ["", "0 1 -1 0 700 0 cm ", "0 -1 1 0 -100 700 cm "])
def test_a_page_on_its_side_is_read_from_its_first_line(rotation, turn):
    assert text_of(turn + BODY, rotation=rotation) == text_of(BODY)


def test_the_arabic_lam_alef_keeps_its_order():
    letters = "<41> <0645> <42> <06440627> <43> <0633> <44> <0644> <45> <0627>"
    assert one("a.pdf", pdf(["ABCDE"], letters=letters)).text == "السلام"


def test_a_word_broken_across_pages_is_joined_without_the_page_number():
    pages = ["The fens saw much", "in the recon-", "7"], ["struction of their dykes", "and drains", "8"]
    document = one("a.pdf", pdf(*pages))
    assert document.text == "The fens saw much\nin the reconstruction\n\nof their dykes\nand drains"
    assert document.text[document.pages[1] :].startswith("of their")


def test_a_compound_at_a_line_end_is_found_whole_and_by_its_halves(library, write):
    write({"a.pdf": pdf(["A well-", "known song about a reed-", "bed where the bed is soft, for a ship-", "ment."])})
    library.update()
    assert library.text("a.pdf") == "A well-known song about a reedbed where the bed is soft, for a shipment."
    assert [found(library, word) for word in ("known", "wellknown", "reed", "ment")] == [["a.pdf"]] * 3 + [[]]


def test_a_chosen_option_is_read_as_it_is_shown():
    choice = "/Subtype/Widget/FT/Ch/Ff 131072/T(land)/Opt[[(ES)(Spain)][(PT)(Portugal)]]/V(PT)"
    assert text_of(placed("Form", 72, 72), annotations=(choice,)) == "Form\n\nPortugal"


def test_a_file_pinned_to_a_page_is_a_document():
    # Object 4 is the first page's drawing.
    pinned = "/Subtype/FileAttachment/FS<</Type/Filespec/F(minutes.txt)/EF<</F 4 0 R>>>>"
    _, attached = read("a.pdf", pdf(Page("% A medlar."), Page(BODY, (pinned,))))
    assert (attached.part, attached.text) == ("minutes.txt", "% A medlar.")


@pytest.mark.parametrize("packing", [zlib.compress, bytes, lambda objects: zlib.compress(objects)[:-9]])
@pytest.mark.parametrize("kind", [b"Link", b"Text"])
def test_annotations_are_taken_for_links_only_when_all_can_be_seen_to_be(packing, kind):
    objects = packing(b"7 0 <</Subtype /%s/Rect[0 0 9 9]>>" % kind)
    data = b"<</Subtype/Link/Rect[0 0 9 9]>> <</Type/ObjStm/N 1/First 4>>\nstream\n%s\nendstream" % objects
    assert has_only_links(data) == (packing is zlib.compress and kind == b"Link")


def test_a_comment_after_many_links_is_read():
    pages = Page(BODY, ("/Subtype/Link",) * 80), Page(BODY, ("/Subtype/Text/Contents(remarkword)",))
    assert one("a.pdf", pdf(*pages)).text.endswith("remarkword")


@pytest.mark.parametrize(("units", "read_as"), [("d835dc65", "\U0001d465\U0001d465 "), ("d800", "")])
def test_a_footnote_mark_is_found_after_a_character_of_two_units_or_half_of_one(units, read_as):
    line = "BT /F1 11 Tf 72 700 Td (@@ at Delhi) Tj /F1 6 Tf 3 Ts (1) Tj ET"
    assert one("a.pdf", pdf(Page(line), letters=f"<40> <{units}>")).text == f"{read_as}at Delhi 1"


def test_a_subscript_stays_in_its_word():
    assert text_of("BT /F1 11 Tf 72 700 Td (Add CaCO) Tj /F1 6 Tf -2 Ts (3) Tj ET") == "Add CaCO3"


def test_the_preview_marks_the_words_that_were_mended(library, write):
    spaced = " -300 ".join(f"({letter})" for letter in "PREFACE")
    heading = f"BT /F1 12 Tf 72 740 Td [{spaced}] TJ 0 -20 Td (At Delhi) Tj /F1 6 Tf 4 Ts (1) Tj 0 Ts ET "
    write({"a.pdf": (data := pdf(Page(heading + placed("a well-", 72, 100) + placed("known fen", 72, 114))))})
    library.update()
    (hit,) = library.search("preface delhi known").keyword
    with closing(PdfPages(data)) as pages:
        marked = [pages.text(0)[start:end] for start, end, _ in pages.find(0, hit.marker)]
    assert marked == ["P R E F A C E", "Delhi", "known"]
