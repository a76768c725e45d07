"""Model-labelled phrases. LANG.txt shares none with LANG.earlier.txt, which the rules were shaped by."""

from pathlib import Path

import pytest

from bot.language.translation import speaking
from bot.parsing.ratings import understand
from tests.parsing.test_ratings import labelled

BATCHES = sorted(Path(__file__).with_name("phrases").glob("*.txt"))


@pytest.mark.parametrize("batch", BATCHES, ids=lambda batch: batch.stem)
def test_most_ratings_are_understood_and_hardly_any_phrase_is_misread(batch):
    with speaking(batch.name.partition(".")[0]):
        read = [(phrase, label, understand(phrase)) for phrase, label in labelled(batch)]
    ratings = [phrase for phrase, label, _ in read if label]
    missed = [phrase for phrase, label, rating in read if label and rating is not label]
    misread = [phrase for phrase, label, rating in read if rating not in (label, None)]

    assert len(read) >= 150
    assert len(missed) <= 0.15 * len(ratings), missed
    assert len(misread) <= 0.01 * len(read), misread
