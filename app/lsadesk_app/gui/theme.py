"""Colours, type and icons, in light and dark."""

from dataclasses import asdict, dataclass
from functools import cache, partial
from itertools import product
from pathlib import Path
from string import Template

from PySide6.QtCore import QByteArray, QObject, QRect, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QFont, QFontMetrics, QIcon, QIconEngine, QPainter, QPalette, QPixmap, QTextCharFormat
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QApplication

import lsadesk_resources

RESOURCES = Path(lsadesk_resources.__file__).parent
_ICONS = RESOURCES / "icons"


@dataclass(frozen=True)
class Colours:
    window: str
    base: str
    text: str
    muted: str
    faint: str
    line: str
    border: str
    hover: str
    pressed: str
    selected: str
    accent: str
    on_accent: str
    notice: str
    keyword: str
    """Behind the query's own words."""
    concept: str
    """Behind the words that the concept brought in."""
    concept_ink: str
    star: str


LIGHT = Colours(
    *("#f4f5f7", "#ffffff", "#1c2026", "#5d6673", "#949ca8", "#e2e5ea", "#ccd1d9", "#f3f5f8", "#e6e9ee", "#e1ebfd"),
    *("#2563d6", "#ffffff", "#fff6dc", "#ffe9a3", "#cdf1e9", "#0a7265", "#c98a00"),
)
DARK = Colours(
    *("#25282e", "#1b1d22", "#e6e8ec", "#a0a8b4", "#6d7581", "#33373f", "#474d58", "#24272e", "#343941", "#26364f"),
    *("#6ea2ff", "#10141b", "#3d3620", "#5e4c14", "#12463f", "#62d6c3", "#f2c14e"),
)


class _Theme(QObject):
    changed = Signal()
    colours = LIGHT


theme = _Theme()
"""Whatever keeps a colour, and does not ask for it as it paints, listens to `theme.changed`."""


def colours() -> Colours:
    return theme.colours


def is_dark() -> bool:
    return theme.colours is DARK


def apply_theme(application: QApplication, dark: bool | None = None) -> None:
    """None follows the system."""
    if dark is None:
        dark = application.styleHints().colorScheme() == Qt.ColorScheme.Dark
    theme.colours = chosen = DARK if dark else LIGHT
    palette, role = QPalette(QColor(chosen.base), QColor(chosen.window)), QPalette.ColorRole
    for colour, roles in (
        (chosen.text, (role.Text, role.WindowText, role.ButtonText, role.ToolTipText, role.HighlightedText)),
        (chosen.base, (role.Base, role.Button, role.ToolTipBase)),
        (chosen.hover, (role.AlternateBase,)),
        (chosen.accent, (role.Accent, role.Link)),
        (QColor(chosen.accent).darker(220).name() if dark else "#b9d2fb", (role.Highlight,)),
        (chosen.muted, (role.PlaceholderText,)),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    for each in (role.Text, role.WindowText, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(chosen.faint))
    application.setPalette(palette)
    sheet = Template((RESOURCES / "style.qss").read_text(encoding="utf-8"))
    application.setStyleSheet(sheet.substitute(asdict(chosen), icons=_ICONS.as_posix()))
    theme.changed.emit()


def font(scale: float = 1, bold: bool = False) -> QFont:
    """Sizes follow the system's own."""
    chosen = QApplication.font()
    chosen.setPointSizeF(chosen.pointSizeF() * scale)
    chosen.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    return chosen


def load_large_fonts(owner: QObject) -> None:
    """The first result in Chinese, Japanese or Korean would otherwise load all of these in one paint."""
    for step, (letter, bold) in enumerate(product("文あ한", (False, True))):
        QTimer.singleShot(2000 + 200 * step, owner, partial(QFontMetrics(font(bold=bold)).horizontalAdvance, letter))


def mark_format(related: bool) -> QTextCharFormat:
    """The second kind of mark is also underlined, so that colour is not the only difference."""
    return _mark_format(colours(), related)


@cache
def _mark_format(palette: Colours, related: bool) -> QTextCharFormat:
    mark = QTextCharFormat()
    mark.setBackground(QColor(palette.concept if related else palette.keyword))
    mark.setForeground(QColor(palette.text))
    mark.setFontUnderline(related)
    return mark


class _Inked(QIconEngine):
    """Draws a line icon in the theme's colour of the moment."""

    def __init__(self, name: str, ink: str) -> None:
        super().__init__()
        self._drawing, self._ink = (_ICONS / f"{name}.svg").read_text(encoding="ascii"), ink

    def paint(self, painter: QPainter, rect: QRect, mode: QIcon.Mode, state: QIcon.State) -> None:
        ink = colours().border if mode == QIcon.Mode.Disabled else getattr(colours(), self._ink)
        QSvgRenderer(QByteArray(self._drawing.replace("currentColor", ink).encode())).render(painter, rect)

    def pixmap(self, size: QSize, mode: QIcon.Mode, state: QIcon.State) -> QPixmap:
        pixmap = QPixmap(size)
        pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(pixmap) as painter:
            self.paint(painter, pixmap.rect(), mode, state)
        return pixmap


_icons: dict[tuple[str, str], QIcon] = {}


def icon(name: str, ink: str = "muted") -> QIcon:
    """`name` is a file in the icons folder, and `ink` a field of `Colours`."""
    if (name, ink) not in _icons:
        _icons[name, ink] = QIcon(_Inked(name, ink))
    return _icons[name, ink]
