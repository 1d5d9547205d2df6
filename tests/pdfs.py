"""Small real PDF files."""

from dataclasses import dataclass

from lsadesk.formats.pdf_pages import PdfPages


@dataclass
class Page:
    drawing: str = ""
    annotations: tuple = ()
    """Each is the inside of a dictionary."""
    picture: object = None
    """Pixels that fill the page."""
    picture_scale: float = 1
    rotation: int = 0


def placed(text, left, top, size=11):
    return f"BT /F1 {size} Tf {left} {792 - top} Td ({text}) Tj ET "


def scanned(*lines):
    """A page that is only a picture of these lines."""
    printed = PdfPages(pdf(Page("".join(placed(line, 72, 100 + 40 * row, 24) for row, line in enumerate(lines)))))
    picture = printed.render(0, 1.5)
    printed.close()
    return Page(picture=picture)


def pdf(*pages, info="", locked=False, letters=""):
    """Each page is a list of lines, or a Page. `info` is the inside of the dictionary of properties.

    `letters` maps the font's codes to Unicode, as in "<41> <0416>".
    """
    objects, kids, fields = ["", "", "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>"], [], []

    def add(entries, stream=None):
        whole = (
            f"<<{entries}>>" if stream is None else f"<<{entries}/Length {len(stream)}>>\nstream\n{stream}\nendstream"
        )
        objects.append(whole)
        return f"{len(objects)} 0 R"

    if letters:
        mapping = f"1 begincodespacerange <00> <ff> endcodespacerange {letters.count('<') // 2} beginbfchar {letters}"
        objects[2] = f"{objects[2][:-2]}/ToUnicode {add('', f'{mapping} endbfchar')}>>"
    for page in pages:
        if not isinstance(page, Page):
            page = Page("BT /F1 11 Tf 14 TL 72 720 Td " + " ".join(f"({line}) Tj T*" for line in page) + " ET")
        drawing, resources = page.drawing, "/Font<</F1 3 0 R>>"
        if picture := page.picture:
            shape = f"/Width {picture.width}/Height {picture.height}/ColorSpace/DeviceGray/BitsPerComponent 8"
            resources += f"/XObject<</P {add(f'/Subtype/Image{shape}', picture.data[::3].decode('latin-1'))}>>"
            drawing = f"q {612 * page.picture_scale} 0 0 {792 * page.picture_scale} 0 0 cm /P Do Q {drawing}"
        notes = [add(f"/Type/Annot/Rect[72 72 272 92]{each}") for each in page.annotations]
        fields += [note for note, each in zip(notes, page.annotations, strict=True) if "/Widget" in each]
        content = f"/Resources<<{resources}>>/Contents {add('', drawing)}/Annots[{' '.join(notes)}]"
        kids.append(add(f"/Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Rotate {page.rotation}{content}"))
    form = f"/AcroForm<</Fields[{' '.join(fields)}]>>" if fields else ""
    objects[:2] = f"<</Type/Catalog/Pages 2 0 R{form}>>", f"<</Type/Pages/Count {len(pages)}/Kids[{' '.join(kids)}]>>"
    trailer = f"/Info {add(info)}" if info else ""
    if locked:  # These checks match no password, which is how a locked file looks to whoever lacks it.
        trailer += "/ID[<01><01>]/Encrypt " + add(f"/Filter/Standard/V 1/R 2/P -4/O<{'1a' * 32}>/U<{'2b' * 32}>")
    body, offsets = "%PDF-1.4\n", []
    for number, content in enumerate(objects, 1):
        offsets.append(len(body))
        body += f"{number} 0 obj\n{content}\nendobj\n"
    table = f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n" + "".join(f"{at:010} 00000 n \n" for at in offsets)
    ending = f"trailer<</Size {len(objects) + 1}/Root 1 0 R{trailer}>>\nstartxref\n{len(body)}\n%%EOF"
    return f"{body}{table}{ending}".encode("latin-1")
