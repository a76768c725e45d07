"""Why a card cannot be saved."""

from bot.language.translation import _, ngettext, pgettext


def side_too_long(length: int, most: int) -> str:
    return ngettext(
        "That side would have {n} character, and the most is {most}.",
        "That side would have {n} characters, and the most is {most}.",
        length,
        most=most,
    )


def empty_gap(number: int) -> str:
    # Translators: what belongs in a gap, as in {{c1::answer}}.
    word = pgettext("in a gap", "answer")
    example = f"{{{{c{number}::{word}}}}}"
    # Translators: {gap} is a name such as c1, and {example} is such as {{c1::answer}}.
    return _("Gap {gap} has no answer in it. Write it as {example}.", gap=f"c{number}", example=example)


def too_many_tags(total: int, most: int) -> str:
    return ngettext(
        "That card would have {n} tag, and the most is {most}. Send fewer.",
        "That card would have {n} tags, and the most is {most}. Send fewer.",
        total,
        most=most,
    )
