from hypothesis import given
from hypothesis import strategies as st

from bot.content.entities import from_entities, to_entities
from bot.content.pages import pages
from bot.content.text import Span, Text, bold, join, styled
from bot.parsing.cards import parse_card


@st.composite
def texts(draw):
    plain = draw(st.text("ab🙂語 \n|#!1{}:$`", min_size=1, max_size=120))
    edges = st.lists(st.integers(0, len(plain)), min_size=2, max_size=2, unique=True).map(sorted)
    spans = draw(st.lists(st.tuples(st.sampled_from(["bold", "code", "spoiler"]), edges), max_size=5))
    return Text(plain, tuple(Span(style, *edges) for style, edges in spans))


def visible(text):
    """Each character that is not white space, with its styles."""
    return [
        (character, {span.style for span in text.spans if span.start <= position < span.end})
        for position, character in enumerate(text.plain)
        if not character.isspace()
    ]


@given(texts())
def test_entities_round_trip(text):
    assert visible(from_entities(text.plain, to_entities(text))) == visible(text)


@given(texts(), st.integers(2, 40))
def test_pages_fit_and_lose_nothing(text, length):
    cut = pages(text, length)

    assert all(0 < len(page.plain.encode("utf-16-le")) // 2 <= length for page in cut)
    assert visible(join(cut)) == visible(text)


def test_pages_keep_within_telegrams_limits_on_entities():
    assert [len(page.spans) for page in pages(join([bold("x")] * 200, " "))] == [90, 90, 20]
    assert len(pages(join([styled("text_link", "x", "https://example.com/" + "y" * 2000)] * 5, " "))) == 2


@given(texts())
def test_a_typed_card_never_loses_a_letter(text):
    draft = parse_card(text)
    kept = draft.content.front.text.plain + draft.content.back.text.plain + "".join(draft.tags)

    assert {letter for letter in text.plain if letter.isalpha()} <= set(kept)


def test_splicing_moves_spans_and_keeps_one_around_a_stretch_whole():
    text = styled("pre", "a {{x}} b") + " " + bold("c {{y") + "}} d"

    spliced = text.spliced([(2, 7, Text("1")), (12, 17, bold("22"))])

    assert spliced == Text("a 1 b c 22 d", (Span("pre", 0, 5), Span("bold", 6, 8), Span("bold", 8, 10)))
