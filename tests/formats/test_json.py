import io
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.errors import UserError
from bot.formats.json.stream import entries
from srs.model import Phase
from tests.formats.files import day, pairs, read_file, skipped
from tests.formats.strategies import strings, words

DOG = {"front": "dog", "back": "Hund"}
values = st.recursive(
    st.none() | st.integers() | st.floats(allow_nan=False) | strings,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(strings, inner, max_size=3),
    max_leaves=6,
)


def memory_card(name, question="What is the GIL?", answer="A lock: one thread at a time", **facts):
    facts = {"question": question, "answer": answer, **facts}
    return {
        "type": "entity",
        "name": name,
        "entityType": "review_card",
        "observations": [f"{key}: {value}" for key, value in facts.items()],
    }


class Trickle(io.StringIO):
    def read(self, size):
        return super().read(3)


@given(st.lists(values, max_size=4), values, st.sampled_from([None, 1]))
def test_the_stream_agrees_with_the_json_module_wherever_its_pieces_end(cards, other, indent):
    text = json.dumps({"other": other, "cards": cards, "last": 1.5e30}, indent=indent)

    assert list(entries(Trickle(text), ("cards",))) == [
        ("other", other),
        *(("cards", card) for card in cards),
        ("last", 1.5e30),
    ]


@pytest.mark.parametrize(
    ("rest", "mistake"),
    [
        ('{"front": "do', "it is cut short"),
        ('{"front": "dog"', "it is cut short"),
        ("{}", "it is cut short"),
        ('{"front": "dog" "back": "Hund"}]', "the sign “,” is missing"),
        ('{"front" "dog"}]', "the sign “:” is missing"),
        ("{} {}]", "the sign “,” is missing"),
        ("{'front': 'dog'}]", "a name in double quotes is missing"),
        ('{"front": dog}]', "a value is missing or wrongly written"),
        (r'{"front": "\sqrt 2"}]', "a backslash in a text must be written twice"),
        ("{}] {}", "there is more after its end"),
    ],
)
def test_damage_is_told_by_its_line_in_plain_words(rest, mistake):
    with pytest.raises(UserError) as raised:
        list(entries(io.StringIO(f"[\n{rest}"), ("cards",)))

    assert str(raised.value) == f"The JSON is damaged at line 2: {mistake}."


@pytest.mark.parametrize(
    "document",
    [[DOG], {"cards": [DOG]}, {"version": "1.0", "cards": [{"Question": " dog", "Answer": "Hund", "tags": None}]}],
)
def test_hand_made_json_needs_only_two_sides(document):
    assert pairs(read_file("a.json", json.dumps(document, indent=1))) == [("dog", "Hund")]


def test_a_hand_made_due_date_gets_a_whole_state():
    [card] = read_file("a.json", json.dumps([{**DOG, "due": "2026-06-05", "interval": 10}])).drafts[0].cards

    assert (card.state.phase, card.state.last_day, card.state.due) == (
        Phase.REVIEW,
        day("2026-05-26"),
        day("2026-06-05"),
    )
    assert card.state.memory.stability == pytest.approx(10, rel=0.01)


def test_a_newer_version_is_refused_wherever_it_stands():
    with pytest.raises(UserError, match="newer recallbot"):
        read_file("a.json", json.dumps({"cards": [DOG], "version": 2}))


@pytest.mark.parametrize(
    "fault",
    [
        {"back": ""},
        {"priority": 4},
        {"stability": float("nan")},
        {"difficulty": 0},
        {"due": "0001-01-01"},
        {"created_at": 1e300},
        {"interval": 2**70},
        {"sibling_of": 99},
        {"content": {"front": {"text": {"plain": "no gap"}}, "kind": "cloze"}},
        {"content": {"front": {"media": [{"kind": "photo", "name": "../../recallbot.db"}]}}},
    ],
)
def test_a_bad_entry_is_skipped_by_number(fault):
    reading = read_file("a.json", json.dumps([DOG, {**DOG, **fault}]))

    assert (len(reading.drafts), [origin for origin, _ in skipped(reading)]) == (1, ["card 2"])


def test_what_the_database_or_telegram_would_refuse_is_taken_out():
    spans = [
        {"style": "bold", "start": 0, "end": 9},
        {"style": "text_link", "start": 0, "end": 1, "detail": "javascript:x"},
    ]
    cards = [
        {**DOG, "content": {"front": {"text": {"plain": "dog", "spans": spans}}}},
        {"front": "a\0b", "back": "c\ud83d", "deck": "\0"},
    ]

    reading = read_file(
        "a.json", json.dumps({"profile": {"retention": float("inf")}, "cards": cards, "reviews": [{"rating": 7}]})
    )

    assert reading.drafts[0].content.front.text.spans == ()
    assert (pairs(reading)[1], reading.drafts[1].deck, reading.profile) == (("a�b", "c�"), "�", {})
    assert [problem.origin for problem in reading.problems] == ["profile", "review 1", "card 1", "card 2"]


def test_a_memory_server_file_brings_its_sm2_state_and_topics():
    records = [
        {"type": "relation", "from": "SRC_GIL", "to": "Topic_Python", "relationType": "belongs_to_topic"},
        {"type": "entity", "name": "Topic_Python", "entityType": "topic", "observations": []},
        memory_card(
            "SRC_GIL",
            ease_factor=2.36,
            interval=6,
            repetitions=2,
            next_review="2026-05-16",
            last_reviewed="2026-05-10",
            tags="python, hard parts",
        ),
        memory_card("SRC_New", interval=0, repetitions=0, next_review="2026-05-01", last_reviewed="never"),
        memory_card("SRC_Bad", ease_factor="high"),
    ]

    reading = read_file("memory.json", "\n".join(map(json.dumps, records)) + '\n{"type": "ent')

    seen, new = reading.drafts
    state = seen.cards[0].state
    assert (seen.identity, seen.deck, seen.tags) == ("memory:SRC_GIL", "Python", ("python", "hard_parts"))
    assert (state.ease, state.interval, state.repetitions, state.last_day, state.due) == (
        2360,
        6,
        2,
        day("2026-05-10"),
        day("2026-05-16"),
    )
    assert state.memory.stability == pytest.approx(6, rel=0.01)
    assert (new.cards, new.deck) == ((), "")
    assert [origin for origin, _ in skipped(reading)] == ["line 5", "line 6"]


@given(st.lists(st.tuples(*[st.tuples(words, strings, words).map("".join)] * 2), min_size=1, max_size=4), st.booleans())
def test_memory_server_cards_keep_their_text_as_lines_or_as_a_graph(cards, as_graph):
    records = [memory_card(f"SRC_{number}", *card) for number, card in enumerate(cards)]
    text = json.dumps({"entities": records, "relations": []}) if as_graph else "\n".join(map(json.dumps, records))

    assert pairs(read_file("memory.jsonl", text)) == cards
