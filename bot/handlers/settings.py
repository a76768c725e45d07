"""Settings, and taking a break."""

import re
from dataclasses import replace
from datetime import time
from typing import Any

from bot.actions import planning, preferences
from bot.errors import UserError
from bot.handlers import due_dates
from bot.model.conversation import Screen
from bot.model.incoming import Message
from bot.model.user import Setting
from bot.parsing.times import parse_clock, parse_day
from bot.parsing.zones import find_zone
from bot.store import plans
from bot.store.tx import Tx
from bot.views import settings as views
from bot.views.setting_pages import SWITCHES
from srs.model import Algorithm

_RANGES = {
    Setting.DIGEST: (0, 24 * 60 - 1),
    Setting.FIXED: (0, 500),
    Setting.CEILING: (0, 500),
    Setting.MINUTES: (1, 600),
    Setting.RETENTION: (70, 97),
    Setting.MAX_INTERVAL: (1, 36500),
}
_OFF = ("off", "auto", "none", "no", "never", "stop")
_OUT_OF_RANGE = -2
_LONGEST_PAUSE = 730


def command(tx: Tx, message: Message) -> Screen:
    return overview(tx)


def overview(tx: Tx) -> Screen:
    return views.overview(tx.preferences, tx.zone_name)


def chooser(tx: Tx, setting: int, fresh: int) -> Screen:
    return views.chooser(tx.preferences, Setting(setting), tx.zone_name, bool(fresh))


def choose(tx: Tx, setting: int, number: int) -> Screen:
    change: dict[str, Any] = {Setting(setting).name.lower(): _value(Setting(setting), number)}
    offer = due_dates.offer(tx, Setting(setting), replace(tx.preferences, **change))
    preferences.change(tx, **change)
    return offer or views.overview(tx.preferences, tx.zone_name, views.saved())


def typed(tx: Tx, message: Message, setting: int) -> Screen:
    text = message.text.plain.strip().lower()
    if setting == Setting.ZONE:
        return timezone(tx, message)
    if setting == Setting.DIGEST:
        return remind(tx, message)
    if setting == Setting.RETENTION and (fraction := re.fullmatch(r"0?[.,](\d\d?)", text)):
        text = fraction[1].ljust(2, "0")
    number = number_in(text)
    return choose(tx, setting, _OUT_OF_RANGE if number is None else number)


def number_in(text: str) -> int | None:
    """Read a typed setting, such as "15 min a day", as the number that its button would carry."""
    text = text.strip().lower()
    number = re.fullmatch(r"(\d{1,6})\s*(?:%|m|mins?|minutes?|d|days?|cards?)?(?: a day)?", text)
    return views.UNSET if text in _OFF else int(number[1]) if number else None


def minutes_chosen(number: int) -> int | None:
    """Check a button's number of minutes a day. None means no limit."""
    return None if number == views.UNSET else _in_range(Setting.MINUTES, number)


def timezone(tx: Tx, message: Message) -> Screen:
    text = message.text.plain.strip()
    if not text:
        return chooser(tx, Setting.ZONE, False)
    name = find_zone(text, tx.now)
    if name is None:
        raise UserError(views.unknown_zone(text))
    preferences.change(tx, zone=name)
    return views.zone_set(name, tx.zone, tx.now, tx.user.next_digest_at)


def remind(tx: Tx, message: Message) -> Screen:
    text = message.text.plain.strip().lower()
    if not text:
        return chooser(tx, Setting.DIGEST, False)
    at = (tx.preferences.digest or time(9)) if text == "on" else parse_clock(text)
    if at is None and text not in _OFF:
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
