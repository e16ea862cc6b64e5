"""Masks secrets in text and addresses, in time linear in their length.

The extensions do the same from the same rules, and both are held to rules/vectors.json.
"""

from actors.privacy.labelled import labelled_secrets
from actors.privacy.removal import Removal, masked, merged
from actors.privacy.shapes import shaped_secrets
from actors.privacy.spelling import plain_spelling
from actors.privacy.tokens import address_tokens, tokens_in_text


def find_secrets(text: str) -> list[Removal]:
    """What `redact_text` would mask, in order."""
    return plain_secrets(plain_spelling(text))


def plain_secrets(plain: str) -> list[Removal]:
    """The same, in text of plain spelling."""
    tokens = list(tokens_in_text(plain))
    # The label of a parameter must not take the rest of its address with it.
    starts = {token.start for token in tokens}
    labelled = (secret for secret in labelled_secrets(plain) if secret.start not in starts)
    return merged([*tokens, *shaped_secrets(plain), *labelled])


def redact_text(text: str) -> str:
    return masked(text, find_secrets(text))


def redact_url(url: str) -> str:
    return masked(url, [*address_tokens(url), *shaped_secrets(plain_spelling(url))])
