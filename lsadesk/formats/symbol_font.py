"""The Symbol font stores Greek as Latin: read as it is stored, 10 µg would be 10 mg."""

from string import ascii_letters

FROM_SYMBOL = str.maketrans(ascii_letters + "£³´®¬¥¹»", "αβχδεφγηιϕκλμνοπθρστυϖωξψζΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ≤≥×→←∞≠≈")
# Word also keeps them among the private characters from F000.
FROM_SYMBOL |= {0xF000 + code: FROM_SYMBOL.get(code, code) for code in range(0x20, 0x100)}
