"""Where every reader puts its drafts and problems, so that all of them pass the same checks and limits."""

from dataclasses import dataclass, field, replace
from sys import intern

from bot.content import cloze, gaps, kinds
from bot.content.drafts import Draft, Problem
from bot.content.faces import asked, ordinals
from bot.content.notes import MAX_SIDE_LENGTH, Content, Kind, Side
from bot.errors import Reason, UserError, because
from bot.formats import checks, limits
from bot.formats.checks import BadCard


def has_cloze(plain: str) -> bool:
    within_limits = "{{c" in plain and plain.count("{{c") <= limits.MAX_CLOZES and len(plain) <= MAX_SIDE_LENGTH
    return within_limits and bool(gaps.find(plain))


def two_sided(front: Side, back: Side) -> Content:
    return Content(front, back, Kind.CLOZE if has_cloze(front.text.plain) else Kind.BASIC)


def too_many_cards() -> UserError:
    return UserError(because("files.too_many_cards", most=limits.MAX_CARDS))


@dataclass(slots=True)
class Harvest:
    drafts: list[Draft] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    _cards: int = 0

    def add(self, draft: Draft, exact: bool = False, exported: bool = False) -> None:
        """Check the draft and keep it, or record why it is skipped.

        An `exported` draft was a note here before, so it keeps all of its tags and cards. One that is also `exact` has
        the very content that it had, so it comes back even with an empty side or any number of clozes.
        """
        exported = exported or exact
        try:
            content = checks.sound_content(draft.content)
            if not exact and content.front.text.plain.count("{{c") > limits.MAX_CLOZES:
                raise BadCard(because("cards.too_many_gaps", most=limits.MAX_CLOZES))
            made = ordinals(content)
            _require_sides(content, made, exact)
        except BadCard as error:
            self.skip(draft.origin, error.args[0])
            return
        if content is not draft.content:
            self.note(draft.origin, because("cards.mended"))
            draft = replace(draft, content=content)
        if draft.cards:
            draft = self._without_stray_cards(draft, exported)
        self._count(len(draft.cards or made))
        draft = _with_clean_names(draft)
        self.drafts.append(draft if exported else checks.within_tag_limit(draft, self.problems))

    def skip(self, origin: str, reason: Reason | str) -> None:
        self._count(1)
        self.problems.append(_problem(origin, reason, 1))

    def note(self, origin: str, loss: Reason | str) -> None:
        if len(self.problems) < limits.MAX_CARDS:
            self.problems.append(_problem(origin, loss, 0))

    def _count(self, cards: int) -> None:
        self._cards += cards
        if self._cards > limits.MAX_CARDS:
            raise too_many_cards()

    def _without_stray_cards(self, draft: Draft, exported: bool) -> Draft:
        made = asked(draft.content, [card.ordinal for card in draft.cards])
        # A note keeps a card whose gap is gone, with its history.
        kept = {card.ordinal: card for card in draft.cards if card.ordinal in made or exported}
        if len(kept) == len(draft.cards):
            return draft
        self.skip(draft.origin, because("cards.stray_card"))
        return replace(draft, cards=tuple(kept.values()))


def _problem(origin: str, reason: Reason | str, skipped_cards: int) -> Problem:
    if isinstance(reason, str):
        return Problem(checks.storable(origin), checks.storable(reason), skipped_cards)
    return Problem.of(checks.storable(origin), _storable(reason), skipped_cards)


def _storable(reason: Reason) -> Reason:
    facts = dict(reason.facts)
    for name, fact in reason.facts.items():
        if isinstance(fact, str | Reason):
            facts[name] = checks.storable(fact) if isinstance(fact, str) else _storable(fact)
    return Reason(reason.cause, facts)


def _require_sides(content: Content, made: list[int], exact: bool) -> None:
    if not made:
        raise BadCard(because("cards.nothing_hidden"))
    if not (content.front or exact):
        raise BadCard(because("cards.no_question"))
    if not (content.back or exact or not kinds.of(content).needs_answer):
        raise BadCard(because("cards.no_answer"))
    if content.kind is Kind.CLOZE and not (exact or content.anki) and (empty := cloze.empty_gaps(content.front.text)):
        raise BadCard(because("cards.empty_gap", gap=empty[0]))


def _with_clean_names(draft: Draft) -> Draft:
    deck = draft.deck and intern(checks.clean_name(draft.deck))
    tags = draft.tags and checks.clean_tags(draft.tags)
    names = draft.identity + draft.origin + draft.file
    if deck == draft.deck and tags == draft.tags and len(names) <= 1000 and not checks.UNSTORABLE.search(names):
        return draft
    identity, origin = checks.storable(draft.identity[:1000]), checks.storable(draft.origin)
    return replace(draft, deck=deck, tags=tags, identity=identity, origin=origin, file=checks.storable(draft.file))
