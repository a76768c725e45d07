"""Superscripts and subscripts as Unicode, or None where it lacks a character."""

_RAISED = dict(zip("0123456789+-−=()abcdehijkmnptxyT", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾ᵃᵇᶜᵈᵉʰⁱʲᵏᵐⁿᵖᵗˣʸᵀ", strict=True))
_LOWERED = dict(zip("0123456789+-−=()aeijkmnoptx", "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎ₐₑᵢⱼₖₘₙₒₚₜₓ", strict=True))


def raised(text: str) -> str | None:
    return _mapped(text, _RAISED)


def lowered(text: str) -> str | None:
    return _mapped(text, _LOWERED)


def _mapped(text: str, table: dict[str, str]) -> str | None:
    return "".join(table[character] for character in text) if set(text) <= table.keys() else None
