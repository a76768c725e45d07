"""A measurement beside its target."""

from typing import NamedTuple


class Figure(NamedTuple):
    work: str
    measured: str
    target: str = ""
    met: bool = True

    def __str__(self) -> str:
        verdict = ("met" if self.met else "MISSED") if self.target else ""
        return f"{verdict:8}{self.work}: {self.measured}" + (f" [{self.target}]" if self.target else "")


def at_most(work: str, value: float, limit: float, unit: str, detail: str = "") -> Figure:
    return Figure(work, _worded(value, unit, detail), f"at most {limit:g} {unit}", value <= limit)


def at_least(work: str, value: float, limit: float, unit: str, detail: str = "") -> Figure:
    return Figure(work, _worded(value, unit, detail), f"at least {limit:g} {unit}", value >= limit)


def none(work: str, count: int) -> Figure:
    return Figure(work, f"{count:,}", "0", count == 0)


def ms(seconds: float) -> str:
    return f"{seconds * 1000:,.1f} ms"


def scaled(size: int, scale: float, least: int = 1) -> int:
    return max(least, round(size * scale))


def _worded(value: float, unit: str, detail: str) -> str:
    return f"{value:,.{0 if isinstance(value, int) or value >= 50 else 2}f} {unit}" + (f" ({detail})" if detail else "")
