import pytest

from actors.privacy.memory_redaction import scrub_prose

GONE = "[shipping or contact details]"


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("Ship to: Ada, 12 Acacia Road. Total: $30", f"{GONE}. Total: $30"),
        ("Order #A-1042\nContact information\nAda\n\nReturns", f"Order #A-1042\n{GONE}\n\nReturns"),
        ("Order confirmed. Shipping: Ada Lovelace, Leeds", f"Order confirmed. {GONE}"),
        ("## Lieferadresse\r\nAda\r\nKöln\r\nKessel 30,00 €", f"## {GONE}\nKessel 30,00 €"),
        (
            "ご注文ありがとうございます\nお届け先：山田\n合計 3000円",
            f"ご注文ありがとうございます\n{GONE}\n合計 3000円",
        ),
        ("Order confirmed\nShipping\n£4.99\nDelivery: free\nTotal £34.99", None),
        ("Shipping\nMost goods go by sea.\nContact\nThe harbour office opens at nine.", None),
        ("You can change your shipping address at any time: open Settings.", None),
    ],
)
def test_a_labelled_section_goes_once_and_the_rest_stays(text, kept):
    clean = scrub_prose(text).text
    assert clean == (kept or text)
    assert scrub_prose(clean) == (clean, [])
