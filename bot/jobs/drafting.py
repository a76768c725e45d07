"""Jobs for the language model."""

import logging
from dataclasses import replace
from functools import partial

from bot import llm
from bot.actions import drilling, languages, section_questions
from bot.content import vocabulary_cards
from bot.content.drafts import Draft
from bot.content.languages import name
from bot.content.notes import Side, Source
from bot.content.text import Text
from bot.errors import because
from bot.handlers import adding, picking
from bot.handlers.prompts import is_free, still_open
from bot.jobs.context import Running
from bot.language.translation import ENGLISH, speaking
from bot.model.conversation import Asked, Reply, Screen
from bot.model.drill import DrillTurn
from bot.model.jobs import AskAboutSection, AskInReview, DraftCards, DraftWords
from bot.model.pending import Words
from bot.parsing import prose
from bot.store import cards, drills, pending
from bot.store.tx import Tx
from bot.views import adding as views
from bot.views import drill as drill_views
from bot.views import review as review_views
from bot.views import words as word_views

log = logging.getLogger(__name__)


async def draft_cards(running: Running, job: DraftCards) -> None:
    topic = await running.transact(lambda tx: pending.get(tx, Draft, job.pending_id))
    if topic is None:
        return
    question = topic.content.front
    try:
        drafts = await llm.draft_cards(_model(running), question.text.plain, job.context, job.facts)
    except llm.ModelError as error:
        log.warning("Drafting for user %d failed. %s", running.user_id, _in_english(error))
        await running.finish(partial(_by_hand, job, topic, str(error)))
        return

    def offer(tx: Tx) -> Reply:
        pending.drop(tx, job.pending_id)
        screens: list[Screen] = []
        if max(len(question.text), len(job.context)) > llm.MAX_INPUT_LENGTH:
            screens.append(views.drafts_cut(llm.MAX_INPUT_LENGTH))
        finished = []
        for draft in drafts:
            content = replace(draft.content, front=Side(draft.content.front.text, question.media))
            finished.append(replace(draft, content=content, tags=topic.tags or draft.tags, priority=topic.priority))
        return Reply((*screens, *_offers(tx, finished)))

    await running.finish(offer)


async def draft_words(running: Running, job: DraftWords) -> None:
    found = await running.transact(lambda tx: (pending.get(tx, Words, job.pending_id), languages.for_new_words(tx)))
    if found is None:
        return None
    words, spoken = found
    if spoken is None:  # its languages were cleared meanwhile
        return await running.finish(lambda tx: word_views.ask_meaning(words, job.pending_id, busy=not is_free(tx)))
    entries = [(word.term.plain, word.example.plain) for word in words.words]
    try:
        learning, known = name(spoken.question, ENGLISH), name(spoken.answer, ENGLISH)
        written = await llm.draft_words(_model(running), entries, learning, known)
    except llm.ModelError as error:
        log.warning("Drafting for user %d failed. %s", running.user_id, _in_english(error))
        why = word_views.model_failed(str(error))
        return await running.finish(lambda tx: word_views.ask_meaning(words, job.pending_id, why, busy=not is_free(tx)))

    def offer(tx: Tx) -> Reply:
        pending.drop(tx, job.pending_id)
        drafts = []
        for word, card in zip(words.words, written, strict=True):
            sides, example = (Side(Text(card.word)), Side(Text(card.meaning))), word.example or Text(card.example or "")
            content = vocabulary_cards.content(*sides, example)
            drafts.append(Draft(content, spoken.deck, words.tags, words.priority, Source.SUGGESTED))
        return Reply(tuple(_offers(tx, drafts)))

    return await running.finish(offer)


async def ask_in_review(running: Running, job: AskInReview) -> None:
    question = await _question_about(running, job.card_id)

    def put_question(tx: Tx) -> Screen | Reply:
        turn, prompt = section_questions.put(tx, job, question), still_open(tx)
        return review_views.turn(turn) if turn and prompt and prompt.asked is Asked.REVIEW else Reply()

    running.status = await running.transact(lambda tx: tx.user.live)
    await running.finish(put_question)


async def ask_about_section(running: Running, job: AskAboutSection) -> None:
    question = await _question_about(running, job.card_id)

    def put_question(tx: Tx) -> Screen | Reply:
        drill, prompt = drills.current(tx), still_open(tx)
        if drill is None or drill.id != job.drill_id:
            return Reply()
        on_show = drill.queue[0].card == job.card_id
        if on_show and drill.revealed:
            return Reply()
        state = drilling.settle(tx, replace(drill, questions={**drill.questions, job.card_id: question}))
        watching = prompt is not None and prompt.asked is Asked.DRILL
        return drill_views.turn(state) if on_show and watching and isinstance(state, DrillTurn) else Reply()

    running.status = await running.transact(lambda tx: tx.user.live)
    await running.finish(put_question)


async def _question_about(running: Running, card_id: int) -> str:
    """Return the model's question about a section, or "" if it fails, since the heading is already standing in."""
    card = await running.transact(lambda tx: cards.find(tx, card_id))
    if card is None:
        return ""
    try:
        return await llm.ask_about(_model(running), card.content.front.text.plain, card.content.back.text.plain)
    except llm.ModelError as error:
        log.warning("Writing a question for user %d failed. %s", running.user_id, _in_english(error))
        return ""


def _offers(tx: Tx, drafts: list[Draft]) -> list[Screen]:
    return [adding.offer(tx, draft, views.draft_heading(number, len(drafts))) for number, draft in enumerate(drafts, 1)]


def _by_hand(job: DraftCards, topic: Draft, cause: str, tx: Tx) -> Screen:
    """Go on without the model. A paragraph would make no question, so its facts are offered."""
    question = topic.content.front
    if job.facts or prose.is_paragraph(question.text):
        pending.drop(tx, job.pending_id)
        return picking.offer(tx, question.text, word_views.model_failed(cause), topic.tags, facts_first=bool(job.facts))
    return views.ask_answer(question, job.pending_id, views.model_failed(cause), busy=not is_free(tx))


def _in_english(error: llm.ModelError) -> str:
    with speaking(ENGLISH):
        return str(error)


def _model(running: Running) -> llm.Model:
    if running.tools.model is None:
        raise llm.ModelError(because("models.gone"))
    return running.tools.model
