"""What a language calls the cities of the time zones, and the countries."""

from functools import cache

from bot.language.translation import ENGLISH, spoken


def zone_label(name: str) -> str:
    """Name a zone such as "Europe/Moscow" for showing: by its city, in any language but that of the name itself."""
    if spoken() == ENGLISH or "/" not in name or name.startswith("Etc/"):
        return name
    return city(name, spoken())


def city(name: str, language: str) -> str:
    from babel.core import get_global  # 6 MB, which an idle bot does not need

    cities = _cities(language)
    older_name = get_global("zone_aliases").get(name, name)  # Babel files Europe/Kyiv under Europe/Kiev
    return cities.get(name) or cities.get(older_name) or name.rpartition("/")[2].replace("_", " ")


def countries(language: str) -> dict[str, str]:
    """Return each country's name by its code."""
    from babel import Locale

    return {code: name for code, name in Locale(language).territories.items() if code.isalpha()}


@cache
def _cities(language: str) -> dict[str, str]:
    from babel import Locale

    return {name: known["city"] for name, known in Locale(language).time_zones.items() if "city" in known}
