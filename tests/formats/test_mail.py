import base64
import mailbox
import struct

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.formats.files import PROPERTIES, compound, found, message, one, properties, read, zipped
from tests.pdfs import pdf

ATTACHED = {"Bericht ü.pdf": pdf(["A quince."]), "more.zip": zipped({"in/a.txt": "A medlar."})}


def test_message_and_each_attachment_are_documents():
    letter, report, member = read("a.eml", message(attachments=ATTACHED).as_bytes())
    assert (properties(letter), letter.text) == (PROPERTIES, "Über Vögel\n\nThe heron stood still.")
    assert "ann@example.org" in letter.margins
    assert (report.part, report.text) == ("Bericht ü.pdf", "A quince.")
    assert (member.part, member.text) == ("more.zip/in/a.txt", "A medlar.")


@pytest.mark.parametrize(("plain", "rich"), [("The heron stood. Medlar.", "Quince"), ("Quince", "The heron. Medlar.")])
def test_words_of_either_alternative_are_kept_and_not_doubled(plain, rich):
    mail = message(body=f"Dear Ann\n\n{plain}")
    mail.add_alternative(f"<p>Dear Ann<p>{rich}", subtype="html")
    text = one("a.eml", mail.as_bytes()).text
    assert [text.count(word) for word in ("Dear", "Quince", "Medlar")] == [1, 1, 1]


def test_forwarded_message_is_read_with_its_attachments():
    mail = message("Fwd", "See below.")
    mail.add_attachment(message(attachments=ATTACHED))
    letter, *attached = read("a.eml", mail.as_bytes())
    assert "The heron stood still." in letter.text
    assert [each.text for each in attached] == ["A quince.", "A medlar."]


def test_encoded_sender_with_a_comma_and_a_mislabelled_body():
    head = b"From: =?utf-8?q?Ovid=2C_Zo=C3=AB?= <z@example.org>\r\nContent-Type: text/plain; charset=iso-8859-1\r\n\r\n"
    letter = one("a.eml", head + "“café”".encode("cp1252"))
    assert (letter.authors, letter.text) == (("Ovid, Zoë",), "“café”")


@pytest.mark.parametrize("kind", [mailbox.mbox, mailbox.Maildir])
def test_each_message_of_a_mailbox_is_a_hit(library, folder, kind):
    box = kind(folder / "Inbox")
    box.add(message("First", "From here the heron flew.", identifier="1@example.org"))
    box.add(message("Second", "Nothing.", ATTACHED))
    box.close()
    assert library.update().status.documents == 4
    assert [found(library, word) for word in ("heron", "quince")] == [["First"], ["Bericht ü.pdf"]]


def test_outlook_message_with_a_recipient_and_an_attachment():
    def texts(**values):
        return {f"__substg1.0_{key[1:]}001F": value.encode("utf-16-le") for key, value in values.items()}

    numbers = struct.pack("<IIQIIQ", 0x00390040, 0, 132025608000000000, 0x3FFD0003, 0, 1251)
    tree = texts(x0037="Über Vögel", x0C1A="Zoë Ovid") | {
        "__properties_version1.0": bytes(32) + numbers,
        "__substg1.0_1000001E": "Цапля".encode("cp1251"),
        "__recip_version1.0_#00000000": texts(x3001="Ann", x39FE="ann@example.org"),
        "__attach_version1.0_#00000000": texts(x3707="a.pdf") | {"__substg1.0_37010102": pdf(["A quince."])},
    }
    letter, attached = read("a.msg", compound(tree))
    assert (properties(letter), letter.text) == (PROPERTIES, "Über Vögel\n\nЦапля")
    assert "ann@example.org" in letter.margins
    assert (attached.part, attached.text) == ("a.pdf", "A quince.")


def test_pictures_in_mail_are_found_by_name_and_are_not_listed_as_skipped(library, write):
    picture = b"\x89PNG\r\n\x1a\n" + bytes(40)
    mail = message(attachments={"egret.png": picture, "bittern.heic": b"\0\0\0\x18ftypheic", "torn.pdf": b"%PDF-1"})
    outlook = {
        "__properties_version1.0": bytes(32),
        "__substg1.0_0037001E": b"Outing",
        "__attach_version1.0_#00000000": {"__substg1.0_3707001E": b"egret.png", "__substg1.0_37010102": picture},
    }
    write({"a.eml": mail.as_bytes(), "b.msg": compound(outlook)})
    ((_, reason),) = library.update().status.skipped
    assert "damaged" in reason
    assert [found(library, word) for word in ("egret", "bittern")] == [["Outing", "Über Vögel"], ["Über Vögel"]]


def test_web_page_saved_as_one_file():
    page = message()
    page.set_content("<title>Fens</title><p>Café heron", subtype="html")
    document = one("a.mht", page.as_bytes())
    assert (document.kind, document.title, document.text) == ("html", "Fens", "Café heron")


@settings(max_examples=40)
@given(
    st.lists(st.lists(st.sampled_from(["From here", "To: you", "heron", "café"]), min_size=1), min_size=1, max_size=4)
)
def test_mbox_gives_back_its_messages_under_names_that_outlast_their_places(tmp_path_factory, bodies):
    path = tmp_path_factory.mktemp("mail") / "box"
    box = mailbox.mbox(path)
    for number, lines in enumerate(bodies):
        box.add(message(f"N{number}", "\n".join(lines)))
    box.flush()
    letters = read("box", path.read_bytes())
    assert [letter.text for letter in letters] == [f"N{n}\n\n" + "\n".join(lines) for n, lines in enumerate(bodies)]
    box.remove(0)
    box.close()
    assert [each.part for each in read("box", path.read_bytes()) if each.text] == [each.part for each in letters[1:]]


@pytest.mark.parametrize(
    ("kind", "body", "words"),
    [
        ("text/plain; charset=iso-8859-1", "München".encode(), "München"),
        ("text/plain; charset=iso-8859-1", "München".encode("latin-1"), "München"),
        ("text/plain; charset=windows-874", "สวัสดี".encode("cp874"), "สวัสดี"),
        ("text/plain; format=flowed; delsp=yes", b"A reimburse \r\nment  \r\nis due", "A reimbursement is due"),
        ("message/rfc822\nContent-Transfer-Encoding: base64", base64.encodebytes(b"To: a@b\n\nAn owl"), "An owl"),
    ],
)
def test_a_body_is_read_however_its_sender_wrapped_it(kind, body, words):
    assert one("a.eml", f"Subject: Hi\nContent-Type: {kind}\n\n".encode() + body).text.endswith(words)
