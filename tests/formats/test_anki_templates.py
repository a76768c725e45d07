"""Note types with style sheets, buttons and scripts, read as their owner would read them on a phone."""

from pathlib import Path

import pytest

from bot.content.notes import Content
from bot.store import codec
from tests.formats.anki_support import anki, picture, read, words  # noqa: F401

# ruff: noqa: F811

INPUTS = Path(__file__).parents[3] / "shared" / "inputs"
SCRIPT = '<div id="out"></div><script>draw()</script>'


def note(anki, front, back, css="", cloze=False, card="Card 1", **fields):
    models = anki.col.models
    model = models.new("Elaborate") | {"css": css, "type": int(cloze)}
    fields = fields or {"Front": "Peru", "Back": "Lima"}
    for name in fields:
        models.add_field(model, models.new_field(name))
    models.add_template(model, models.new_template(card) | {"qfmt": front, "afmt": back})
    models.add_dict(model)
    anki.add(*fields.values(), kind="Elaborate")


def folded(side):
    return [side.text.plain[span.start : span.end] for span in side.text.spans if span.style == "spoiler"]


def skipped(anki):
    reading = anki.read()
    assert reading.drafts == []
    [problem] = reading.problems
    assert problem.skipped_cards == 1
    return problem.reason


BOXED = '<div class="box">{{Front}}<b></b><span class="a" data-side="back">{{Back}}</span></div>'


@pytest.mark.parametrize(
    "css",
    [
        ".a { visibility: hidden }",
        ".a { opacity: 0.0 } .a:hover { opacity: 1 }",
        ".a { font-size: 0px }",
        ".a { COLOR: Transparent }",
        ".a { color: #000; background: black }",
        ".card { background-color: #fed } .a { color: rgb(255, 238, 221) }",
        ".a { color: white }",
        ".a { max-height: 0; overflow: hidden }",
        ".a { position: absolute; left: -9999px }",
        ".a { text-indent: -999em }",
        ".a { clip: rect(0, 0, 0, 0) }",
        ".a { clip-path: inset(50%) }",
        ".a { transform: scale(0) }",
        ".a { filter: blur(6px) }",
        ".a { backface-visibility: hidden; transform: rotateY(180deg) }",
        ".a { opacity: 0; animation: appear 1s 10s forwards }",
        ".mobile .a { display: none }",
        ".card1 .box > span { display: none }",
        "b + [data-side=back] { display: none }",
        ".box :last-child { display: none }",
        "body:not(:has(.revealed)) .a { display: none }",
        ".box .a { display: none } .a { display: inline }",
        ".a { display: none !important } .box .a { display: inline }",
        ".a:not(:hover) { display: none }",
        "@media screen and (max-width: 600px) { .a { display: none } }",
        "@supports (display: grid) { @layer base { .a { display: none } } }",
        ".box { .a { display: none } }",
        ":root { --spare: none } .a { display: var(--spare) }",
        '.b::after { content: "}" } .a, .b:unheard-of { display: none }',
        "</style><style>.a { display: none }",
        '@import url("_more.css");',
    ],
)
def test_a_question_leaves_out_what_its_style_sheet_hides(anki, css):
    anki.file("_more.css", b'@import "_more.css"; .a { display: none }')
    note(anki, BOXED, "{{Back}}", css)
    assert words(anki.content()) == ["Peru", "Lima"]


@pytest.mark.parametrize(
    "css",
    [
        ".a { display: none } .mobile .a { display: inline }",
        "html:not(.mobile) .a, .nightMode .a, .card2 .a, .a::before, .a:hover { display: none }",
        "@media (min-width: 900px), print { .a { display: none } }",
        "@media (prefers-color-scheme: dark) { .a { color: white } }",
        ".box { font-size: 0 } .box, .a { font-size: 12px }",
        ".a { opacity: 0; animation: appear 0.3s forwards }",
        ".a { height: 0; opacity: .5 }",
        ".a { color: white; background: linear-gradient(red, blue) }",
        ".a { color: transparent; background: red; background-clip: text }",
        ".card { color: white; opacity: 0 }",
    ],
)
def test_a_question_keeps_what_a_phone_shows(anki, css):
    note(anki, BOXED, "{{Back}}", css)
    assert words(anki.content())[0] == "PeruLima"


@pytest.mark.parametrize(
    "front",
    [
        'Peru<span style="opacity:0">Lima</span>',
        "Peru<style>u { display: none }</style><u>Lima</u>",
        'Peru<span style="color: black; background-color: #000">Lima</span>',
        '<span style="visibility: hidden">Lima<i style="visibility: visible">Peru</i></span>',
        '<span style="color: white">Peru</span><i hidden>typed in night mode</i>',
    ],
)
def test_a_field_can_hide_its_own_words(anki, front):
    anki.add(front, "Lima")
    assert words(anki.content())[0] == "Peru"


def test_a_marked_word_that_is_blanked_out_leaves_a_gap(anki):
    note(anki, "<p>{{Front}}</p>", "<p>{{Front}}</p>", "p b { visibility: hidden }", Front="It is in <b>Peru</b>.")
    assert words(anki.content()) == ["It is in [...].", "It is in Peru."]


def test_a_linked_style_sheet_counts(anki):
    anki.file("_more.css", b".a { display: none }")
    note(anki, '<link rel="stylesheet" href="_more.css">' + BOXED, "{{Back}}")
    assert words(anki.read(whole=True).drafts[0].content) == ["Peru", "Lima"]


@pytest.mark.parametrize(
    ("answer", "css"),
    [
        ('<div class="back">{{FrontSide}}</div>', ".a { display: none } .back .a { display: block }"),
        ("{{FrontSide}}<style>.a { display: block }</style>", ".a { display: none }"),
        ('{{FrontSide}}<i id="turned"></i>', "body:not(:has(#turned)) .a { display: none }"),
        ("{{FrontSide}}<script>uncover()</script>", ".a { display: none }"),
    ],
)
def test_the_back_can_uncover_what_the_front_hid(anki, answer, css):
    note(anki, '{{Front}}<div class="a">{{Back}}</div>', answer, css)
    assert words(anki.content()) == ["Peru", "Lima"]


def test_readings_that_wait_for_a_touch_are_only_on_the_answer(anki):
    css = "rt { visibility: hidden } ruby:hover rt { visibility: visible }"
    note(anki, "{{furigana:Front}}", "{{FrontSide}}<hr id=answer>{{Back}}", css, Front="橋[はし]", Back="bridge")
    assert words(anki.content()) == ["橋", "橋(はし)\n\nbridge"]


def test_a_sound_plays_though_its_button_is_hidden(anki):
    anki.file("a.mp3", b"a")
    anki.file("b.mp3", b"b")
    answer = "{{Back}}<script>play(`{{Slow}}`)</script>"
    note(anki, "<div hidden>{{Front}}</div>", answer, Front="[sound:a.mp3]", Back="Lima", Slow="[sound:b.mp3]")
    content = anki.content()
    assert (words(content), [len(side.media) for side in content.sides]) == (["", "Lima"], [1, 1])


def test_a_question_that_is_all_hidden_is_skipped(anki):
    note(anki, "<div hidden>{{Front}} {{Back}}</div>", "{{Back}}")
    assert skipped(anki) == "Its question is blank"


def test_the_templates_pictures_are_not_the_cards(anki):
    anki.file("_logo.png", picture(colour="red"))
    anki.file("map.png", picture())
    logo = '<a href="https://example.org"><img src="_logo.png"></a><IMG SRC=_absent.png>'
    note(anki, "{{Front}}" + logo, logo + '<img src="{{Back}}.png">', Front="Peru", Back="map")
    reading = anki.read(whole=True)
    content = reading.drafts[0].content
    assert (content.front.media, len(content.back.media), reading.problems) == ((), 1, [])


def test_a_templates_picture_stays_when_it_is_the_whole_answer(anki):
    anki.file("_yes.png", picture())
    note(anki, "{{Front}}", '{{FrontSide}}<hr id=answer>{{#Back}}<img src="_yes.png">{{/Back}}')
    assert anki.image(anki.content().back).size == (200, 100)


@pytest.mark.parametrize(
    "section",
    [
        '<button onclick="show()">LABEL</button><div style="display:none">FIELD</div>',
        '<a href="#" class="hint"></a><button><img src="_i.png"> LABEL</button><div class="shut hints">FIELD</div>',
        '<div onclick="next(this)">LABEL:</div><br><div class="shut"><p>FIELD</p></div>',
        '<p><input type="button" value="LABEL"></p><div hidden>FIELD</div>',
        '<div id="LABEL-text" hidden>FIELD</div><a href="javascript:show(\'LABEL-text\')">LABEL</a>',
        '<button><img src="_i.png"></button><div class="shut">FIELD</div>',
        "<details><summary>LABEL</summary>FIELD</details>",
    ],
)
def test_sections_keep_their_labels_folded_and_empty_ones_vanish(anki, section):
    parts = [section.replace("LABEL", name).replace("FIELD", "{{" + name + "}}") for name in ("Why", "Book", "Source")]
    fields = {"Front": "Peru", "Back": "Lima", "Why": "founded in <b>1535</b>", "Book": "<br>", "Source": "Why"}
    note(anki, "{{Front}}", "{{Back}}" + "".join(parts), ".shut { display: none }", **fields)
    back = anki.content().back
    assert back.text.plain.replace("\n\n", "\n") == "Lima\nWhy\nfounded in 1535\nSource\nWhy"
    assert folded(back) == ["founded in 1535", "Why"]
    assert not back.media


def test_a_row_of_buttons_labels_the_sections_that_they_name(anki):
    row = """<button onclick="show('a')">Reason</button><button onclick="show('b')">Page</button>"""
    answer = "{{Back}}" + row + "<hr><div id=a hidden>{{X}}</div><div id=b hidden>{{Y}}</div><i hidden>{{Front}}</i>"
    note(anki, "{{Front}}", answer, Front="Peru", Back="Lima", X="1535", Y="12")
    assert anki.content().back.text.plain.split() == ["Lima", "Reason", "1535", "Page", "12"]


def test_a_questions_button_folds_a_hint_and_never_holds_the_answer(anki):
    question = "{{Front}}<button>Help</button><p hidden>{{Aide}}</p><button>Voir</button><p hidden>{{Verso}}</p>"
    note(anki, question, "{{Verso}}", Front="Peru", Verso="Lima", Aide="a bean")
    front = anki.content().front
    assert (front.text.plain.split(), folded(front)) == (["Peru", "Help", "a", "bean"], ["a bean"])


@pytest.mark.parametrize("hint", ['<img src="map.png">', r"\(x^2\)"])
def test_a_hint_that_cannot_be_folded_waits_for_the_answer(anki, hint):
    anki.file("map.png", picture())
    note(anki, "{{Front}}{{hint:Hint}}", "{{Back}}", Front="Peru", Back="Lima", Hint=hint)
    content = anki.content()
    assert (content.front.text.plain, content.front.media) == ("Peru", ())
    assert content.back.media or hint in content.back.text.plain


@pytest.mark.parametrize(
    "question",
    [
        "<div hidden>{{Text}}</div><div hidden>{{cloze:Text}}</div>" + SCRIPT,
        "<div>{{Text}}</div><div hidden>{{cloze:Text}}</div>" + SCRIPT,
        "Loading…<script>draw(`{{cloze:Text}}`)</script>",
    ],
)
def test_a_cloze_that_a_script_draws_is_built_from_its_field(anki, question):
    text = "Sky: {{c1::<b>red</b>::colour}}, {{c2::deep {{c1::blue}}}}"
    note(anki, question, question + "<p>{{Extra}}</p>", cloze=True, Text=text, Extra="at dusk")
    answer = "Sky: red, deep blue\n\nat dusk"
    assert words(anki.content()) == ["Sky: [colour], deep [...]", answer, "Sky: red, [...]", answer]


def test_a_scripts_own_gaps_are_hidden(anki):
    question = "<div>{{Text}}</div>{{Meaning}}" + SCRIPT
    note(anki, question, "{{FrontSide}}", card="Cloze2", Text="((c1::Ik)) ((c2::heb)) honger", Meaning="I am hungry")
    assert words(anki.content()) == ["Ik [...] honger\nI am hungry", "Ik heb honger\nI am hungry"]


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("<pre hidden>{{Front}}</pre>", "<pre hidden>{{Front}}</pre><pre hidden>{{Back}}</pre>"),
        ("<script>a(`{{Front}}`, `{{Back}}`)</script>", "{{FrontSide}}"),
        ("{{Front}}", "{{FrontSide}}<script>a(`{{Back}}`)</script>"),
        ("<p>{{Front}}</p><p id=covered-by-script>{{Back}}</p>", "{{FrontSide}}"),
    ],
)
def test_sides_that_a_script_draws_are_built_from_the_fields(anki, question, answer):
    note(anki, question + SCRIPT, answer + SCRIPT)
    assert words(anki.content()) == ["Peru", "Lima"]


@pytest.mark.parametrize(
    ("fields", "right"),
    [
        ({"Q_1": "Cusco", "Q_2": "Lima", "Q_3": "Quito", "Q_4": "", "Answers": "0 1 0"}, "B. Lima"),
        ({"optionA": "Cusco", "optionB": "Lima", "optionC": "Quito", "answer": "AB"}, "A. Cusco\nB. Lima"),
        ({"选项": "Cusco<br>Lima<br>Quito", "答案": "<span>2</span>"}, "B. Lima"),
        ({"Options": "A. Cusco||B. Lima||C. Quito", "Answer": "Lima"}, "B. Lima"),
        ({"Correct answer": "Lima", "Wrong 1": "Quito", "Wrong 2": "Cusco"}, "B. Lima"),
    ],
)
def test_multiple_choice_lists_its_options_and_then_the_right_ones(anki, fields, right):
    question = "{{Question}}" + "".join(f"<div hidden>{{{{{name}}}}}</div>" for name in fields) + SCRIPT
    note(anki, question, "{{Question}}<p>Score: x %</p>{{Why}}" + SCRIPT, Question="Peru?", Why="1535", **fields)
    assert words(anki.content()) == ["Peru?\n\nA. Cusco\nB. Lima\nC. Quito", f"{right}\n\n1535"]


@pytest.mark.parametrize(
    ("question", "fields"),
    [
        ("<i hidden>{{One}}{{Two}}</i>", {"One": "Lima", "Two": "Peru"}),
        ("<i hidden>{{Data}}</i>", {"Data": "Peru=Lima"}),
        ("<p>{{One}}</p><p>{{Two}}</p>", {"One": "Lima", "Two": "Peru"}),
        ("{{Q}}<i hidden>{{Options}}</i>", {"Q": "Peru?", "Options": "*Lima|Cusco"}),
        ("{{Q}}<i hidden>{{Options}}{{Answer}}</i>", {"Q": "Peru?", "Options": "Lima|Cusco", "Answer": "7"}),
        ("<i hidden>{{Image}}</i>", {"Image": '<img src="labelled.png">'}),
        ("{{Image}}<i hidden>{{I0}}</i>", {"Image": '<img src="labelled.png">', "I0": "[[rect1::1,2,30,40]]"}),
        ("{{Text}}", {"Text": "((c2::Lima)) is in Peru"}),
        ("<i hidden>{{Front}}{{Back}}</i>", {"Front": "U2FsdGVkX19" + "aB3+" * 12, "Back": "U2FsdGVkX19"}),
    ],
)
def test_a_card_that_only_its_script_can_draw_is_skipped_with_the_reason(anki, question, fields):
    note(anki, question + SCRIPT, "{{FrontSide}}", **fields)
    assert skipped(anki).startswith("A script draws it")


def test_a_script_that_only_decorates_changes_nothing(anki):
    question = "{{Front}}<i hidden>{{Setting}}</i>" + SCRIPT
    note(anki, question, "{{FrontSide}}<hr id=answer>{{Back}}", Front="Peru", Back="Lima", Setting="y")
    anki.add("Chile", "", kind="Elaborate")
    assert [words(draft.content) for draft in anki.read().drafts] == [["Peru", "Lima"], ["Chile", "(no answer)"]]


def test_markup_too_deep_to_tell_what_it_hides_is_skipped(anki):
    anki.add("<div>" * 3000 + "Peru<i hidden>Lima</i>", "Lima")
    assert skipped(anki) == "Its formatting is too intricate to tell what it hides"


@pytest.mark.skipif(not INPUTS.exists(), reason="needs the shared inputs")
@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("script-front-cloze", ["Rainbow: [...], orange", "Rainbow: red, orange", "Rainbow: red, [...]"]),
        (
            "template-icons",
            [
                "Insulin is made by [...] cells",
                "Insulin is made by beta cells\n\nNotes\nin the islets\n\nBook\npage 12",
            ],
        ),
        ("toggle-button", ["Capital of Peru?", "Lima\n\nWhy\nfounded in 1535"]),
    ],
)
def test_shared_inputs(name, expected, tmp_path):
    [draft] = read(INPUTS / f"{name}.apkg", tmp_path)[0].drafts
    assert words(draft.content)[:3] == expected
    assert not any(side.media for side in draft.content.sides)


def test_a_script_that_blanks_the_marked_word_is_read_not_run(anki):
    script = """<script>document.querySelectorAll("#ask b").forEach((word) => (word.innerText = "[...]"))</script>"""
    note(anki, '<p id="ask">{{Front}}</p>' + script, "{{Front}}", Front="It is in <b>Peru</b>.")
    assert words(anki.content()) == ["It is in [...].", "It is in Peru."]


def test_a_picture_does_not_care_about_the_size_or_colour_of_text(anki):
    anki.file("map.png", picture())
    css = ".frame { font-size: 0; color: transparent } .blurred { filter: blur(9px) }"
    question = '<div class="frame">{{Front}}</div><div class="blurred">{{Back}}</div>'
    anki.file("city.png", picture(colour="red"))
    note(anki, question, "{{FrontSide}}", css, Front='<img src="map.png">', Back='<img src="city.png">')
    content = anki.content()
    assert [anki.image(side).getpixel((0, 0)) for side in content.sides] == [(0, 0, 255), (255, 0, 0)]


def test_a_template_full_of_scripts_still_knows_its_card(anki):
    padding = "<!-- " + "x" * 3000 + " --><script>{{#Text}}" + "y" * 3000 + "{{/Text}}</script>"
    side = "{{Deck}} {{Tags}} {{#c2}}second{{/c2}} {{cloze:Text}}" + padding
    note(anki, side, side, cloze=True, Text="{{c1::a}} {{c2::b}}")
    [stored] = map(anki.col.get_note, anki.col.find_notes(""))
    anki.col.tags.bulk_add([stored.id], "geo")
    anki.col.set_deck([stored.cards()[1].id], anki.col.decks.id("Other"))
    assert words(anki.content())[::2] == ["Default geo [...] b", "Other geo second a [...]"]


def test_selectors_that_would_take_years_skip_the_card(anki):
    note(anki, "<div>" * 150 + "{{Front}}", "{{Back}}", "p " + "div " * 12 + "{ display: none }")
    assert skipped(anki) == "Its formatting is too intricate to tell what it hides"


async def test_importing_again_what_the_first_release_imported_keeps_the_cards_and_their_progress(anki, world, chat):
    """Without its style sheet, the template gives the sides that were stored when style sheets were not read."""
    note(anki, BOXED, "{{Back}}")
    await chat.upload("deck.apkg", anki.export().read_bytes())
    await chat.tap("Import")
    assert "PeruLima" in await chat.say("/review")
    await chat.tap("Show answer")
    await chat.tap("Easy")
    progress = "SELECT id, note_id, ordinal, phase, due, interval, stability, difficulty, reviews, suspended FROM cards"
    before = world.sql(progress), world.count("reviews")

    anki.col.models.update_dict(anki.col.models.by_name("Elaborate") | {"css": ".box .a { opacity: 0 }"})
    await chat.upload("deck.apkg", anki.export().read_bytes())
    assert "1 updated" in await chat.tap("Import")

    assert (world.sql(progress), world.count("reviews")) == before
    assert "PeruLima" not in await chat.say("/find Peru")


def test_a_template_written_for_night_mode_is_not_blank(anki):
    note(anki, "<p>{{Front}}<i>{{Back}}</i></p>", "<p>{{Back}}</p>", "p { color: white } i { color: transparent }")
    assert words(anki.content()) == ["Peru", "Lima"]


def test_a_field_that_a_script_shows_only_a_piece_of_is_folded(anki):
    script = '<script>const box = document.getElementById("uses"); show(box.innerHTML.split("|")[0])</script>'
    question = '<p>{{Word}}</p><p id="uses">{{Uses}}</p>' + script
    note(anki, question, "{{Meaning}}", Word="pont", Uses="le pont|the bridge", Meaning="bridge")
    front = anki.content().front
    assert (front.text.plain, folded(front)) == ("pont\n\nle pont|the bridge", ["le pont|the bridge"])


def test_multiple_choice_can_be_a_cloze_note_with_an_explanation_in_its_script(anki):
    side = "{{cloze:question}}<script>a(`{{options}}`, `{{answer}}`)</script>"
    fields = {"question": "Peru: {{c1::}}", "options": "Cusco||Lima", "answer": "2", "notes": "1535"}
    note(anki, side, side + "<script>a(`{{notes}}`)</script>", cloze=True, **fields)
    assert words(anki.content()) == ["Peru: [...]\n\nA. Cusco\nB. Lima", "B. Lima\n\n1535"]


def test_a_templates_own_tooltip_is_not_on_the_answer(anki):
    css = ".tip { visibility: hidden } p:hover .tip { visibility: visible }"
    note(anki, "{{Front}}", '<p>{{Back}}<span class="tip">See <b>help</b>.</span></p>', css, Front="Peru.", Back="Lima")
    assert words(anki.content()) == ["Peru.", "Lima"]


def test_an_answer_that_is_all_hidden_is_shown_rather_than_lost(anki):
    note(anki, "{{Front}}", '{{FrontSide}}<p class="a">{{Back}}</p>', ".mobile .a { display: none }")
    assert words(anki.content()) == ["Peru", "Lima"]


def test_a_cloze_whose_answer_alone_is_drawn_by_a_script(anki):
    note(anki, "{{cloze:Text}}", "<p hidden>{{cloze:Text}}</p>" + SCRIPT, cloze=True, Text="In {{c1::Peru}}")
    assert words(anki.content()) == ["In [...]", "In Peru"]


async def take(chat, anki, **how):
    await chat.upload("deck.apkg", anki.export(**how).read_bytes())
    return await chat.tap("Import")


def stored(world):
    [(content,)] = world.sql("SELECT content FROM note_contents")
    return content


async def test_importing_again_takes_away_a_picture_unless_the_package_only_lacks_its_file(anki, world, chat):
    anki.file("logo.png", picture())
    added = anki.add('Peru<img src="logo.png">', "Lyma")
    await take(chat, anki)

    (Path(anki.col.media.dir()) / "logo.png").unlink()
    added["Back"] = "Lima"
    anki.col.update_note(added)
    await take(chat, anki)
    assert "Lima" in stored(world) and "photo" in stored(world)

    added["Front"] = "Peru?"
    anki.col.update_note(added)
    await take(chat, anki)
    assert "photo" not in stored(world)


async def test_a_first_card_that_is_skipped_the_second_time_keeps_its_own_sides(anki, world, chat):
    anki.add("Peru", "Lima", kind="Basic (and reversed card)")
    await take(chat, anki)

    model = anki.col.models.by_name("Basic (and reversed card)")
    model["tmpls"][0]["qfmt"] = "<i hidden>{{Front}}</i>"
    model["tmpls"][1]["afmt"] += "!"
    anki.col.models.update_dict(model)
    await take(chat, anki)

    assert world.count("cards") == 2
    assert words(codec.load(Content, stored(world))) == ["Peru", "Lima", "Lima", "Peru!"]
