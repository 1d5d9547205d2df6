"""The keyword index's fields and labels. Text is analysed by us, and tantivy only splits it at spaces."""

import re
from functools import cache, lru_cache

import tantivy

from lsadesk.text.words import displayable, folded_words

WORDS, STEMS = "words", "stems"
PHRASE_FIELDS = ("name", "title", "author", "subject")
LABEL_FIELDS = ("type", "folder", "isbn", "language")


@cache
def schema() -> tantivy.Schema:
    builder = tantivy.SchemaBuilder()
    for field in (WORDS, *PHRASE_FIELDS):
        builder.add_text_field(field, tokenizer_name="whitespace", index_option="position")
    builder.add_text_field(STEMS, tokenizer_name="whitespace", index_option="freq")
    for field in LABEL_FIELDS:
        builder.add_text_field(field, tokenizer_name="raw", index_option="basic")
    # Signed, because deleting by an unsigned number silently does nothing.
    for field in ("number", "text"):
        builder.add_integer_field(field, indexed=True, fast=True)
    for field in ("date", "size"):
        builder.add_integer_field(field, fast=True)
    return builder.build()


def label(text: str) -> str:
    """A type or folder name as it is matched."""
    return " ".join(folded_words(text).split()) or text.strip()


def folder_label(folder: str) -> str:
    return "/".join(label(name) for name in re.split(r"[/\\]", displayable(folder)) if name not in ("", "."))


def isbn_label(isbn: str) -> str:
    """The nine digits that a book's ISBN-10 and ISBN-13 share."""
    digits = re.sub(r"[^0-9xX]", "", isbn.partition("(")[0]).lower()
    if len(digits) == 13 and digits.startswith("978"):
        return digits[3:12]
    return digits[:9] if len(digits) == 10 else digits


@lru_cache(maxsize=4096)
def date_number(date: str) -> int:
    """1999-05-17 as 19990517. A missing month or day counts as the first."""
    year, month, day = (*map(int, re.findall(r"\d+", date)[:3] or "0"), 1, 1)[:3]
    return year * 10000 + month * 100 + day
