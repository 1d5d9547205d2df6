"""languages.tsv is model-written: a code, a stop word, a query, and a text that has the query only in another form."""

from pathlib import Path

import pytest
import Stemmer
from hypothesis import given
from hypothesis import strategies as st

from lsadesk.text.detection import detect_language
from lsadesk.text.languages import stop_words

LISTING = Path(__file__).with_name("languages.tsv").read_text(encoding="utf-8")
SAMPLES = {code: rest for code, *rest in (line.split("\t") for line in LISTING.splitlines())}
UNSPACED = {
    "zh": ("图书馆", "孩子们整天在图书馆里看书，到了晚上才回家。"),
    "ja": ("図書館", "子供たちは一日中図書館で本を読んで、夕方になってから家に帰りました。"),
    "ko": ("도서관", "아이들은 하루 종일 도서관에서 책을 읽고 저녁이 되어서야 집으로 돌아왔습니다."),
    "th": ("ห้องสมุด", "เด็กๆอ่านหนังสือในห้องสมุดทั้งวันและกลับบ้านในตอนเย็น"),
}


def test_samples_cover_snowball():
    assert len(SAMPLES) == len([name for name in Stemmer.algorithms() if "porter" not in name])


@pytest.mark.parametrize("code", SAMPLES)
def test_language_is_detected_and_has_stop_words(code):
    stop_word, query, text = SAMPLES[code]
    assert detect_language(f"{text} " * 4) == code
    assert stop_words([stop_word, query.lower()], code) == {stop_word}


def test_mixed_library_finds_every_language_in_both_panes(library, write):
    samples = {code: sample[-2:] for code, sample in (SAMPLES | UNSPACED).items()}
    write({f"{code}.txt": f"{text} " * 4 for code, (_, text) in samples.items()})
    library.update()
    missed = []
    for code, (query, _) in samples.items():
        results = library.search(query)
        panes = {"keyword": results.keyword, "concept": results.concept}
        missed += [(code, pane) for pane, hits in panes.items() if f"{code}.txt" not in [hit.path for hit in hits]]
    assert missed == []


@pytest.mark.parametrize("text", ["", "12 345", "Ovid, Z. 1999"])
def test_too_little_text_has_no_language_of_its_own(text):
    assert detect_language(text) in ("", "en")


@given(st.text())
def test_any_text_gets_a_code_or_none(text):
    assert len(detect_language(text)) in (0, 2)
