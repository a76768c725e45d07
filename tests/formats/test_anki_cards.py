import base64
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from bot.content.drafts import Problem
from bot.store import codec
from tests.formats.anki_support import anki, picture, read, words  # noqa: F401

# ruff: noqa: F811

SAMPLES = Path(__file__).parents[2].parent / "shared" / "samples"
ASKED, OTHER, BLUE = (255, 142, 142), (255, 235, 162), (0, 0, 255)


def near(colour):
    return pytest.approx(colour, abs=12)


@pytest.mark.parametrize("whole", [False, True], ids=["apkg", "colpkg"])
@pytest.mark.parametrize("legacy", [False, True], ids=["current", "old"])
def test_every_stock_note_type_in_every_kind_of_package(anki, legacy, whole):
    anki.file("é 1.png", picture())
    first = anki.add("Q", 'A<img src="é 1.png">', deck="Lang::German", tags=["#Step1::heart", "b"])
    anki.add("dog", "Hund", kind="Basic (and reversed card)")
    anki.add("2+2", "4", kind="Basic (type in the answer)")
    anki.add("{{c1::Lima::city}} is in {{c3::Peru}}", "extra", kind="Cloze")

    reading = anki.read(legacy=legacy, whole=whole)

    assert reading.problems == []
    basic, _, _, cloze = reading.drafts
    assert [words(draft.content) for draft in reading.drafts] == [
        ["Q", "A"],
        ["dog", "Hund", "Hund", "dog"],
        ["2+2", "4"],
        ["[city] is in Peru", "Lima is in Peru\n\nextra", "Lima is in [...]", "Lima is in Peru\n\nextra"],
    ]
    assert (basic.identity, basic.deck, basic.created_at) == (f"anki:{first.guid}", "Lang::German", first.id / 1000)
    assert set(basic.tags) == {"Step1::heart", "b"}
    assert (anki.media / basic.content.back.media[0].name).read_bytes() == picture()
    assert [card.ordinal for card in cloze.cards] == [0, 2]


@pytest.mark.parametrize(
    ("question", "answer", "expected"),
    [
        ("{{Front}}", "{{FrontSide}}<br>{{Back}}", ["日本[にほん]", "Japan"]),
        ("{{Front}}", "<b>{{Front}}</b><br>{{Back}}", ["日本[にほん]", "Japan"]),
        ("Say<br>{{Back}}", "Say<br>{{Back}}<hr id=answer>{{kana:Front}}", ["Say\nJapan", "にほん"]),
        ("{{kanji:Front}}", "{{furigana:Front}}<hr id=answer>{{Back}}", ["日本", "日本(にほん)\n\nJapan"]),
        ("{{kanji:Front}}{{type:Back}}", "{{FrontSide}}", ["日本", "Japan"]),
        ("{{kanji:Front}}{{type:nc:Back}}", "{{FrontSide}}<hr id=answer>{{Back}}", ["日本", "Japan"]),
        ("{{kanji:Front}}{{hint:Back}}", "{{addon:Back}}", ["日本 Back:\nJapan", "Japan"]),
        ("{{kanji:Front}}{{tts ja_JP:Back}}", "{{tts en_US:Back}}", ["日本", "Japan"]),
        ("{{kanji:Front}}<i class=secret>{{Back}}</i>", "<i class=phone>{{Back}}</i>!", ["日本", "Japan!"]),
        ("{{kanji:Front}}", "{{FrontSide}}", ["日本", "(no answer)"]),
    ],
)
def test_templates(anki, question, answer, expected):
    anki.template(question, answer, css="/* a */ .x, .secret {display: none} @media print { .phone {display: none} }")
    anki.add("日本[にほん]", "Japan")
    assert words(anki.content()) == expected


def test_cards_that_anki_cannot_show_are_skipped_and_counted(anki):
    note = anki.add("{{c1::a}} {{c2::b}}", kind="Cloze")
    note.fields[0] = "a {{c2::b}}"
    anki.col.update_note(note)
    anki.add("", "no question")
    anki.add("long", "a" * 50_001)

    reading = anki.read()

    [draft] = reading.drafts
    assert (words(draft.content), [card.ordinal for card in draft.cards]) == (["a [...]", "a b"], [1])
    assert [(problem.reason, problem.skipped_cards) for problem in reading.problems] == [
        ("Anki cannot show it: the gap that it asks about is not in its text", 1),
        ("Anki cannot show it: its question is blank", 1),
        ("A side is longer than 50,000 characters", 1),
    ]


def test_a_broken_template_is_named(anki):
    anki.add("Q", "A")
    anki.col.db.execute("UPDATE fields SET name = 'Renamed' WHERE name = 'Back'")
    reading = anki.read(whole=True)
    [problem] = reading.problems
    assert (reading.drafts, problem.origin) == ([], "note 1 (Q), card 1")
    assert problem.reason == "Anki cannot show it: its template has a mistake at {{Back}}"


def test_notes_that_share_a_guid_stay_apart(anki):
    anki.add("a", "1")
    anki.add("b", "2")
    anki.col.db.execute("UPDATE notes SET guid = 'same'")
    assert len({draft.identity for draft in anki.read().drafts}) == 2


def test_sounds_and_other_files(anki):
    for name in ("a&b.mp3", "b.ogg", "c.wav"):
        anki.file(name, name.encode())
    anki.add("[sound:a&amp;b.mp3]", "[sound:b.ogg][sound:c.wav]")
    content = anki.content()
    assert [[media.kind for media in side.media] for side in content.sides] == [["audio"], ["voice", "document"]]
    assert words(content) == ["", ""]


def test_every_problem_keeps_its_facts_when_it_is_stored(anki):
    anki.add('Q<img src="gone.png"><img src="data:image/png;base64,AAAA">', "A")
    anki.add('<div id="io-overlay"><img src="mask.svg"></div><div id="io-original"><img src="map.png"></div>', "A")

    stored = [codec.load(Problem, codec.dump(problem)) for problem in anki.read().problems]

    assert [str(problem.cause) for problem in stored] == [
        "gone.png is not in the package",
        "A picture or sound that is embedded in the card's text cannot be used",
        "It cannot be asked without its picture. map.png is not in the package",
    ]


def test_a_missing_damaged_or_remote_picture_is_a_loss_and_the_card_stays(anki):
    anki.file("cut.jpg", picture(kind="JPEG")[:-200])
    anki.add('<img src="gone.png">', 'A<img src="https://example.invalid/a.png"><img src="cut.jpg">')
    reading = anki.read()
    assert words(reading.drafts[0].content) == ["(missing: gone.png)", "A"]
    assert [(problem.reason, problem.skipped_cards) for problem in reading.problems] == [
        ("gone.png is not in the package", 0),
        ("https://example.invalid/a.png is on the web, and is not fetched", 0),
        ("cut.jpg is not a picture that can be read", 0),
    ]


SVG = '<svg xmlns="http://www.w3.org/2000/svg" xmlns:x="http://www.w3.org/1999/xlink" width="200" height="100">{}</svg>'


@pytest.mark.parametrize(
    ("name", "data", "colour"),
    [
        ("a.webp", picture(kind="WEBP"), BLUE),
        ("a.gif", picture(kind="GIF"), BLUE),
        ("a.svg", SVG.format('<rect width="200" height="100" fill="blue"/><text y="9">a</text>').encode(), BLUE),
        ("wide.png", picture((12_000, 100)), BLUE),
        ("clear.png", picture(colour=(0, 0, 0, 0), mode="RGBA"), (255, 255, 255)),
        ("no-extension", picture(kind="JPEG"), BLUE),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_pictures_become_photos_that_telegram_takes(anki, name, data, colour):
    anki.file(name, data)
    anki.add("Q", f'<img src="{name}">')
    image = anki.image(anki.content().back)
    assert image.format in ("JPEG", "PNG")
    assert sum(image.size) <= 10_000
    assert max(image.size) <= 20 * min(image.size)
    assert image.getpixel((image.width // 2, image.height // 2)) == near(colour)


@pytest.mark.parametrize(
    "drawing",
    ["<g>" * 900 + "</g>" * 900, "".join(f'<g id="g{n}"><use href="#g{n + 1}"/></g>' for n in range(450))],
    ids=["nested", "chained"],
)
def test_a_drawing_too_deep_to_draw_is_only_a_loss(anki, drawing):
    anki.file("deep.svg", SVG.format(drawing).encode())
    anki.add("Q", '<img src="deep.svg">')
    assert [problem.reason for problem in anki.read().problems] == ["deep.svg is a drawing with too many layers"]


def test_a_picture_embedded_in_a_field(anki):
    anki.add("Q", f'<img src="data:image/png;base64,{base64.b64encode(picture()).decode()}">')
    assert anki.image(anki.content().back).getpixel((1, 1)) == BLUE


@pytest.mark.parametrize("attribute", ["href", "x:href"])
def test_a_drawing_shows_what_it_embeds_and_no_local_file(anki, tmp_path, attribute):
    (tmp_path / "private.png").write_bytes(picture())
    embedded = f"data:image/png;base64,{base64.b64encode(picture()).decode()}"
    for name, target in (("local.svg", tmp_path / "private.png"), ("own.svg", embedded)):
        anki.file(name, SVG.format(f'<image {attribute}="{target}" width="200" height="100"/>').encode())
    anki.add('<img src="local.svg">', '<img src="own.svg">')
    content = anki.content()
    assert anki.image(content.front).getpixel((100, 50)) == near((255, 255, 255))
    assert anki.image(content.back).getpixel((100, 50)) == near(BLUE)


@pytest.mark.parametrize(("hide_all", "others"), [(":oi=1", OTHER), ("", BLUE)])
def test_image_occlusion_has_its_masks_drawn(anki, hide_all, others):
    anki.file("map.png", picture((400, 200)))
    shapes = (
        "rect:left=.05:top=.1:width=.2:height=.4",
        "ellipse:left=.3:top=.1:rx=.1:ry=.2",
        "polygon:left=.55:top=.1:points=.1,.1 .3,.1 .2,.6",
        "rect:left=.95:top=.1:width=.2:height=.2:angle=2500",
    )
    masks = "".join(f"{{{{c{n}::image-occlusion:{shape}{hide_all}}}}}<br>" for n, shape in enumerate(shapes, 1))
    label = "{{c0::image-occlusion:text:left=.1:top=.8:text=Hi:scale=1:fs=.1}}"
    anki.add(masks + label, '<img src="map.png">', "Header", "Extra", kind="Image Occlusion")
    centres = [(60, 60), (160, 60), (260, 50), (360, 80)]

    content = anki.content()

    assert words(content)[:2] == ["Header", "Extra"]
    assert len(content.sides) == 8
    for number, side in enumerate(content.sides):
        image = anki.image(side)
        expected = [others] * 4
        expected[number // 2] = BLUE if number % 2 else ASKED
        assert [image.getpixel(centre) for centre in centres] == [near(colour) for colour in expected]
        assert min(image.convert("L").crop((40, 160, 60, 180)).getextrema()) < 60
        assert image.convert("L").getpixel((50, 161)) > 200


def test_masks_of_the_occlusion_add_on_are_laid_over_the_picture(anki):
    anki.template('<div id="io-overlay">{{Front}}</div>\n<div id="io-original">{{Back}}</div>', "{{Back}}")
    anki.file("q.svg", SVG.format('<rect width="100" height="100" fill="#ff8e8e"/>').encode())
    anki.file("map.png", picture())
    anki.add('<img src="q.svg" />', '<img src="map.png" />')
    content = anki.content()
    question = anki.image(content.front)
    assert [question.getpixel((50, 50)), question.getpixel((150, 50))] == [near(ASKED), near(BLUE)]
    assert anki.image(content.back).getpixel((50, 50)) == BLUE


def test_maths_keeps_its_source_with_the_definitions_that_it_needs(anki, tmp_path, monkeypatch):
    spy = tmp_path / "latex"
    spy.write_text(f"#!/bin/sh\n: > {tmp_path}/ran\n")
    spy.chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    preamble = r"\newcommand{\R}{\mathbb{R}} \def\sp#1{\R^{#1}} \newcommand{\unused}{x}"
    anki.template(r"\(\def\e{\epsilon}\){{Front}}", "{{Back}}", latexPre=preamble)
    anki.add(r"\(a &lt; \e\) [$]\sp{2}[/$]", r"[$$]a<br>b\\[/$$] [latex]So $x^2$ it is[/latex]")

    assert words(anki.content()) == [
        r"\(\newcommand{\e}{\epsilon}a < \e\) \(\newcommand{\R}{\mathbb{R}}\newcommand{\sp}[1]{\R^{#1}}\sp{2}\)",
        r"\[a b\] So \(x^2\) it is",
    ]
    assert not (tmp_path / "ran").exists()


def test_the_decks_own_picture_of_a_formula_is_used(anki):
    [formula] = anki.col._backend.extract_latex(text="[$]x^2[/$]", svg=False, expand_clozes=False).latex
    anki.file(formula.filename, picture())
    anki.add("Derive [$]x^2[/$] now", "[$]x^2[/$]")
    content = anki.content()
    assert words(content) == ["Derive (formula 1) now", ""]
    assert anki.image(content.front).size == anki.image(content.back).size == (200, 100)


def packages():
    manifest = SAMPLES / "manifest.json"
    return [entry for entry in json.loads(manifest.read_text()) if "pkg" in entry["file"]] if manifest.exists() else []


@pytest.mark.parametrize("entry", packages(), ids=lambda entry: entry["file"])
def test_real_packages(entry, tmp_path):
    truth, reports = entry["truth"], []
    reading, _ = read(SAMPLES / entry["file"], tmp_path, progress=lambda *report: reports.append(report))
    cards = [card for draft in reading.drafts for card in draft.cards]
    skipped = sum(problem.skipped_cards for problem in reading.problems)
    ratings = sum(len(card.history) for card in cards)

    assert (len(cards) + skipped, skipped) == (truth["cards"], truth["cards_rendering_anki_error"])
    assert ratings <= truth["real_ratings"] if skipped else ratings == truth["real_ratings"]
    assert truth["new_cards"] - skipped <= sum(card.state.due is None for card in cards) <= truth["new_cards"]
    assert all(card.state.memory and card.state.last_day for card in cards if card.state.due)
    assert all(side for draft in reading.drafts for side in draft.content.sides)
    assert reports[-1] == (truth["cards"], truth["cards"])


def test_without_the_extra_the_message_says_how_to_add_it():
    script = (
        "import sys; sys.modules['anki'] = None\n"
        "import bot.formats.html.sides, bot.formats.anki as a; a.read_package(None, None)"
    )
    error = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stderr.splitlines()[-1]
    assert error.startswith("bot.errors.UserError")
    assert "pip install '.[anki]'" in error
