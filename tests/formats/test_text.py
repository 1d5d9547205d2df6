import base64
import json
import random
from html import escape

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lsadesk.errors import UnreadableError
from lsadesk.formats.cleaning import cleaned, paged
from lsadesk.formats.document import Document
from tests.formats.files import PROPERTIES, one, properties, read

WESTERN = "Le café était fermé, et les élèves sont allés à la bibliothèque près de la rivière."
RUSSIAN = "Дети весь день читали интересные книги в старой библиотеке и вернулись домой вечером."
ENCODED = [
    *((WESTERN, name) for name in ("utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252", "mac-roman")),
    *((RUSSIAN, name) for name in ("cp1251", "koi8-r")),
    ("子供たちは一日中図書館で本を読んで、夕方になってから家に帰りました。", "shift_jis"),
    ("孩子们整天在图书馆里看书，到了晚上才回家。", "gb18030"),
    ("아이들은 하루 종일 도서관에서 책을 읽고 저녁이 되어서야 집으로 돌아왔습니다.", "euc-kr"),
]
MARKUPS = {
    "a.md": "---\ntitle: 'Über Vögel'\nauthor:\n  - Zoë Ovid\ndate: 2019-05-17\n---\n# Other\n\nThe heron.",
    "a.rst": "Über Vögel\n==========\n\n:Author: Zoë Ovid\n:Date: 2019-05-17\n\nThe heron.",
    "a.org": "#+TITLE: Über Vögel\n#+AUTHOR: Zoë Ovid\n#+DATE: 2019-05-17\n\nThe heron.",
    "a.tex": r"\title{\"Uber V\"{o}gel}\author{Zo{\"e} Ovid\thanks{Fens}}\date{2019-05-17}"
    r"\begin{document}The \emph{heron}.\end{document}",
    "a.html": "<title>Über Vögel</title><meta name=author content='Zoë Ovid'><meta name=date content=2019-05-17>"
    "<p>The <b>her</b>on.",
}
phrases = st.lists(st.text("abcé日&<>\"'\\", min_size=1, max_size=6), min_size=1, max_size=5).map(" ".join)


@pytest.mark.parametrize(("text", "encoding"), ENCODED, ids=[encoding for _, encoding in ENCODED])
def test_common_encodings_are_read_in_text_and_in_a_page_that_claims_another(text, encoding):
    assert one("a.txt", f"{text}\r\n{text}".encode(encoding)).text == f"{text}\n{text}"
    if encoding not in ("mac-roman", "koi8-r"):
        assert one("a.html", f"<meta charset=utf-8><p>{text}".encode(encoding)).text == text


@pytest.mark.parametrize("name", MARKUPS)
def test_markup_yields_its_words_and_properties(name):
    document = one(name, MARKUPS[name])
    assert document.text.endswith("The heron.")
    assert properties(document) == PROPERTIES


def test_latex_keeps_footnotes_and_sets_comments_and_preamble_apart():
    source = r"\hypersetup{hidelinks}\begin{document}Gr{\"o}{\ss}e 5\%\footnote{noteword} % remarkword"
    document = one("a.tex", source)
    assert (document.text.split(), document.margins.split()) == (
        ["Größe", "5%", "noteword"],
        ["remarkword", "hidelinks"],
    )


@pytest.mark.parametrize("opening", ["\\documentclass{book}\\begin{document}\n", ""])
def test_latex_that_quotes_a_document_keeps_what_comes_before_the_quotation(opening):
    source = opening + "\\chapter{Herons}\nIn \\LaTeX{} and pdf\\TeX, type \\verb|\\begin{document}| first."
    assert one("a.tex", source).text.split()[:5] == ["Herons", "In", "LaTeX", "and", "pdfTeX,"]


def test_page_is_read_as_it_is_seen():
    page = "<style>p{}</style><h1>Top</h1><script>unseen()</script><table><tr><td>a<td>b</table><pre>x\ny</pre>c<br>d"
    document = one("a.htm", page)
    assert (document.title, document.text) == ("Top", "Top\n\na b\n\nx\ny\n\nc\nd")


def test_source_code_xml_and_notebooks_are_read():
    assert one("a.py", "def my_name():\n    pass\n") == Document("def my_name():\n    pass\n", "py")
    assert one("a.xml", "<a><b kind='wader'>Heron &amp; co</b><b>Otter</b></a>") == Document(
        "Heron & co\nOtter", "xml", margins="wader"
    )
    assert "Heron" in one("a.xml", "<a>Heron & co").text
    cells = [{"source": ["# Fens"]}, {"cell_type": "code", "source": "count()", "outputs": [{"text": ["seven"]}]}]
    notebook = one("a.ipynb", json.dumps({"cells": cells}))
    assert notebook.title == "Fens" and "count()" in notebook.text and "seven" in notebook.text


def test_colour_codes_in_a_log_do_not_stick_to_its_words():
    assert one("a.log", "The test \x1b[32mpassed\x1b[0m today").text == "The test passed today"


def test_text_beside_a_megabyte_of_base64_is_found_and_the_base64_is_not_indexed(library, write):
    picture = random.Random(0).randbytes(750_000)
    link = f"data:image/png;base64,{base64.b64encode(picture).decode()}"
    files = {
        "page.html": f"<p>Before<img src='{link}'>quince",
        "note.md": f"Before ![]({link}) quince",
        "pasted.txt": f"Before\n{base64.encodebytes(picture).decode()}quince",
    }
    write(files)
    library.update()
    assert sorted(hit.path for hit in library.search("quince").keyword) == sorted(files)
    assert all(len(library.text(name)) < 60 for name in files)


def test_markup_in_a_title_stays_as_typed():
    assert one("a.html", "<title>&lt;img src=x> =1+1</title>").title == "<img src=x> =1+1"


def test_keys_and_password_lists_are_left_out_whatever_their_names():
    key = f"-----BEGIN RSA PRIVATE KEY-----\n{'A' * 64}\n-----END RSA PRIVATE KEY-----"
    for name, text in {"notes.txt": key, "export.csv": "name,url,username,password\na,b,c,d\n"}.items():
        with pytest.raises(UnreadableError, match="private key or a store of passwords"):
            read(name, text)
    assert one("a.txt", f"Use this: {key} and restart.").text == "Use this:  and restart."


@given(st.lists(phrases, min_size=1, max_size=5))
def test_paragraphs_survive_html(paragraphs):
    page = "<meta charset=utf-8>" + "".join(f"<p>\n  <i>{escape(text)}</i></p>" for text in paragraphs)
    assert one("a.html", page).text.split("\n\n") == paragraphs


@given(phrases)
def test_json_escapes_are_spelled_out(text):
    assert one("a.json", json.dumps({"key": text})).text == f'{{"key": "{text}"}}'


@given(st.lists(st.text("ab \xad\x00", max_size=8), min_size=1, max_size=5))
def test_cleaning_keeps_each_page_on_its_page(pages):
    text, starts = paged(pages)
    document = cleaned(Document(text, "pdf", pages=starts))
    assert (document.text, document.pages) == paged([page.replace("\xad", "").replace("\x00", "") for page in pages])


def test_a_stray_byte_does_not_garble_a_page_that_says_it_is_utf8():
    assert one("a.html", f"<meta charset=utf-8><p>{WESTERN}<p>".encode() + b"\xa9 2020").text.startswith(WESTERN)


def test_a_footnote_number_is_no_part_of_a_word_and_an_icon_gives_no_title():
    page = "<svg><title>Search icon</title></svg><h1>Plants</h1>The 19<sup>th</sup> fern<sup><a href=#f>1</a></sup>"
    document = one("a.html", page)
    assert (document.title, document.text.splitlines()[-1]) == ("Plants", "The 19th fern 1")


DATES = {
    **dict.fromkeys(["17 May 2019", "May 17th, 2019", "17.5.2019", "5/17/2019", "17/05/2019"], "2019-05-17"),
    **dict.fromkeys(["2019/5/17", "20190517", "Fri, 17 May 2019 09:30:00 +0200", "2019-05-17T09:30"], "2019-05-17"),
    "2019-05-17 (revised June 2021)": "2019-05-17",
    **dict.fromkeys(["May 2019", "May 2019, 2nd edition"], "2019-05"),
    **dict.fromkeys(["03/04/2019", "Spring 2019", "2019-13-01"], "2019"),
    "soon": "",
}


@pytest.mark.parametrize(("written", "date"), DATES.items())
def test_a_date_is_read_as_far_as_it_is_certain(written, date):
    document = one("a.md", f"---\nauthor: [Ann Ash, Zoë Ovid]\ndate: {written}\n---\nThe heron.")
    assert (document.authors, document.date) == (("Ann Ash", "Zoë Ovid"), date)


def test_calendars_cards_and_subtitles_yield_whole_words():
    event = "DESCRIPTION:Bring:\\nPassport\\, ortho\r\n dontist\r\nATTENDEE;CN=Ann Ash:mailto:a@b\r\n"
    calendar = one("a.ics", f"BEGIN:VCALENDAR\r\n{event}")
    assert (calendar.text, calendar.margins) == ("Bring:\nPassport, orthodontist", "Ann Ash\nmailto:a@b")
    card = "BEGIN:VCARD\nFN;CHARSET=UTF-8;ENCODING=QUOTED-PRINTABLE:J=C3=BCrgen M=C3=\n=BCller\nEND:VCARD\n"
    assert one("a.vcf", card).text == "Jürgen Müller"
    cues = "1\n00:00:01,000 --> 00:00:02,000\n<i>Down</i> by\n\n2\n00:00:02,000 --> 00:00:03,000\nthe river\n"
    assert one("a.srt", cues).text == "Down by\nthe river"
    assert one("a.vtt", "WEBVTT\n\n00:01.000 --> 00:02.000\n<v Ann>Hush<br>now</v>").text == "Ann: Hush\nnow"
    assert one("a.txt", f"{card}Call him: it is urgent.\nOr write.").text.endswith("Call him: it is urgent.\nOr write.")


def test_latex_keeps_greek_letters_and_what_follows_a_link():
    text = one("a.tex", r"See \url{https://example.org/a%20b}. The $\lambda$-calculus, a \pi meson.").text
    assert text.endswith("a%20b. The λ-calculus, a π meson.")


def test_a_notebook_keeps_its_errors_and_formatted_output():
    outputs = [{"ename": "KeyError", "evalue": "heron"}, {"data": {"text/markdown": ["otter"], "text/plain": "<x>"}}]
    assert one("a.ipynb", json.dumps({"cells": [{"outputs": outputs}]})).text == "KeyError: heron\n\notter"
