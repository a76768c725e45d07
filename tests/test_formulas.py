import subprocess
import sys
from io import BytesIO

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageOps

from bot.content.formulas import MAX_NUMBER, extract
from bot.content.text import Text, bold, code, styled
from bot.pictures.formulas import draw

HALF = r"\frac{1}{2}"


@pytest.mark.parametrize("written", [rf"\({HALF}\)", f"\\[\n{HALF}\n\\]", f"$$ {HALF} $$", f"${HALF}$"])
def test_a_formula_becomes_a_marker(written):
    assert extract(Text(f"Take {written}, twice")) == (Text("Take ⟦1⟧, twice"), [HALF])


def test_markers_count_on_and_formatting_stays():
    text = bold(rf"a \({HALF}\) b") + r" $x$ $\sqrt{y}$ " + code("c")

    assert extract(text, first=3) == (bold("a ⟦3⟧ b") + " x ⟦4⟧ " + code("c"), [HALF, r"\sqrt{y}"])


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        (r"\(x\)", "x"),
        ("$n^2$", "n²"),
        (r"\(\alpha\)", "α"),
        ("$E = mc^2$", "E = mc²"),
        (r"$O(n \log n)$", "O(n log n)"),
        (r"\(\log_2 n\)", "log₂ n"),
        (r"\(a_{n-1} \le 2\pi r\)", "aₙ₋₁ ≤ 2πr"),
        (r"$x \in \mathbb{R}$", "x ∈ ℝ"),
        (r"$90^\circ$", "90°"),
        ("the $n$th and $k$-th", "the nth and k-th"),
        ("$5 buys $x$ apples", "$5 buys x apples"),
        ("面积是$r^2$吗", "面积是r²吗"),
    ],
)
def test_a_simple_formula_needs_no_picture(written, shown):
    assert extract(Text(written)) == (Text(shown), [])


@pytest.mark.parametrize("source", ["x_i^2", r"e^{i\pi}", "2^{2^n}", r"a \\[2pt] b", r"\text{if $x$}", "x_{best}"])
def test_what_unicode_would_garble_is_drawn(source):
    assert extract(Text(rf"\[{source}\]")) == (Text("⟦1⟧"), [source])


@pytest.mark.parametrize(
    "plain",
    [
        "It costs $5 or $10",
        "$5-$10, $5/$6, US$5 and A$7",
        "5$ or 10$, 5$/10$",
        "from $5 to 10$",
        "echo $HOME/$USER $PATH:$HOME $a$b ${a}${b}",
        "$x=$y; $my_var.$other $1,$2 $@ $? $$ and $$",
        "$(date)-$(whoami)",
        r"$HOME\bin;$ C:\$Recycle",
        "$A$1:$B$2",
        "$$ is cheap and $$$ is dear",
        r"\$x\$",
        r"an open \( and \[ and $",
        r"\(\)",
    ],
)
def test_prices_and_shell_variables_are_left_alone(plain):
    assert extract(Text(plain)) == (Text(plain), [])


def test_code_is_left_alone():
    text = code(r"\(a\)") + styled("pre", "$x^2$") + r" \(a " + code("b") + r"\)"
    assert extract(text) == (text, [])


def test_formulas_beyond_one_picture_stay_as_source():
    text, sources = extract(Text(rf"\({HALF}\) " * (MAX_NUMBER + 1)))

    assert len(sources) == MAX_NUMBER
    assert text.plain.endswith(rf"⟦{MAX_NUMBER}⟧ \({HALF}\) ")


def picture(*formulas, first=1):
    png = draw(formulas, first)
    image = Image.open(BytesIO(png))
    assert image.format == "PNG"
    assert len(png) < 10_000_000
    assert sum(image.size) <= 10_000
    assert max(image.size) <= 20 * min(image.size)
    assert image.getpixel((0, 0)) == 255
    return image


def ink_height(image):
    _, top, _, bottom = ImageOps.invert(image).getbbox()
    return bottom - top


def test_a_fraction_is_typeset_and_a_broken_one_is_a_line_of_source():
    assert ink_height(picture(HALF)) > 2 * ink_height(picture(r"\frac{1}{"))


def test_the_number_is_in_the_picture():
    assert picture(HALF, first=1) != picture(HALF, first=2)


@pytest.mark.parametrize(
    "source",
    [
        HALF + r" \\",
        HALF + r"\\ \\ ",
        HALF + " % a comment",
        r"\newcommand{\half}{\frac{1}{2}} \half",
        r"\newcommand{\unused}{x}\renewcommand*\f[2]{\frac{#1}{#2}}" + "\n" + r"\f1{2}",
        r"\newcommand{\f}[2][1]{\frac{#1}{#2}}\f{2}",
        r"\def\one{1}\def\f#1{\frac{\one}{#1}}\f2",
        rf"\begin{{equation}}{HALF}\label{{a}}\end{{equation}}",
    ],
)
def test_definitions_and_leftovers_give_the_same_picture(source):
    assert picture(source) == picture(HALF)


def test_a_bare_percent_sign_after_a_number_hides_nothing():
    assert picture(f"50% = {HALF}") == picture(rf"50\% = {HALF}")


def test_an_unknown_command_shows_the_whole_source():
    assert ink_height(picture(HALF + r"\nonesuch")) < ink_height(picture(HALF)) / 2


def test_a_wide_formula_is_broken_into_lines_at_full_size():
    wide = picture(" + ".join([HALF] * 20))

    assert wide.width <= 1280
    assert ink_height(wide) > 2 * ink_height(picture(HALF))


@pytest.mark.parametrize(
    "formulas",
    [
        [],
        [""],
        ["x+" * 25_000],
        ["{" * 900 + "x" + "}" * 900, r"\frac{1}{" * 30 + "x" + "}" * 30, r"\left(" * 30 + r"\right)" * 30],
        [r"\newcommand{\a}{\a\a}\a", r"\def\a{\a}\a", r"\newcommand{\a}[1]{\a{#1#1}}\a x"],
        [r"a\hspace{99999em}b", r"\rule{1em}{99999em}"],
        ["\0 \ud800 <&> 日本語"],
        ["x"] * 100,
    ],
    ids=range(8),
)
def test_anything_gives_a_picture_that_telegram_takes(formulas):
    assert picture(*formulas).width > 0


@settings(max_examples=25)
@given(st.lists(st.sampled_from([*"{}^_&x1 $%#", r"\\", r"\frac", r"\left(", r"\right)", r"\def\a", r"\a"])))
def test_scrambled_latex_still_shows_something(pieces):
    assert ink_height(picture("".join(pieces))) > 0


def test_the_typesetter_is_loaded_only_when_needed():
    probe = "import sys, bot.pictures.formulas; print({'ziamath', 'resvg_py'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", probe], text=True).strip() == "set()"
