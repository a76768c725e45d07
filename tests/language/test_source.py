"""All that a learner reads is worded in the views, in sentences that can be translated."""

import ast
import inspect
import re
from functools import cache
from importlib import import_module
from string import Formatter

import pytest

from tools.sentences import ROOT, TRANSLATORS

SHOWING = {"UserError", "Settled", "NoRoom", "ModelError", "BadCard", "Problem", "working", "reporting", "screen"}
FOR_THE_OPERATOR = re.compile(
    r"bot/(local/|(cli|config|doctor|app|running|logs|home|simulate\w*)\.py|offline/(backup\w*|speech_checks)\.py"
    r"|store/(migrate|connection|database)\.py|transport/(client|conflicts|polling|webhook)\.py)"
)
IN_ENGLISH = "# English:"  # followed by the reason, as for what only the command line prints


@cache
def sources():
    files = sorted((ROOT / "bot").rglob("*.py"))
    return {file.relative_to(ROOT).as_posix(): (ast.parse(text := file.read_text()), text) for file in files}


def name_of(call):
    return getattr(call.func, "id", None) or getattr(call.func, "attr", None)


def calls(tree, names):
    return [node for node in ast.walk(tree) if isinstance(node, ast.Call) and name_of(node) in names]


def strings(node):
    """Yield the literal strings below a node, other than docstrings and what is handed to a translator."""
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        yield node
    elif isinstance(node, ast.Call) and name_of(node) in (*TRANSLATORS, "because"):
        for child in (*node.args[sum(TRANSLATORS.get(name_of(node), (1,))) :], *node.keywords):
            yield from strings(child)
    elif not (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)):
        for child in ast.iter_child_nodes(node):
            yield from strings(child)


def english_in(path, node):
    tree, text = sources()[path]
    lines = text.splitlines()
    excused = [
        range(each.lineno, each.end_lineno + 1)
        for each in ast.walk(tree)
        if isinstance(each, ast.stmt) and (IN_ENGLISH in lines[each.lineno - 1] or IN_ENGLISH in lines[each.lineno - 2])
    ]
    return [
        f"{path}:{found.lineno} {found.value!r}"
        for found in strings(node)
        if re.search(r"[A-Z][a-z]|[a-z]{2} | [a-z]{2}", re.sub(r"/\w+", "", found.value))
        and not any(found.lineno in lines for lines in excused)
    ]


def test_the_views_translate_all_that_they_say():
    views = {path: tree for path, (tree, _) in sources().items() if path.startswith("bot/views/")}

    assert len(views) > 40
    assert [found for path, tree in views.items() for found in english_in(path, tree)] == []


def test_no_other_layer_words_anything():
    worded = []
    for path, (tree, _) in sources().items():
        if path.startswith(("bot/views/", "bot/language/")) or FOR_THE_OPERATOR.match(path):
            continue
        worded += [f"{path}:{call.lineno} translates" for call in calls(tree, TRANSLATORS.keys() - {"sentence"})]
        shown = [argument for call in calls(tree, SHOWING) for argument in call.args]
        shown += [call.args[-1] for call in calls(tree, {"skip", "note"}) if call.args]
        shown += [each.value for call in calls(tree, {"Reply"}) for each in call.keywords if each.arg == "toast"]
        worded += [found for argument in shown if any(strings(argument)) for found in english_in(path, argument)]

    assert worded == []


def test_each_sentence_is_whole_and_gets_the_values_that_it_names():
    wrong = []
    for path, (tree, _) in sources().items():
        for call in calls(tree, TRANSLATORS) if path.startswith("bot/views/") else ():
            skipped, count = TRANSLATORS[name_of(call)]
            written = call.args[skipped : skipped + count]
            if any(isinstance(each, ast.JoinedStr | ast.BinOp | ast.IfExp) for each in written):
                wrong.append(f"{path}:{call.lineno} is put together before it is translated")
            given = {each.arg for each in call.keywords} | ({"n"} if count == 2 else set())
            texts = [each.value for each in written if isinstance(each, ast.Constant)]
            if any(text != text.strip() for text in texts):
                wrong.append(f"{path}:{call.lineno} is a fragment")
            if given and texts and None not in given:
                fields = [field for text in texts for field in Formatter().parse(text) if field[1] is not None]
                if {field[1] for field in fields} | (given & {"n"}) != given or any(field[2] for field in fields):
                    wrong.append(f"{path}:{call.lineno} does not name exactly {sorted(given)}, without formats")

    assert wrong == []


def test_each_reason_is_worded_from_its_facts():
    reasons = [(path, call) for path, (tree, _) in sources().items() for call in calls(tree, {"because"})]

    assert len(reasons) > 100
    for path, call in reasons:
        area, _, name = ast.literal_eval(call.args[0]).partition(".")
        wording = getattr(import_module(f"bot.views.problems.{area}"), name)
        try:
            inspect.signature(wording).bind(**{each.arg: None for each in call.keywords})
        except TypeError as error:
            pytest.fail(f"{path}:{call.lineno} {error}")
