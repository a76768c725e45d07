"""Settings, and taking a break."""

import re
from dataclasses import replace
from datetime import time
from typing import Any

from bot.actions import planning, preferences
from bot.errors import UserError
from bot.handlers import due_dates, requests
from bot.language.vocabulary import folded, means
from bot.model.conversation import Prompt, Screen, Verb
from bot.model.incoming import Message
from bot.model.user import Setting
from bot.parsing.amounts import parse_amount, parse_daily_minutes
from bot.parsing.times import parse_clock, parse_day
from bot.store import plans
from bot.store.tx import Tx
from bot.views import settings as views
from bot.views.setting_pages import SWITCHES, Group, group_of, names
from srs.model import Algorithm

_RANGES = {
    Setting.DIGEST: (0, 24 * 60 - 1),
    Setting.FIXED: (0, 500),
    Setting.CEILING: (0, 500),
    Setting.MINUTES: (1, 600),
    Setting.RETENTION: (70, 97),
    Setting.MAX_INTERVAL: (1, 36500),
}
_OUT_OF_RANGE = -2
_LONGEST_PAUSE = 730


def command(tx: Tx, message: Message) -> Screen:
    return overview(tx)


def overview(tx: Tx) -> Screen:
    return views.overview(tx.preferences, tx.zone_name)


def group(tx: Tx, shown: int) -> Screen:
    return views.group(tx.preferences, Group(shown))


def chooser(tx: Tx, setting: int, fresh: int) -> Screen:
    return views.chooser(tx.preferences, Setting(setting), tx.zone_name, bool(fresh))


def choose(tx: Tx, setting: int, number: int) -> Screen:
    change: dict[str, Any] = {Setting(setting).name.lower(): _value(Setting(setting), number)}
    offer = due_dates.offer(tx, Setting(setting), replace(tx.preferences, **change))
    preferences.change(tx, **change)
    if offer:
        return offer
    if above := group_of(Setting(setting)):
        return views.group(tx.preferences, above, views.saved())
    return views.overview(tx.preferences, tx.zone_name, views.saved())


def button_meant(prompt: Prompt, message: Message) -> str | None:
    """Return the button for words that are on none: any setting's name among the settings, or "on" under a switch."""
    shown = [data.split(":") for data in prompt.buttons.values() if data.startswith(Verb.SET)]
    if not shown or message.command is not None or message.forwarded:
        return None
    text = message.text.plain
    for verb, *numbers in shown:
        if verb == Verb.SET and int(numbers[0]) in SWITCHES and means(text, "on" if int(numbers[1]) else "off"):
            return ":".join((verb, *numbers))
    if not any(verb in (Verb.SETTING_GROUP, Verb.SETTING) for verb, *_ in shown):
        return None
    return next((views.opener(each).data for each in Setting if folded(text) in map(folded, names(each))), None)


def typed(tx: Tx, message: Message, setting: int) -> Screen:
    text = message.text.plain.strip().lower()
    if setting == Setting.ZONE:
        return timezone(tx, message)
    if setting == Setting.DIGEST:
        return remind(tx, message)
    if setting == Setting.RETENTION and (fraction := re.fullmatch(r"0?[.,](\d\d?)", text)):
        text = fraction[1].ljust(2, "0")
    number = minutes_in(text) if setting == Setting.MINUTES else number_in(text)
    return choose(tx, setting, _OUT_OF_RANGE if number is None else number)


def number_in(text: str) -> int | None:
    """Read a typed setting, such as "15 min a day", as the number that its button would carry."""
    return views.UNSET if means(text, "off") or means(text, "unlimited") else parse_amount(text)


def minutes_in(text: str) -> int | None:
    """Read minutes a day like any other number, or from words such as "half an hour"."""
    return parse_daily_minutes(text) or number_in(text)


def minutes_chosen(number: int) -> int | None:
    """Check a button's number of minutes a day. None means no limit."""
    return None if number == views.UNSET else _in_range(Setting.MINUTES, number)


def timezone(tx: Tx, message: Message) -> Screen:
    text = message.text.plain.strip()
    if not text:
        return chooser(tx, Setting.ZONE, False)
    name = requests.zone_in(tx, text)
    if name is None:
        raise UserError(views.unknown_zone(text))
    preferences.change(tx, zone=name)
    return views.zone_set(name, tx.zone, tx.now, tx.user.next_digest_at)


def remind(tx: Tx, message: Message) -> Screen:
    text = message.text.plain.strip().lower()
    if not text:
        return chooser(tx, Setting.DIGEST, False)
    at = (tx.preferences.digest or time(9)) if means(text, "on") else parse_clock(text)
    if at is None and not means(text, "off"):
        raise UserError(views.not_a_time(text))
    preferences.change(tx, digest=at)
    return views.digest_set(tx.user.next_digest_at, tx.zone, tx.now, None if tx.preferences.zone else tx.zone_name)


def pause(tx: Tx, message: Message) -> Screen:
    text = message.text.plain.strip()
    return_day = parse_day(text, tx.today) if text else None
    if text and not 0 < (return_day or 0) - tx.today <= _LONGEST_PAUSE:
        raise UserError(views.not_a_pause())
    return views.paused(planning.pause(tx, return_day), tx.today)


def resume_command(tx: Tx, message: Message) -> Screen:
    return resume(tx)


def resume(tx: Tx) -> Screen:
    if plans.current_pause(tx) is None:
        raise UserError(views.not_paused())
    planning.pause(tx, tx.today)
    return views.resumed(planning.standing(tx))


def _value(setting: Setting, number: int) -> object:
    if setting is Setting.ALGORITHM:
        return list(Algorithm)[number]
    if setting in (Setting.NEW_FIRST, Setting.TWO_BUTTONS, *SWITCHES):
        return bool(number)
    if number == views.UNSET:
        return _RANGES[setting][1] if setting is Setting.MAX_INTERVAL else None
    number = _in_range(setting, number)
    return time(*divmod(number, 60)) if setting is Setting.DIGEST else number


def _in_range(setting: Setting, number: int) -> int:
    low, high = _RANGES[setting]
    if not low <= number <= high:
        raise UserError(views.out_of_range(low, high))
    return number
