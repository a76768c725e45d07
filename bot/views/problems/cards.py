"""Why one card of a file is skipped, or what it loses. Each follows its place in the file, as in "row 3: no answer"."""

from bot.language.translation import _, ngettext, npgettext, pgettext


def no_question() -> str:
    return pgettext("after a place in a file", "no question")


def no_answer() -> str:
    return pgettext("after a place in a file", "no answer")


def nothing_hidden() -> str:
    return pgettext("after a place in a file", "a fill-in-the-gap card with nothing hidden")


def empty_gap(gap: int) -> str:
    # Translators: {gap} is a gap's name as it is typed, such as c1.
    return pgettext("after a place in a file", "gap {gap} has no answer in it", gap=f"c{gap}")


def too_many_gaps(most: int) -> str:
    return npgettext("after a place in a file", "more than {n} gap", "more than {n} gaps", most)


def too_many_fields(most: int) -> str:
    return npgettext("after a place in a file", "more than {n} field", "more than {n} fields", most)


def long_side(most: int) -> str:
    return npgettext(
        "after a place in a file", "a side is longer than {n} character", "a side is longer than {n} characters", most
    )


def too_many_tags(tags: int, most: int) -> str:
    # Translators: {most} is the limit, a round number, and {n} is larger.
    return npgettext(
        "after a place in a file",
        "only the first {most} of its {n} tag were kept",
        "only the first {most} of its {n} tags were kept",
        tags,
        most=most,
    )


def impossible_number() -> str:
    return pgettext("after a place in a file", "one of its cards has an impossible number")


def stray_card() -> str:
    return pgettext("after a place in a file", "it lists a card twice, or one that its text does not make")


def mended() -> str:
    return pgettext("after a place in a file", "unreadable characters or formatting were left out")


def bad_value(place: str, check: str, bound: str) -> str:
    """Say which value of a file is wrong, and how. `check` is pydantic's name for what it failed."""
    if check == "missing":
        # Translators: {key} is the name of a value that the file lacks, such as "front", in English.
        return pgettext("after a place in a file", "no {key}", key=place)
    fault = _beyond(check, bound) or _of_wrong_kind(check.partition("_")[0])
    # Translators: {key} names a value in a file, in English, and {fault} says what is wrong with it.
    return _("{key}: {fault}", key=place, fault=fault) if place else fault


def _beyond(check: str, bound: str) -> str | None:
    match check:
        case "greater_than_equal":
            return _("the lowest value allowed is {bound}", bound=bound)
        case "less_than_equal":
            return _("the highest value allowed is {bound}", bound=bound)
        case "greater_than":
            return _("the value must be above {bound}", bound=bound)
        case "too_long":
            return ngettext("it has more than {n} item", "it has more than {n} items", int(bound))
        case "string_too_long":
            return ngettext("it is longer than {n} character", "it is longer than {n} characters", int(bound))
        case "enum" | "literal_error":
            return _("the values allowed are {values}", values=bound)
    return None


def _of_wrong_kind(kind: str) -> str:
    match kind:
        case "int":
            return _("a whole number is expected here")
        case "float" | "finite":
            return _("a number is expected here")
        case "string":
            return _("text is expected here")
        case "date" | "datetime":
            return _("a date such as 2026-05-01 is expected here")
        case "list" | "tuple":
            return _("a list is expected here")
    return _("this value cannot be used")
