"""Making a card's sides with no package open, and the short cuts around Anki's renderer."""

import gc

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.formats.anki_support import anki  # noqa: F401

# ruff: noqa: F811, I001

from bot.errors import because
from bot.formats.anki import gaps
from bot.formats.anki.side_reader import Assets
from bot.formats.anki.sides import FRONT_SIDE, Rendered, face
from bot.formats.anki.substitution import Substitution
from bot.formats.anki.templates import CardType, Design, Template
from bot.formats.anki.unusable import Unusable
from bot.formats.html.sides import side_from_html


def no_file(name):
    raise Unusable(because("anki_files.missing"))


def sides(template, front, back):
    html = template.card.question, template.card.answer.replace("{{FrontSide}}", FRONT_SIDE)
    rendered = Rendered(*(side.replace("{{Front}}", front).replace("{{Back}}", back) for side in html))
    made = face(template, 0, {"Front": front, "Back": back}, rendered, Assets(no_file), {})
    return made.question.text.plain, made.answer.text.plain


def template(css, question="{{Front}}<p class=a>{{Back}}</p>", answer="{{FrontSide}}<hr id=answer>{{Back}}"):
    return Template(Design(("Front", "Back"), (CardType("Card 1", question, answer),), css), 0)


def test_one_template_makes_the_sides_again_after_an_edit():
    hiding = template("b + .a { display: none }")
    assert sides(hiding, "<b>Peru</b>", "Lyma") == ("Peru", "Lyma")
    assert sides(hiding, "<b>Peru</b>", "Lima") == ("Peru", "Lima")
    assert sides(hiding, "<i>Peru</i>", "Lima") == ("Peru\n\nLima", "Lima")


def test_making_sides_leaves_no_cycles_since_the_collector_is_paused_during_an_import():
    hiding = template("body:has(b) :last-child { display: none }", answer="<button>Why</button><p hidden>{{Back}}</p>")
    sides(hiding, "<b>Peru</b>", "Lima")
    gc.collect()
    gc.disable()
    try:
        sides(hiding, "<b>Chile</b>", "Santiago")
        assert gc.collect() == 0
    finally:
        gc.enable()


CSS = [*"{}():;,>+~*&[]=\"'\\", ".a", "p", "@media", "@import", "display:none", "var(--a)", "--a:", ":not(", ":has("]
CSS += [":nth-child(", "color:", "rgb(1e999,0,0)", "#fff", " ", "/*", "!important", "(max-width:1px)", "2n+1", "|"]
NAMES = ["p", "details", "summary", "button", "table", "td", "rt", "svg", "style", "script", "i hidden", "b id=qa"]
HTML = [tag for name in NAMES for tag in (f"<{name}>", f"</{name.split()[0]}>")]
HTML += ["a", "<", "&", "<!--", "{{c1::", "}}", "<img>", "[sound:a]", "\\(", FRONT_SIDE, "⟦9⟧¦", "<hr id=answer>"]


def soup(parts):
    return st.lists(st.sampled_from(parts), max_size=14).map("".join)


@settings(max_examples=300, derandomize=True, deadline=None)
@given(soup(CSS), soup([*HTML, "{{Front}}", "{{Back}}", "{{/a}}"]), soup(HTML), soup(HTML))
def test_any_styles_and_markup_give_a_question_or_a_reason(css, question, front, back):
    try:
        assert sides(template(css + "{display:none}", question + "{{Front}}"), front, back)[0]
    except Unusable as reason:
        assert str(reason)


@pytest.mark.parametrize(
    "text", ["{{c1::a::b}} {{c2::c}}", "{{c2::a {{c1::b}}}} c::d }}", "{{c1,2::a}} {{c1::<b>b</b>}}"]
)
def test_gaps_are_filled_as_anki_fills_them(anki, text):
    for card in anki.add(text, kind="Cloze").cards():
        output = card.render_output()
        for asking, html in ((True, output.question_text), (False, output.answer_text)):
            assert side_from_html(gaps.filled(text, card.ord + 1, asking)) == side_from_html(html)


@pytest.mark.parametrize(
    ("question", "answer", "is_simple"),
    [
        ("<p>{{Back}}</p>{{Front}}", "{{Back}} 100% {{Back}}", True),
        ("{{text:Front}}", "{{Back}}", False),
        ("{{Front}}", "{{#Back}}{{Back}}{{/Back}}", False),
        ("{{Front}} {{Tags}}", "{{Back}}", False),
        ("{{Front}}<!-- {{Back}} -->", "{{Back}}", False),
        ("{{Front}} {0}", "{{Back}}", False),
    ],
)
def test_substitution_gives_what_anki_gives_or_leaves_it_to_anki(anki, question, answer, is_simple):
    anki.template(question, answer)
    fields = ["{0} {{Back}} <b>é</b>", " a&amp;b\n"]
    output = anki.add(*fields).cards()[0].render_output()
    card = CardType("Card 1", question, answer)
    substitution = Substitution.of(Design(("Front", "Back"), (card,)), card)
    assert bool(substitution) == is_simple
    if substitution:
        assert substitution.rendered(fields) == (output.question_text, output.answer_text)
        assert substitution.rendered(["<br>", " "]) is None
