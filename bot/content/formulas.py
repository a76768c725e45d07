"""Finding LaTeX in text. Telegram cannot show it, so it becomes Unicode, or a marker that points into a picture."""

import re
from collections.abc import Iterator
from itertools import islice

from bot.content.scripts import lowered, raised
from bot.content.text import Text

MAX_NUMBER = 40  # more would not be legible in one picture, so later formulas stay as source
_MAX_REPLACED = 300
_MAX_SIMPLE_LENGTH = 60

# A formula holds no code (\0) and no second opener, which also keeps the search linear.
_FORMULA = re.compile(
    r"\\\((?P<round>(?:[^\\\0]|\\[^()\0])+)\\\)"
    r"|\\\[(?P<square>(?:[^\\\0]|\\[^\[\]\0])+)\\\]"
    r"|\\[\\$]"
    r"|(?<![\w$])\$\$(?P<double>(?:[^\\$\0]|\\[^\0])+)\$\$(?!\$)"
    r"|(?<![A-Za-z0-9$])\$(?![\s$])(?P<single>(?:[^\\$\0\n]|\\[^\0\n])+)(?<!\s)\$(?:(?![A-Za-z0-9_${(])|(?=th\b))"
)
_NAMES = (
    "alpha α beta β gamma γ delta δ epsilon ϵ varepsilon ε zeta ζ eta η theta θ iota ι kappa κ lambda λ mu μ nu ν "
    "xi ξ pi π rho ρ sigma σ tau τ upsilon υ phi ϕ varphi φ chi χ psi ψ omega ω Gamma Γ Delta Δ Theta Θ Lambda Λ "
    "Xi Ξ Pi Π Sigma Σ Phi Φ Psi Ψ Omega Ω infty ∞ partial ∂ nabla ∇ emptyset ∅ forall ∀ exists ∃ neg ¬ hbar ℏ ell ℓ "
    "ldots … dots … cdots ⋯"
)
_OPERATORS = (
    "times × cdot · pm ± div ÷ le ≤ leq ≤ ge ≥ geq ≥ ne ≠ neq ≠ approx ≈ equiv ≡ sim ∼ propto ∝ to → rightarrow → "
    "Rightarrow ⇒ implies ⇒ iff ⇔ in ∈ notin ∉ subset ⊂ subseteq ⊆ cup ∪ cap ∩ land ∧ lor ∨"
)
_FUNCTIONS = ("log", "ln", "exp", "sin", "cos", "tan", "min", "max", "det", "gcd")
_NUMBER_SETS = dict(zip("NZQRC", "ℕℤℚℝℂ", strict=True))


def extract(text: Text, first: int = 1) -> tuple[Text, list[str]]:
    sources: list[str] = []
    replacements = []
    for start, end, source in islice(locate(text), _MAX_REPLACED):
        shown = _as_unicode(source)
        if shown is None and first + len(sources) <= MAX_NUMBER:
            shown = f"⟦{first + len(sources)}⟧"
            sources.append(source)
        if shown is not None:
            replacements.append((start, end, Text(shown)))
    return text.spliced(replacements) if replacements else text, sources


def locate(text: Text) -> Iterator[tuple[int, int, str]]:
    masked, position = text.masked(), 0
    while match := _FORMULA.search(masked, position):
        position = match.end()
        source = match[match.lastgroup].strip() if match.lastgroup else ""
        if match.lastgroup in ("single", "double") and not _is_maths(source, doubled=match.lastgroup == "double"):
            position -= 1  # the closing sign may open a real one
        elif source:
            yield *match.span(), source


def _is_maths(source: str, doubled: bool) -> bool:
    """Whether what lies between dollar signs cannot be the gap between two prices or shell variables."""
    if re.search(r"\\[A-Za-z]", source):
        return not source.startswith("env:") and not re.match(r"[A-Z_]{3,}\\", source)
    if not doubled and re.search(r"^\{\w+\}|^[?#@*,;:.)/\"']|[-+/:=,;(\"]$|^[A-Za-z]{2,}_[A-Za-z]{2}", source):
        return False
    words = [word for word in re.findall(r"[^\W\d_]{2,}", re.sub(r"\{[^{}]*\}", "", source)) if word not in _FUNCTIONS]
    if re.search(r"[=^_<>]", source):
        return doubled or all(len(word) <= 3 for word in words)
    if not re.search(r"\w", source):
        return False
    return not words or (all(len(word) == 2 for word in words) and not re.search(r"\w \w", source))


def _as_unicode(source: str) -> str | None:
    """None unless all of it can be written on a line without loss."""
    if len(source) > _MAX_SIMPLE_LENGTH:
        return None
    source = re.sub(r"\\mathbb ?(?:\{([NZQRC])\}|([NZQRC]))", lambda match: _NUMBER_SETS[match[1] or match[2]], source)
    source = re.sub(r"\^(?:\\circ\b|\{\\circ\})", "°", source)
    source = re.sub(r"\\([A-Za-z]+) ?", _symbol, source)
    if re.search(r"[\^_](?:\{[^{}]*\}|[^{}]) ?[\^_]", source):
        return None  # stacked scripts
    source = re.sub(r"([\^_])(?:\{([^{}]+)\}|(\w))", _script, source)
    if re.search(r"[\\^_{}&~\n]", source):
        return None
    return re.sub(r"(?<=[(\[]) | (?=[()\],⁰-ₜ²³¹])(?<=[a-zα-ωΑ-Ω] )", "", " ".join(source.split())).replace("-", "−")


def _symbol(match: re.Match[str]) -> str:
    name = match[1]
    if name in _FUNCTIONS:
        return f" {name}" + ("" if match.string[match.end() :].startswith(("_", "^")) else " ")
    if symbol := _look_up(name, _OPERATORS):
        return f" {symbol} "
    if symbol := _look_up(name, _NAMES):
        return symbol + (" " if match.string[match.end() :].startswith(tuple("=+-<>")) and match[0][-1] == " " else "")
    return match[0]


def _look_up(name: str, pairs: str) -> str | None:
    words = pairs.split()
    return dict(zip(words[::2], words[1::2], strict=True)).get(name)


def _script(match: re.Match[str]) -> str:
    small = (raised if match[1] == "^" else lowered)((match[2] or match[3]).replace(" ", ""))
    return small or match[0]
