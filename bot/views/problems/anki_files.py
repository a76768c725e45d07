"""Why a picture or a sound of an Anki card is left out. Each is a line of an import's report, and has no full stop.

What finds the fault may have only the file's bytes, so `formats.anki.unusable.named` adds its `name` afterwards.
"""

from bot.language.translation import _, ngettext


def embedded() -> str:
    return _("A picture or sound that is embedded in the card's text cannot be used")


def missing(name: str = "") -> str:
    # Translators: {name} is a file's name, and the package is an Anki package.
    return _("{name} is not in the package", name=name)


def no_media_folder(name: str = "") -> str:
    # Translators: {name} is a file's name. "media" is the name of a folder, and stays as it is.
    return _("{name} is missing: send the deck's folder as a zip file, with its media folder", name=name)


def on_the_web(name: str = "") -> str:
    # Translators: {name} is the address of a picture or a sound.
    return _("{name} is on the web, and is not fetched", name=name)


def empty(name: str = "") -> str:
    # Translators: {name} is a file's name.
    return _("{name} is empty", name=name)


def damaged(name: str = "") -> str:
    # Translators: {name} is a file's name.
    return _("{name} is damaged", name=name)


def too_large(megabytes: int, name: str = "") -> str:
    # Translators: {name} is a file's name.
    return _("{name} is larger than {megabytes} MB", name=name, megabytes=megabytes)


def unreadable_picture(name: str = "") -> str:
    # Translators: {name} is a file's name.
    return _("{name} is not a picture that can be read", name=name)


def many_pixels(millions: int, name: str = "") -> str:
    # Translators: {name} is a file's name.
    return ngettext(
        "{name} has more than {n} million pixels", "{name} has more than {n} million pixels", millions, name=name
    )


def large_drawing(megabytes: int, name: str = "") -> str:
    # Translators: {name} is a file's name.
    return _("{name} is a drawing of more than {megabytes} MB", name=name, megabytes=megabytes)


def many_layers(name: str = "") -> str:
    # Translators: {name} is a file's name.
    return _("{name} is a drawing with too many layers", name=name)
