"""LaTeX as cards hold it, made fit for ziamath."""

import re

MAX_LENGTH = 2000  # of a formula, without its definitions
_MAX_SOURCE_LENGTH = 20_000
_MAX_EXPANSIONS = 500

_TOKEN = re.compile(r"\\[A-Za-z]+|\\.|.", re.DOTALL)
_DEFINITION = re.compile(
    r"\\(?:(?:new|renew|provide)command|def|(?P<operator>DeclareMathOperator))\*?\s*"
    r"(?:\{\s*(?P<braced>\\[A-Za-z]+)\s*\}|(?P<bare>\\[A-Za-z]+))\s*"
    r"(?:\[(?P<count>\d)\]\s*(?:\[(?P<default>[^\]]*)\])?|(?P<parameters>(?:#\d)+))?\s*(?=\{)"
)
_BREAK_BEFORE = {"=", "+", "-", "<", ">"} | {
    f"\\{name}"
    for name in ("le", "leq", "ge", "geq", "approx", "equiv", "implies", "iff", "Rightarrow", "quad", "qquad")
}

_Macro = tuple[int, str | None, str]  # its number of arguments, the first one's default, and its body


def without_definitions(source: str) -> str:
    return _take_definitions(source[:_MAX_SOURCE_LENGTH])[0].strip()


def prepared(source: str) -> str:
    """Raises ValueError for what is too long. Macros are expanded here because latex2mathml sets them no bound."""
    if len(source) > _MAX_SOURCE_LENGTH:
        raise ValueError("too long")
    source = re.sub(r"(\d ?)%", r"\1\\%", source)  # "50%" is not the start of a comment
    formula = _expanded(*_take_definitions(re.sub(r"(?m)(?<!\\)%.*$", "", source)))
    if len(formula) > MAX_LENGTH or re.search(r"\\(def|let|(re)?new(command|environment))(?![A-Za-z])", formula):
        raise ValueError("too long, or defines more")
    formula = re.sub(r"\\(?:begin|end)\{(?:equation|displaymath|math)\*?\}|\\label\{[^{}]*\}|\\nonumber", "", formula)
    formula = re.sub(r"\\(begin|end)\{(?:align|eqnarray\*?)\}", r"\\\1{align*}", formula)
    return re.sub(r"\\\\\s*(?=\\end\{|\\\\\s*$|$)", "", formula).strip()


def lines(formula: str) -> list[list[str]]:
    """Its own lines, each in the pieces between which a wide one may be broken."""
    found, depth = [[""]], 0
    for token in _TOKEN.findall(formula):
        depth += (token in ("{", r"\left", r"\begin")) - (token in ("}", r"\right", r"\end"))
        piece = found[-1][-1].rstrip()
        if depth == 0 and token == "\\\\":
            found.append([""])
        elif depth == 0 and token in _BREAK_BEFORE and piece and piece[-1] not in "^_(=[":
            found[-1].append(token)
        elif depth or token != "&":
            found[-1][-1] += token
    return [line for line in found if "".join(line).strip()]


def _take_definitions(source: str) -> tuple[str, dict[str, _Macro]]:
    macros: dict[str, _Macro] = {}
    while match := _DEFINITION.search(source):
        body, end = _argument(source, match.end())
        count = int(match["count"] or len(match["parameters"] or "") // 2)
        body = rf"\operatorname{{{body}}}" if match["operator"] else body
        macros[match["braced"] or match["bare"]] = (count, match["default"], body)
        source = source[: match.start()] + source[end:]
    return source, macros


def _expanded(formula: str, macros: dict[str, _Macro]) -> str:
    for _ in range(_MAX_EXPANSIONS):
        use = next((token for token in _TOKEN.finditer(formula) if token[0] in macros), None)
        if use is None or len(formula) > MAX_LENGTH:
            return formula
        count, default, body = macros[use[0]]
        arguments, end = [], use.end()
        if default is not None:
            given = re.match(r"\[([^\]]*)\]", formula[end:])
            arguments, end = ([given[1]], end + given.end()) if given else ([default], end)
        while len(arguments) < count:
            argument, end = _argument(formula, end)
            arguments.append(argument)
        values = {f"#{number}": argument for number, argument in enumerate(arguments, 1)}
        body = "".join(values.get(part, part) for part in re.split(r"(#\d)", body))
        formula = f"{formula[: use.start()]} {body} {formula[end:]}"
    raise ValueError("its macros never end")


def _argument(source: str, start: int) -> tuple[str, int]:
    """The next token, or the inside of the next group, and where it ends."""
    depth = 0
    for token in _TOKEN.finditer(source, start):
        depth += (token[0] == "{") - (token[0] == "}")
        if depth == 0 and not token[0].isspace():
            whole = source[start : token.end()].strip()
            return whole[1:-1] if token[0] == "}" else whole, token.end()
    return source[start:], len(source)
