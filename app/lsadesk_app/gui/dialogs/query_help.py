"""What can be typed in the search box."""

from PySide6.QtWidgets import QFormLayout, QWidget

from lsadesk_app.gui.theme import font
from lsadesk_app.gui.widgets.basics import Label, column
from lsadesk_app.gui.widgets.prompts import Dialog


class QueryHelp(Dialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, parent.tr("Search Tips"), (560, 0))
        tips = {
            '"heart attack"': self.tr("These words, in this order"),
            '"heart attack"~5': self.tr("These words, near each other"),
            "fly -aircraft": self.tr("Keep away from a word"),
            "cat OR dog": self.tr("Either. Also AND, NOT and brackets"),
            "garden*": self.tr("Any ending. ? stands for one letter"),
            "recieve~": self.tr("Near spellings"),
            "title:river  name:invoice": self.tr("In the title, or the file's name"),
            "author:darwin  subject:birds": self.tr("By author or subject. Also isbn:"),
            "type:pdf  folder:letters": self.tr("Only this kind, or this folder"),
            "date:2020..2023  size:>10mb": self.tr("Only these dates, or this size"),
            "tag:taxes  language:german": self.tr("Only with your tag, or in this language"),
            "note:urgent": self.tr("Only where your own note has this word"),
        }
        form = QFormLayout(horizontalSpacing=24, verticalSpacing=8)
        for example, meaning in tips.items():
            form.addRow(typed := Label(example), Label(meaning))
            typed.setFont(font(bold=True))
        about = self.tr("Plain words are enough. You can also ask a question, or paste a whole page.")
        self.present(column(Label(about, wrap=True), form))
