"""What is wrong in a JSON file of cards. Those without a full stop are lines of an import's report."""

from bot.language.translation import _, ngettext


def newer(version: str) -> str:
    return _("This export is from a newer recallbot (format version {version}). Update the bot first.", version=version)


def large_export(megabytes: int) -> str:
    return _(
        "Unpacked, the export is larger than the limit of {megabytes} MB. Split it into smaller files.",
        megabytes=megabytes,
    )


def large_decks(megabytes: int) -> str:
    return _(
        "The text of the decks is larger than the limit of {megabytes} MB. Split it into smaller files.",
        megabytes=megabytes,
    )


def many_reviews(most: int) -> str:
    return ngettext("The file holds more than {n} review.", "The file holds more than {n} reviews.", most)


def damaged_crowdanki(place: str) -> str:
    if not place:
        return _("This CrowdAnki deck is damaged. Export it again.")
    # Translators: {place} is a path within the file, such as notes.3.fields.
    return _("This CrowdAnki deck is damaged at {place}. Export it again.", place=place)


def unusable_note_type() -> str:
    # Translators: why an Anki note was skipped.
    return _("its note type is damaged")


def not_a_card() -> str:
    # Translators: why an entry was skipped. "front" and "back" are keys in a JSON file, and stay in English.
    return _("not an object with a front and a back")


def no_first_card() -> str:
    # Translators: why a card was skipped. One note can make several cards.
    return _("the first card of its note is missing")


def reviews_without_card(reviews: int) -> str:
    return _("reviews left out because their card is missing: {number}", number=reviews)


def damaged_settings() -> str:
    return _("the settings are damaged and were left out")


def damaged_note_type() -> str:
    return _("a note type is damaged and was left out")


def damaged_provenance() -> str:
    return _("a note's record of the file that it came from is damaged and was left out")


def media_only_in_zip(files: int) -> str:
    return _("pictures and sounds are only in the zip export; missing here: {number}", number=files)


def missing_media() -> str:
    return _("a picture or sound is missing from the zip file")


def large_media(megabytes: int) -> str:
    return _("a picture or sound is larger than {megabytes} MB", megabytes=megabytes)


def damaged_media() -> str:
    return _("a picture or sound is damaged: it does not match its name")
