"""Small turns of phrase that every rule set's presenter uses."""

NAME_LENGTH = 24
ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
DIVIDER = " · "
"""An autocomplete label is its value, this, and a description."""


def short(name: str, limit: int = NAME_LENGTH) -> str:
    """Plain text, cut to fit.

    >>> short("Thessalian Horse", 10)
    'Thessalia…'
    """
    return name if len(name) <= limit else f"{name[: limit - 1].rstrip()}…"


def percent(chance: float) -> str:
    """Never rounded to a certainty.

    >>> [percent(chance) for chance in (0, 0.001, 0.5, 0.999, 1)]
    ['0%', '<1%', '50%', '>99%', '100%']
    """
    if 1e-9 < chance <= 0.005:
        return "<1%"
    return ">99%" if 0.995 <= chance < 1 - 1e-9 else f"{chance:.0%}"


def spaced(id_: str) -> str:
    return id_.replace("-", " ")


def value_of(typed: str) -> str:
    """One argument of a slash command, for which Discord may send a choice's label.

    >>> value_of("E7 · Levies")
    'E7'
    """
    return " ".join(typed.partition(DIVIDER.strip())[0].replace(";", " ").split())


def possessive(name: str) -> str:
    """A name's possessive, which depends on whether it reads as a plural.

    >>> print(*map(possessive, ("Rome", "Pontus", "Britons")))
    Rome's Pontus's Britons'
    """
    return f"{name}'" if name.endswith("s") and not name.endswith(("as", "is", "os", "us", "ss")) else f"{name}'s"


def ordinal(number: int) -> str:
    """In words as far as the tenth.

    >>> [ordinal(number) for number in (3, 12, 22)]
    ['third', '12th', '22nd']
    """
    if number <= len(ORDINALS):
        return ORDINALS[number - 1]
    return f"{number}{'th' if number // 10 % 10 == 1 else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"
