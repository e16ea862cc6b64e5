"""What the command prints."""

import unicodedata

import click


class Problem(click.ClickException):
    """Ends the command with one sentence, and exit status 1."""

    def format_message(self) -> str:
        return printable(self.message)


def _unsafe(character: str) -> bool:
    # Joiners are part of many scripts and emoji; the other format characters reorder or hide text.
    category = unicodedata.category(character)
    return category in ("Cc", "Cf", "Cs", "Zl", "Zp") and character not in "\u200c\u200d"


def printable(text: str) -> str:
    """One line in which nothing can move the cursor, recolour, reorder or hide. JSON stays JSON."""
    if text.isprintable():
        return text
    return "".join(_escaped(character) if _unsafe(character) else character for character in text)


def _escaped(character: str) -> str:
    units = character.encode("utf-16-be", "surrogatepass").hex(" ", 2).split()
    return "".join(f"\\u{unit}" for unit in units)


def tell(text: str) -> None:
    """For the person, on standard error: standard output may be read by a program."""
    click.echo(text, err=True)
