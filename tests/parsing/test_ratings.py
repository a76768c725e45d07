from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.parsing.ratings import understand, understand_truth
from srs.model import Rating


def labelled(path):
    label = None
    for line in path.read_text("utf-8").splitlines():
        if line.startswith("["):
            label = Rating.__members__.get(line.strip("[]").upper())
        elif line and not line.startswith("#"):
            yield from ((phrase, label) for phrase in line.split(" | "))


PHRASES = list(labelled(Path(__file__).with_name("rating_phrases.txt")))
RATED = [(phrase, label) for phrase, label in PHRASES if label]


@pytest.mark.parametrize("label", [*Rating, None])
def test_labelled_phrases(label):
    understood = {phrase: understand(phrase) for phrase, expected in PHRASES if expected is label}

    assert len(understood) >= 40
    assert {phrase: rating for phrase, rating in understood.items() if rating is not label} == {}


def test_case_and_spacing_change_nothing():
    assert [phrase for phrase, label in RATED if understand(f"  {phrase.upper().replace(' ', '  ')}\n") != label] == []


@pytest.mark.parametrize("frame", ["{}?", "{} sandwich", "my landlord said {}"])
def test_a_question_mark_or_an_unknown_word_spoils_any_rating(frame):
    assert [phrase for phrase, _ in RATED if understand(frame.format(phrase))] == []


def test_blank_and_endless_messages_are_not_ratings():
    assert [understand(text) for text in ("", " \n", "good " * 1000, "aabbccddeeffgghhiijjkkllmmnn")] == [None] * 4


@given(st.lists(st.sampled_from([word for phrase, _ in PHRASES for word in phrase.split()]) | st.text(), max_size=5))
def test_any_message_gets_a_rating_or_none(words):
    assert understand(" ".join(words)) in (*Rating, None)


@pytest.mark.parametrize(
    ("truth", "phrases"),
    [
        (True, "true | True. | T | yes | y | yep! | truuue | ture | it's true | I think that's right | not false | ✅"),
        (False, "false | FALSE | f | no | n | nope | flase | not true | that isn’t true | no, false | wrong | 👎"),
        (
            None,
            " | true? | true or false | true false | maybe | no idea | I don't know | not | 1 | tree | 🤷 | is it true",
        ),
    ],
)
def test_true_or_false(truth, phrases):
    assert [phrase for phrase in phrases.split(" | ") if understand_truth(phrase) is not truth] == []
