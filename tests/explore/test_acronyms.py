import pytest

from lsadesk.explore.acronyms import spelled_out


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Each TPM is sold in Tall Pine Mall, as Tall Pine Mall says.", "TPM keys"),
        ("Use a trusted platform module (TPM) for this.", "Trusted platform module (TPM) keys"),
        ("Use a TPM (trusted platform module) for this.", "Trusted platform module (TPM) keys"),
        ("Then people might use a TPM.", "TPM keys"),
        ("The Prime Minister spoke.", "TPM keys"),
    ],
)
def test_an_acronym_is_spelled_out_only_as_its_texts_do(text, expected):
    assert spelled_out("TPM keys", [text], 58) == expected


def test_capitals_in_two_texts_spell_an_acronym_out():
    texts = ["A Trusted Platform\nModule keeps keys. Each TPM has its own.", "TPM: the Trusted Platform Module"]
    assert spelled_out("TPM keys", texts, 58) == "Trusted Platform Module (TPM) keys"


@pytest.mark.parametrize(("label", "longest"), [("TPM keys", 30), ("Trusted Platform Module & TPM", 99), ("Keys", 99)])
def test_a_label_stays_if_there_is_no_room_or_no_need(label, longest):
    assert spelled_out(label, ["Trusted Platform Module (TPM)"], longest) == label
