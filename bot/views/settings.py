"""/settings, /timezone, /remind and /pause."""

from datetime import datetime, time, tzinfo

from bot.content.labels import shorten
from bot.content.text import Text, bold, italic
from bot.language.codes import own_name
from bot.language.translation import _, ngettext, pgettext, spoken
from bot.language.zone_names import zone_label
from bot.model.conversation import Asked, Button, Screen, Verb
from bot.model.standing import Pause, Standing
from bot.model.user import Preferences, Setting
from bot.views import language, pacing
from bot.views.layout import ask, button, grid, lines, screen, ticked
from bot.views.setting_pages import GROUP_NAMES, GROUPS, PAGES, UNGROUPED, Group, choice_name, group_of, value_name
from bot.views.setting_pages import UNSET as UNSET
from bot.views.wording import day_name
from srs.model import Algorithm, Day


def as_number(preferences: Preferences, setting: Setting) -> int:
    value = getattr(preferences, setting.name.lower())
    if isinstance(value, time):
        return value.hour * 60 + value.minute
    if isinstance(value, Algorithm):
        return list(Algorithm).index(value)
    return UNSET if value is None else int(value)


def named(preferences: Preferences, setting: Setting, zone_name: str = "") -> str:
    """Name a setting with its value."""
    if setting is not Setting.ZONE:
        value = value_name(setting, as_number(preferences, setting))
    else:
        # Translators: the learner has not chosen a time zone, so the server's is used.
        value = zone_label(zone_name) if preferences.zone else _("{zone} (assumed)", zone=zone_label(zone_name))
    return _with_value(_(PAGES[setting].name), value)


def overview(preferences: Preferences, zone_name: str, note: str = "") -> Screen:
    general = [*map(opener, UNGROUPED), button(language.title(), Verb.LANGUAGE, 0)]
    return screen(
        italic(note),
        lines(
            bold(_("Settings")),
            *(_listed(preferences, setting, zone_name) for setting in UNGROUPED),
            _with_value(language.title(), own_name(spoken())),
        ),
        *(_listed_group(preferences, each) for each in Group),
        buttons=[*grid(general, 2), *(button(f"{_(GROUP_NAMES[each])} ›", Verb.SETTING_GROUP, each) for each in Group)],
    )


def group(preferences: Preferences, shown: Group, note: str = "") -> Screen:
    return screen(
        italic(note),
        _listed_group(preferences, shown),
        buttons=[*grid(list(map(opener, GROUPS[shown])), 2), button(_("‹ Back"), Verb.SETTINGS)],
    )


def opener(setting: Setting) -> Button:
    return button(_(PAGES[setting].name), Verb.SETTING, setting, False)


def chooser(preferences: Preferences, setting: Setting, zone_name: str, fresh: bool = False) -> Screen:
    page = PAGES[setting]
    is_zone = setting is Setting.ZONE
    current = None if is_zone else as_number(preferences, setting)
    choices = [
        button(ticked(choice_name(setting, value), value == current), Verb.SET, setting, value)
        for value in page.choices
    ]
    above = group_of(setting)
    back = button(_("‹ Back"), Verb.SETTING_GROUP, above) if above else button(_("‹ Back"), Verb.SETTINGS)
    if setting is Setting.DIGEST:
        how = _("Tap one, or send another time, such as 08:30.")
    else:
        how = _("Tap one, or send another number.") if page.typed else ""
    return screen(
        lines(bold(named(preferences, setting, zone_name)), _(page.explanation)),
        how,
        buttons=[*grid(choices, 3 if page.typed else 1), back],
        asks=ask(Asked.SETTING, setting) if page.typed or is_zone else None,
        fresh=fresh,
    )


def saved() -> str:
    return _("Saved.")


def out_of_range(low: int, high: int) -> str:
    return _("Send a whole number from {low} to {high}, or /cancel.", low=low, high=high)


def zone_set(name: str, zone: tzinfo, now: float, next_digest: float | None) -> Screen:
    is_offset, time_there = name[:4] in ("UTC+", "UTC-"), f"{datetime.fromtimestamp(now, zone):%H:%M}"
    return screen(
        lines(
            _("Time zone: {zone}, where it is {time}.", zone=zone_label(name), time=time_there),
            _("An offset does not follow daylight saving; /timezone with a city does.") if is_offset else None,
        ),
        _next_digest(next_digest, zone, now) if next_digest else None,
    )


def unknown_zone(text: str) -> str:
    return _(
        "I do not know the time zone “{text}”. Try a city (Berlin), a zone (Asia/Tokyo), an offset (UTC+2) or simply "
        "your local time (14:30).",
        text=shorten(text, 40),
    )


def digest_set(next_digest: float | None, zone: tzinfo, now: float, assumed_zone: str | None) -> Screen:
    if next_digest is None:
        return screen(_("The digest is off. /remind 09:00 turns it back on."))
    assumed = _("That is {zone} time; /timezone changes it.", zone=zone_label(assumed_zone)) if assumed_zone else None
    return screen(lines(_next_digest(next_digest, zone, now), assumed))


def not_a_time(text: str) -> str:
    # Translators: "off" is typed by the learner, so take it from the vocabulary.
    return _("“{text}” is not a time of day. Try /remind 08:30, or /remind off.", text=shorten(text, 40))


def paused(pause: Pause, today: Day) -> Screen:
    return screen(
        lines(
            pacing.paused(pause, today),
            _("No digests and no new cards, and your streak is safe. You can still /review."),
        ),
        buttons=[button(pgettext("end the break", "Resume"), Verb.RESUME)],
    )


def not_a_pause() -> str:
    return _("Give a number of days or a date within the next two years, as in /pause 14 or /pause 2027-03-20.")


def not_paused() -> str:
    return _("You are not on a break. /pause starts one, and /review carries on reviewing.")


def resumed(standing: Standing) -> Screen:
    left = standing.left
    return screen(
        bold(
            ngettext("Welcome back. {n} card for today.", "Welcome back. {n} cards for today.", left)
            if left
            else _("Welcome back.")
        ),
        lines(pacing.reason_if_it_matters(standing), pacing.catching_up(standing)),
        buttons=[button(_("Start review"), Verb.REVIEW, colour="primary") if left else None],
    )


def _listed_group(preferences: Preferences, shown: Group) -> Text:
    return lines(bold(_(GROUP_NAMES[shown])), *(_listed(preferences, setting) for setting in GROUPS[shown]))


def _listed(preferences: Preferences, setting: Setting, zone_name: str = "") -> Text:
    line, gloss = Text(named(preferences, setting, zone_name)), PAGES[setting].gloss
    return line + italic(f" – {_(gloss)}") if gloss else line


def _with_value(name: str, value: str) -> str:
    # Translators: a line in the list of settings.
    return _("{setting}: {value}", setting=name, value=value)


def _next_digest(moment: float, zone: tzinfo, now: float) -> str:
    at, today = datetime.fromtimestamp(moment, zone), datetime.fromtimestamp(now, zone)
    day = day_name(at.toordinal(), today.toordinal())
    # Translators: {day} is "today", "tomorrow" or a date such as "Mon 2 Mar".
    return _("Your next digest is {day} at {time}, if there is anything to do.", day=day, time=f"{at:%H:%M}")
