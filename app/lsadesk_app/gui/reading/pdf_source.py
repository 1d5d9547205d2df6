"""The pages of a PDF, ready to draw. Everything here runs on the one thread that PDFium allows."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QImage

from lsadesk.formats.pdf_pages import PdfPages
from lsadesk.search.marking import Marker

PDF_THREAD = ThreadPoolExecutor(1)


@dataclass(frozen=True)
class Page:
    image: QImage
    scale: float
    marks: list[tuple[list[QRectF], bool]]
    """For each marked word or phrase: its boxes in points, and whether the concept brought it in."""


class PdfSource:
    def __init__(self, data: bytes) -> None:
        self._pages = PdfPages(data)
        self.sizes = [self._pages.size(number) for number in range(len(self._pages))]

    def __del__(self) -> None:
        # The last reference may go on any thread.
        if pages := getattr(self, "_pages", None):
            try:
                PDF_THREAD.submit(pages.close)
            except RuntimeError:  # The program is ending, and that thread already has.
                pages.close()

    def page(self, number: int, scale: float, marker: Marker | None) -> Page:
        pixels = self._pages.render(number, scale)
        image = QImage(pixels.data, pixels.width, pixels.height, 3 * pixels.width, QImage.Format.Format_RGB888)
        marks = self._pages.find(number, marker) if marker else []
        boxes = [(self._boxes(number, start, end), related) for start, end, related in marks]
        return Page(image.convertToFormat(QImage.Format.Format_RGB32), scale, boxes)

    def between(self, number: int, one: QPointF, other: QPointF) -> tuple[str, list[QRectF]]:
        """The text from one point of a page to another, and its boxes."""
        ends = [self._pages.nearest_character(number, point.x(), point.y()) for point in (one, other)]
        if ends[0] is None or ends[1] is None:
            return "", []
        start, last = sorted((ends[0], ends[1]))
        return self._pages.text(number)[start : last + 1].replace("\xad", ""), self._boxes(number, start, last + 1)

    def _boxes(self, number: int, start: int, end: int) -> list[QRectF]:
        """One for each line, though some files place every letter apart."""
        lines: list[QRectF] = []
        for each in self._pages.rectangles(number, [(start, end)]):
            box = QRectF(each.left, each.top, each.width, each.height).adjusted(-1, -1.5, 1, 1.5)
            if lines and lines[-1].top() < box.center().y() < lines[-1].bottom():
                box = box.united(lines.pop())
            lines.append(box)
        return lines
