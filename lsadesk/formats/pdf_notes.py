"""What a PDF holds beside its pages' text: properties, comments, form fields and attached files."""

import ctypes
from collections.abc import Callable
from functools import cache, partial

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from lsadesk.formats.pdf_links import has_only_links
from lsadesk.formats.source import Member

_FEWEST_LINKS, _BYTES_CHECKED_FOR_A_LINK = 50, 10_000
_PLACEHOLDERS = ("(anonymous)", "(unspecified)", "unspecified")


def stated(pdf: pdfium.PdfDocument, key: str) -> str:
    value = _string(partial(raw.FPDF_GetMetaText, pdf, key.encode()))
    return "" if value in _PLACEHOLDERS else value


def _string(fill: Callable[..., int]) -> str:
    """Call one of PDFium's string getters twice: for the length, then for the text."""
    size = fill(None, 0)
    buffer = (ctypes.c_ushort * (size // 2))()
    fill(buffer, size)
    return bytes(buffer).decode("utf-16-le", "replace").rstrip("\x00")


def member(attachment: pdfium.PdfAttachment) -> Member:
    try:
        return Member(attachment.get_name(), bytes(attachment.get_data()))
    except pdfium.PdfiumError:
        return Member(attachment.get_name(), problem="damaged or incomplete")


class Annotations:
    """Reads each page's, until so many are links that it pays to check whether all are."""

    def __init__(self, pdf: pdfium.PdfDocument, data: bytes) -> None:
        self._pdf, self._are_links = pdf, cache(partial(has_only_links, data))
        self._links_left = _FEWEST_LINKS + len(data) // _BYTES_CHECKED_FOR_A_LINK
        self.files: list[Member] = []
        """Those pinned to the pages so far."""

    def remarks(self, page: pdfium.PdfPage) -> list[str]:
        """Comments, and what was entered in form fields."""
        if self._links_left <= 0 and self._are_links():
            return []
        handle, said = page.raw, []
        for index in range(raw.FPDFPage_GetAnnotCount(handle)):
            annotation = raw.FPDFPage_GetAnnot(handle, index)
            subtype = raw.FPDFAnnot_GetSubtype(annotation)
            if subtype == raw.FPDF_ANNOT_LINK:
                self._links_left -= 1
            elif subtype == raw.FPDF_ANNOT_WIDGET:
                said += _entered(self._pdf, annotation)
            elif subtype != raw.FPDF_ANNOT_POPUP:
                said.append(_string(partial(raw.FPDFAnnot_GetStringValue, annotation, b"Contents")))
                if subtype == raw.FPDF_ANNOT_FILEATTACHMENT and (file := raw.FPDFAnnot_GetFileAttachment(annotation)):
                    self.files.append(member(pdfium.PdfAttachment(file, self._pdf)))
            raw.FPDFPage_CloseAnnot(annotation)
        return list(dict.fromkeys(filter(None, said)))


def _entered(pdf: pdfium.PdfDocument, widget: object) -> list[str]:
    """A list's choices are given as they are shown, since its value may be only a code."""
    if not (form := pdf.formenv):
        value = _string(partial(raw.FPDFAnnot_GetStringValue, widget, b"V"))
    elif raw.FPDFAnnot_GetFormFieldFlags(form, widget) & raw.FPDF_FORMFLAG_TEXT_PASSWORD:
        return []
    else:
        options = range(raw.FPDFAnnot_GetOptionCount(form, widget))
        if chosen := [each for each in options if raw.FPDFAnnot_IsOptionSelected(form, widget, each)]:
            return [_string(partial(raw.FPDFAnnot_GetOptionLabel, form, widget, each)) for each in chosen]
        value = _string(partial(raw.FPDFAnnot_GetFormFieldValue, form, widget))
    return [] if value == "Off" else [value]
