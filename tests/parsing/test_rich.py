from hypothesis import given
from hypothesis import strategies as st

from bot.content.text import bold, code, italic, join, styled
from bot.parsing.rich import flatten


def node(kind, text, **fields):
    return {"type": kind, "text": text, **fields}


def item(*blocks):
    return {"label": "•", "blocks": list(blocks)}


def flat(*blocks):
    return flatten({"blocks": list(blocks)})


def test_formatting_and_code_are_kept():
    words = ["😀 ", node("bold", ["a ", node("italic", "b")]), node("code", "c"), node("url", "d", url="https://e.org")]

    text = flat(node("paragraph", words), node("pre", "  x = 1", language="python"))

    line = "😀 " + bold("a " + italic("b")) + code("c") + styled("text_link", "d", "https://e.org")
    assert text == join([line, styled("pre", "  x = 1", "python")], "\n")


def test_list_items_are_one_a_line():
    inner = {"type": "list", "items": [item(node("paragraph", "Cuba | Havana"))]}
    outer = {"type": "list", "items": [item(node("paragraph", "Peru | Lima"), inner), item(node("paragraph", "c"))]}

    assert flat(outer).plain == "Peru | Lima\nCuba | Havana\nc"


def test_table_rows_are_one_a_line_and_empty_cells_keep_their_place():
    rows = [[{"text": "a"}, {"text": node("code", "b")}], [{}, {}], [{"text": "two\nlines"}, {}, {"text": "c"}]]

    assert flat({"type": "table", "cells": rows}) == "a | " + code("b") + "\ntwo lines |  | c"


def test_maths_and_scripts():
    maths = {"type": "mathematical_expression", "expression": "a^b"}
    scripts = [" H", node("subscript", "2"), "O x", node("superscript", "2"), " e", node("superscript", "iπ")]

    assert flat(node("paragraph", [maths, *scripts]), maths).plain == "\\(a^b\\) H₂O x² e^(iπ)\n\\[a^b\\]"


def test_other_blocks_give_the_text_they_hold():
    text = flat(
        {"type": "details", "summary": "a", "blocks": [node("paragraph", "b")]},
        {"type": "divider"},
        {"type": "photo", "photo": [{"file_id": "x"}], "caption": {"text": "c", "credit": "d"}},
        node("paragraph", {"type": "custom_emoji", "custom_emoji_id": "1", "alternative_text": "🙂"}),
        node("hologram", "e", blocks=[node("paragraph", "f")]),
    )

    assert text.plain.split("\n") == ["a", "b", "c", "d", "🙂", "e", "f"]


def test_endless_nesting_is_cut_off():
    deep = "lost"
    for _ in range(5000):
        deep = node("bold", deep)

    assert flat(node("paragraph", "kept"), deep).plain == "kept"


FIELDS = st.sampled_from(["type", "text", "blocks", "items", "cells", "caption", "expression", "url", "language"])
LEAVES = st.none() | st.integers() | st.sampled_from(["", " ", "bold", "pre", "url", "superscript"])


@given(st.recursive(LEAVES, lambda inner: st.lists(inner) | st.dictionaries(FIELDS, inner), max_leaves=20))
def test_any_shape_gives_well_formed_text(blocks):
    text = flatten({"blocks": blocks})
    assert all(0 <= span.start < span.end <= len(text) for span in text.spans)
