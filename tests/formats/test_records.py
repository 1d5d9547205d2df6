import csv
import io

import pymarc
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lsadesk.errors import UsageError
from lsadesk.formats.tables import read_table
from lsadesk.indexing.table_choices import is_table
from tests.formats import files
from tests.formats.files import found, marc_record, one, read

HEADER = ["ID", "Title", "Author", "Year", "Subjects", "ISBN"]
ROWS = [
    ["b1", "Über Vögel", "Ovid, Zoë", 1999, "Wading birds", "0306406152"],
    ["b2", "Spring moths", "Pliny", 1999, "Insects", "9780201616224"],
]
MARC = [marc_record(key, title, author, subject, isbn) for key, title, author, _, subject, isbn in ROWS]
# MARC-8 puts an accent before its letter.
MARC_8 = marc_record("b1", "\xe8Uber V\xe8ogel", "Ovid, Zo\xe8e", "Wading birds", to_unicode=False).as_marc()
RIS = "TY  - BOOK\nID  - {}\nTI  - {}\nAU  - {}\nPY  - {}///\nKW  - {}\nSN  - {}\nER  - \n\n"
BIBTEX = "@Book{{{},\n title = {{{}}},\n author = {{{}}},\n year = {},\n keywords = {{{}}},\n isbn = {{{}}}\n}}\n"
MARC_XML = b"".join(map(pymarc.record_to_xml, MARC))


def separated(rows, separator=","):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue()


CATALOGUES = {
    "utf8.mrc": b"".join(record.as_marc() for record in MARC),
    "marc8.mrc": MARC_8 + MARC[1].as_marc(),
    "marc.xml": b'<collection xmlns="http://www.loc.gov/MARC21/slim">%s</collection>' % MARC_XML,
    "harvest.xml": b"<OAI-PMH><record><metadata>%s</metadata></record></OAI-PMH>" % MARC_XML,
    "styled.xml": b'<?xml version="1.0"?><?xml-stylesheet href="a.xsl"?><bibs><bib>%s</bib></bibs>' % MARC_XML,
    "joined.xml": b"".join(b'<?xml version="1.0"?>\n' + pymarc.record_to_xml(record) for record in MARC),
    "marked.mrc": b"\xef\xbb\xbf\r\n" + b"".join(record.as_marc().replace(b"4500", b"    ", 1) for record in MARC),
    "misflagged.mrc": MARC_8[:9] + b"a" + MARC_8[10:] + MARC[1].as_marc(),
    "windows.mrc": b"".join(record.as_marc() for record in MARC).decode().encode("cp1252"),
    "a.mrk": "\n".join(map(str, MARC)).replace("ö", "{uml}o"),
    "a.ris": "".join(RIS.format(*row) for row in ROWS),
    "ris.txt": "".join(RIS.format(*row) for row in ROWS).replace("\n", "\r\n").encode("utf-8-sig"),
    "a.bib": "".join(BIBTEX.format(*row) for row in ROWS).replace("Ü", r"{\"U}").replace("ö", r"\"{o}"),
    "a.csv": separated([HEADER, *ROWS]),
    "unicode text.txt": ("Our books\r\n\r\n" + separated([HEADER, *ROWS], "\t")).encode("utf-16"),
    "titled.csv": separated([["My shelf"], [], HEADER, ROWS[0], ["---"], HEADER, ROWS[1], []], ";").encode("cp1252"),
    "a.tsv": separated([map(str.upper, HEADER), *ROWS], "\t").encode("utf-16"),
    "a.xlsx": files.xlsx([["My shelf"], [], HEADER, *([*row[:-1], int(row[-1])] for row in ROWS)]),
    "a.ods": files.opendocument("spreadsheet", files.open_table([HEADER, *ROWS])),
}


@pytest.mark.parametrize("name", CATALOGUES)
def test_each_record_is_a_document(name):
    cards = [
        (each.kind, each.part, each.title, each.authors, each.date, each.subjects, each.isbns)
        for each in read(name, CATALOGUES[name])
    ]
    assert cards == [
        ("record", key, title, (author,), str(year), (subject,), (isbn,))
        for key, title, author, year, subject, isbn in ROWS
    ]


def test_records_are_found_by_subject_isbn_and_author(library, write):
    write(CATALOGUES)
    library.update()
    for query in ("subject:wading", "isbn:0-306-40615-2", "isbn:9780306406157", "author:ovid", "ovid", "vogel"):
        assert found(library, query) == ["Über Vögel"] * len(CATALOGUES), query
    assert found(library, "subject:moths") == []


def test_an_author_is_found_with_the_surname_first_or_last_but_not_across_two_authors(library, write):
    rows = [["Title", "Author"], ["A", "Eyre, Jane"], ["B", "Jane Eyre"], ["C", "Bennet, Jane; Eyre, John"]]
    write({"a.csv": separated(rows)})
    library.update()
    for query in ('author:"Jane Eyre"', 'author:"Eyre, Jane"'):
        assert sorted(hit.title for hit in library.search(query).keyword) == ["A", "B"]


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize("later", ["Plain", '"Quoted, twice"', '"On two\nlines"', '"Lear" and its critics'])
def test_a_quote_that_is_never_closed_costs_no_row(separator, later):
    titles = ["Title", "First", '"Hamlet: a study', later, "Last"]
    text = "\n".join(f"{title}{separator}{'Author' if title == 'Title' else 'Ovid'}" for title in titles)
    records = read("a.csv", text)
    assert [each.authors for each in records] == [("Ovid",)] * 4
    assert records[1].title == '"Hamlet: a study'


def test_writing_with_a_tabbed_heading_stays_one_document():
    text = "Title\tAuthor\nMy year\tMe\n\nIt began in January.\nThen it went on.\n"
    assert one("a.txt", text).text == text


def test_old_excel_catalogue_with_numbers_for_a_title_and_an_isbn():
    cards = [(each.title, each.date, each.isbns) for each in read("a.xls", files.saved("shelf.xls"))]
    assert cards == [("Birds", "1999", ("9780201616224",)), ("1984", "1949", ("0306406152",))]


@pytest.mark.parametrize(
    ("header", "count"),
    [
        ("id,title,abstract", 2),
        ("id,title,text", 2),
        ("Signatur,Titel,Verfasser", 2),
        ("dc.identifier,dc.title[en_US],dc.contributor.author", 2),
        ("id,title,description", 1),
        ("name,title,department", 1),
        ("item,cost,year", 1),
    ],
)
def test_only_a_list_of_works_is_taken_for_a_catalogue(header, count):
    assert len(read("a.csv", f"{header}\n1,Birds,About herons\n2,Moths,About wings\n")) == count


def test_user_overrules_the_guess_either_way():
    assert one("a.csv", CATALOGUES["a.csv"], as_records=False).kind == "csv"
    record = one("a.csv", "Label,Price\nBirds,12\n", as_records=True, columns={"label": "title", "Price": "ignore"})
    assert (record.title, record.text, record.margins) == ("Birds", "Birds", "")


@pytest.mark.parametrize(
    ("heading", "cell", "listed"),
    [
        ("Authors", "Ovid Z., van Ash A.-B., Öst D.G.", ("Ovid Z.", "van Ash A.-B.", "Öst D.G.")),
        ("Authors", "Ovid Z, van Ash AB, Lee K.", ("Ovid Z", "van Ash AB", "Lee K")),
        ("Authors", "Ovid, Z. A., Jr.", ("Ovid, Z. A., Jr.",)),
        ("Authors", "['Ovid, Zoë', \"O'Ash, Ann\"]", ("Ovid, Zoë", "O'Ash, Ann")),
        ("Keywords", "herons (grey, purple), fens", ("herons (grey, purple)", "fens")),
        ("Keywords", "Birds, Wading; Fens", ("Birds, Wading", "Fens")),
        ("Subjects", "Botany, Medical", ("Botany, Medical",)),
    ],
)
def test_comma_separates_names_and_terms_only_where_it_clearly_does(heading, cell, listed):
    record = one("a.csv", separated([["Title", "ISBN", heading], ["Birds", "", cell]]))
    assert record.authors + record.subjects == listed


def test_lines_after_the_end_of_a_ris_record_belong_to_it():
    records = read("a.ris", "".join(f"{n}.\nTY  - JOUR\nTI  - T{n}\nER  -\nNL  - J{n}\n\nLink\n\n" for n in (1, 2)))
    assert [(each.title, each.margins.split()[0]) for each in records] == [("T1", "J1"), ("T2", "J2")]


def test_bibtex_as_people_write_it():
    source = r"""Kept by ann@example.org
        @preamble{"\def\x{y}"} @comment{unseen} @STRING(Fq = "Fenland " # {Quarterly})
        % @book{old, title = {Withdrawn}}
        @article(a:1, % a remark
          Title = "{\TeX} and {"}V\"ogel{"}", journal = fQ # ", new series", year = 1999, note = ,
        ) @misc{b, title={Nested {one {two}} 50% \} done} year=2001}
        @misc{c, title = {{\LARGE ``\XML''} 1--2}} @misc{bare}"""
    first, second, third, fourth = read("a.bib", source)
    assert (first.part, first.title, first.date) == ("a:1", 'TeX and "Vögel"', "1999")
    assert "Fenland Quarterly, new series" in first.margins
    assert (second.title, second.date, fourth.part) == ("Nested one two 50% } done", "2001", "bare")
    assert third.title == "“XML” 1–2"


@given(st.text('@a{}()",=#%\\ \n', max_size=40))
def test_no_debris_between_bibtex_entries_costs_an_entry(debris):
    documents = read("a.bib", f"@book{{x, title={{One}}}}\n{debris}\n@book{{y, title={{Two}}}}")
    assert [each.title for each in documents if each.title] == ["One", "Two"]


def test_bibtex_escapes_leave_words_whole():
    title, author = r"{D}{N}{A} in Crohn{\textquotesingle}s, 1990{\textendash}95", r"Nguy{\~{\^e}}n and {\DJ}uri{\'c}"
    record = one("a.bib", f"@book{{a, title={{{title}}}, author={{{author}}}}}")
    assert (record.title, record.authors) == ("DNA in Crohn's, 1990–95", ("Nguyễn", "Đurić"))


def test_other_sheets_of_a_catalogue_stay_one_document():
    *records, rest = read("a.xlsx", files.xlsx([["Lent to Ann"]], [HEADER, *ROWS]))
    assert (len(records), rest.kind, rest.text) == (2, "xlsx", "Lent to Ann")


def test_damaged_record_costs_only_itself():
    first, second = (record.as_marc() for record in MARC)
    assert [each.title or each.problem for each in read("a.mrc", first + first[:30] + b"\x1d" + second)] == [
        "Über Vögel",
        "a damaged record",
        "Spring moths",
    ]
    entries = read("a.bib", "@book{a, title={Torn\n\n@book{b, title={Whole}, editor={Ovid AND {Ash and Co}}}\n")
    assert (entries[0].title, entries[0].authors) == ("Whole", ("Ovid", "Ash and Co"))
    assert "Torn" in entries[1].text


cells = st.text('ab,;|"\n', max_size=6).map("x{}x".format)
titles = st.lists(st.text("abc-,.", min_size=1, max_size=5), min_size=1, max_size=6)


@given(st.lists(st.tuples(cells, cells, cells), min_size=1, max_size=6), st.sampled_from(",;\t|"))
def test_table_survives_any_separator(rows, separator):
    table = read_table("a.csv", separated([("one", "two", "three"), *rows], separator).encode())
    assert (table.header, list(table.rows)) == (("one", "two", "three"), rows)


@given(st.lists(titles, min_size=1, max_size=5), st.sampled_from(["\n", "\r\n"]))
def test_wrapped_ris_titles_survive_and_every_record_has_its_own_name(written, ending):
    records = read(
        "a.ris", "".join(f"TY  - JOUR{ending}TI  - {ending.join(each)}{ending}ER  -{ending}" for each in written)
    )
    assert [record.title for record in records] == [" ".join(words) for words in written]
    assert len({record.part for record in records}) == len(written)


@given(st.lists(st.text("abé日", min_size=1, max_size=30), min_size=1, max_size=5))
def test_binary_marc_gives_back_what_pymarc_wrote(names):
    data = b"\r\n".join(marc_record(str(n), name, name, name * 2).as_marc() for n, name in enumerate(names))
    cards = [(each.title, each.authors, each.subjects) for each in read("a.mrc", data)]
    assert cards == [(name, (name,), (name * 2,)) for name in names]


def test_marc_subject_keeps_its_subdivisions_in_order():
    record = marc_record("b1", "Birds", "Ovid", "Herons")
    record["650"].subfields = [pymarc.Subfield(*each) for each in zip("azx", ("Herons", "Kent", "Food."), strict=True)]
    assert one("a.mrc", record.as_marc()).subjects == ("Herons -- Kent -- Food",)


def test_layout_of_a_catalogue_under_a_title_is_offered_for_correction(library, write):
    write({"a.csv": CATALOGUES["titled.csv"]})
    layout = library.table_layout("a.csv")
    assert (layout.as_records, layout.columns["Author"]) == (True, "authors")


EMMA = ("Emma", ("Austen, Jane",), "1815")
LAYOUTS = {
    "Title;Author;Year\nEmma;Austen, Jane;1815": "a.txt",
    'Title,Author,Year\nEmma,"Austen, Jane",1815\nTotal: 1 record': "b.txt",
    "Title\tAuthor\tYear\nFiction\nEmma\tAusten, Jane\t1815": "c.txt",
    "Title\tAuthor\tYear\nEmma\tAusten, Jane\t1815": "a.xls",
    "Title proper\tAuthor\tYear\nEmma\tAusten, Jane\t1815": "d.txt",
    'Title,Author,Date,Published\nEmma,"Austen, Jane",1815,yes': "published.csv",
    'Title,Author,Notes,Year\nEmma,"Austen, Jane","\nOn love,",1815\nDracula,Stoker,x,1897': "notes.csv",
    "Title\tAuthor\tYear\tNotes\nEmma\tAusten, Jane\t1815\nA\tB, C\nD\tE, F\t1900\tx\nG\tH, I": "ragged.tsv",
    "Shelf, north\nKept by Ash, A.\nTitle;Author;Year\nEmma;Austen, Jane;1815\nA;B, C;1900": "titles.csv",
    "Title;Author;Year\nA;B, C;1900\nFiction, old\nEmma;Austen, Jane;1815\nPoems, old\nD;E, F;1900": "sections.csv",
    "Title; Author; Year; Price\nEmma; Austen, Jane; 1815; 3,50\nA; B, C; 1900; 4,50": "spaced.csv",
    "TY  - BOOK\nBT  - Emma\nED  - Austen, Jane\nDA  - 2020/05/17\nPY  - 1815\nER  - ": "edited.ris",
    "\nPMID- 1\nTI  - Other\n\nPMID- 2\nDP  - 1815 Dec\nTI  - Emma\nFAU - Austen, Jane\nAU  - Austen J": "pubmed.txt",
    "%0 Book\n%T Other\n\n%0 Book\n%A Austen, Jane\n%E Ovid\n%T Emma\n%D 1815": "a.enw",
    "PT\tAU\tTI\tPY\nB\tAusten, Jane\tEmma\t1815": "savedrecs.txt",
    'Title:,Holdings,Author:,J. Ovid\n\nTitle,Author,Year,ISBN\nEmma,"Austen, Jane",1815,': "above.csv",
    "Titel;Autor/in;Jahr\nEmma;Austen, Jane;1815": "german.csv",
    "Title,Author First Name,Author Last Name,Year\nEmma,Jane,Austen,1815": "names.csv",
    'Title,Author,Date,Year\nEmma,"Austen, Jane",2021-03-04,1815': "dates.csv",
    'Title,Authors,Author full names,Year\nEmma,"Austen, Jane","Austen, Jane (123)",1815': "scopus.csv",
    "Title;Author;Year\nUlysses;Joyce, James\nDracula;Stoker, Bram\nEmma;Austen, Jane;1815": "ragged.csv",
    'Title,Author,Year\nSanditon,",1817\nPersuasion,",1817\nEmma,"Austen, Jane",1815': "ditto.csv",
}


@pytest.mark.parametrize(("text", "name"), LAYOUTS.items(), ids=LAYOUTS.values())
def test_a_catalogue_is_read_however_it_was_laid_out(text, name):
    assert EMMA in [(each.title, each.authors, each.date) for each in read(name, text)]


@pytest.mark.parametrize("ending", ["\n", ",1817\n"])
def test_ditto_marks_cost_no_row(ending):
    records = read("a.csv", f'Title,Author,Year\nEmma,Austen{ending}Persuasion,"{ending}Sanditon,"{ending}')
    assert [each.title for each in records] == ["Emma", "Persuasion", "Sanditon"]


def test_writing_that_starts_like_a_table_stays_one_document_unless_the_user_says_otherwise(library, write):
    write({"a.txt": "Title, author\nFirst, write these down.\nThen read the book.\n"})
    assert not library.table_layout("a.txt").as_records
    library.update()
    assert library.status().documents == 1
    library.correct_table("a.txt", True, {})
    library.update()
    assert library.status().documents == 2
    library.correct_table("a.txt", False, {})
    library.update()
    assert is_table(library.document("a.txt"))


def test_a_letter_that_asks_for_titles_and_authors_is_no_catalogue():
    text = "Dear Sam,\nplease send each book's\ntitle, author, and price.\nI need them soon, if you can.\nThanks, Ann"
    assert one("a.txt", text).text == text


def test_a_table_that_is_not_there_is_named(library):
    with pytest.raises(UsageError, match="no file named nope"):
        library.table_layout("nope.csv")
    with pytest.raises(UsageError, match="no file named nope"):
        library.correct_table("nope.csv", True, {})


def test_a_short_title_takes_the_stated_language_or_that_of_its_alphabet(library, write):
    russian = "Дети весь день читали интересные книги в старой библиотеке и вернулись домой вечером"
    english = [[f"The history of the birds of the fens, part {number}", "Ovid", "eng"] for number in range(3)]
    rows = [["Chevaux", "Ovid", "fre"], ["Häuser", "Ovid", "German"], ["Война и мир", "Ovid"], [russian, "Ovid"]]
    write({"a.csv": separated([["Title", "Author", "Language"], *english, *rows])})
    library.update()
    for query, title in {"cheval": "Chevaux", "language:de": "Häuser", "войны": "Война и мир"}.items():
        assert [hit.title for hit in library.search(query).keyword] == [title]


def test_an_undated_record_does_not_take_its_files_date(library, write):
    write({"a.csv": "Title,Author,Year\nUndated,Ovid,n.d."})
    library.update()
    assert found(library, "date:>1900") == []
    write({"b.csv": "Title,Author,Year\nDated,Ovid,1815"})
    library.update()
    for order in ("oldest", "newest"):
        assert [hit.entry.date for hit in library.search("ovid", order=order).keyword] == ["1815", ""]
    assert (found(library, "date:>1900"), found(library, "date:<1900")) == ([], ["Dated"])


def marc(*fields):
    """Each is a tag, then codes and values by turns."""
    record = pymarc.Record(force_utf8=True, leader="00000nam a2200000 a 4500")
    for tag, *parts in fields:
        subfields = list(map(pymarc.Subfield, parts[::2], parts[1::2]))
        record.add_field(pymarc.Field(tag, pymarc.Indicators(" ", " "), subfields))
    return record.as_marc()


def test_unimarc_fields_have_their_own_meanings():
    data = marc(
        ("010", "a", "0-306-40615-2"),
        ("100", "a", "19970101d1972    m  y0frey50      ba"),
        ("200", "a", "Les hérons", "f", "Zoé Ovid"),
        ("606", "a", "Oiseaux", "y", "Camargue"),
        ("700", "a", "Ovid", "b", "Zoé"),
    )
    book = one("a.mrc", data)
    assert (book.title, book.authors, book.date) == ("Les hérons", ("Ovid, Zoé",), "1972")
    assert (book.subjects, book.isbns) == (("Oiseaux -- Camargue",), ("0306406152",))


def test_romanised_names_are_found_as_typed_and_in_their_own_script(library, write):
    author = ("100", "a", "T\ufe20S\ufe21apli\ufe20a\ufe21"), ("880", "6", "100-01", "a", "Цапля")
    write({"a.mrc": marc(*author, ("245", "a", "Pyl\u02b9 &#x0142;&#x0105;k"))})
    library.update()
    for query in ("author:tsaplia", "author:цапля", "title:pyl", "lak"):
        assert found(library, query) == ["Pyl\u02b9 łąk"], query


def test_marc_xml_that_is_cut_off_keeps_its_records_and_says_so(library, write):
    write({"a.xml": CATALOGUES["marc.xml"][:-60]})
    assert library.update().status.skipped == [("a.xml", "the rest: damaged or incomplete")]
    assert found(library, "author:ovid") == ["Über Vögel"]
