"""A card that was found in a note, made into a draft with its formatting, pictures and schedule."""

from collections.abc import Callable
from dataclasses import replace

from bot.content.drafts import CardDraft, Draft
from bot.content.faces import ordinals
from bot.content.fields import from_fields
from bot.content.notes import MAX_SIDE_LENGTH, Content, Kind, Media, Side
from bot.errors import because
from bot.formats.collecting import Harvest, two_sided
from bot.formats.markdown import text as markdown
from bot.formats.markdown import wiki
from bot.formats.markdown.note import Note, Written
from bot.formats.markdown.vault import Vault
from bot.formats.schedules import scheduled_card

Attach = Callable[[str], Media | None]


def add_card(card: Written, note: Note, vault: Vault, deck: str, harvest: Harvest, attach: Attach) -> None:
    origin = f"{note.path}, line {card.line}"
    if len(card.question) + len(card.answer) > 4 * MAX_SIDE_LENGTH:
        harvest.skip(origin, because("cards.long_side", most=MAX_SIDE_LENGTH))
        return
    (front, lost), (back, more) = _side(card.question, note, attach), _side(card.answer, note, attach)
    if lost or more:
        harvest.note(origin, because("markdown.lost_picture"))
    content = two_sided(front, back) if card.kind in (Kind.BASIC, Kind.CLOZE) else Content(front, back, card.kind)
    if card.fields:
        fields = [replace(each, value=_side(each.value.text.plain, note, attach)[0]) for each in card.fields]
        content = from_fields(fields, content.kind)
    tags = (tag for tag in (*note.tags, *card.tags) if vault.obsidian.deck_of(tag) is None and tag.lower() != "card")
    draft = Draft(
        content,
        card.deck or note.deck or deck,
        tuple(tag.replace("/", "::") for tag in tags),
        identity=card.identity,
        cards=_scheduled(content, card, vault) if any(card.schedules) else (),
        origin=origin,
        has_all_media=bool(vault.files) and not (lost or more),
        file=note.path,
    )
    harvest.add(draft)


def _side(source: str, note: Note, attach: Attach) -> tuple[Side, bool]:
    """Return the side, and whether it lost a picture."""
    source = wiki.as_markdown(source)
    # On one line, "> 0" and "1. e4" are what they say, not a quote and a list.
    text, addresses = markdown.parse(
        source, note.definitions, inline="\n" not in source and not source.startswith("- ")
    )
    media = [attach(address) for address in dict.fromkeys(addresses)]
    return Side(text, tuple(filter(None, media))), None in media


def _scheduled(content: Content, card: Written, vault: Vault) -> tuple[CardDraft, ...]:
    stated = dict(enumerate(card.schedules))
    return tuple(
        replace(scheduled_card(own, (), vault.intake) if (own := stated.get(index)) else CardDraft(), ordinal=ordinal)
        for index, ordinal in enumerate(ordinals(content))
    )
