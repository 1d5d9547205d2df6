"""The Symbol font stores Greek as Latin: read as it is stored, 10 µg would be 10 mg."""

from string import ascii_letters

FROM_SYMBOL = str.maketrans(ascii_letters + "£³´®¬¥¹»", "αβχδεφγηιϕκλμνοπθρστυϖωξψζΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ≤≥×→←∞≠≈")
