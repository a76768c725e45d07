import pytest

from benchmarks.crashes import trial
from benchmarks.crashes.audit import Findings


@pytest.mark.parametrize("way", ["polling", "webhook"])
async def test_nothing_is_lost_or_doubled_through_kills_and_faults(way):
    outcome = await trial.run(way, kills=4, seed=1)

    assert outcome.findings == Findings()
    assert outcome.actions["tapped ratings"] + outcome.actions["typed ratings"] > 0
    assert outcome.faults > 0


@pytest.mark.parametrize(
    ("stored", "lost", "doubled"), [("abc", 0, 0), ("ac", 1, 0), ("abbc", 0, 1), ("axc", 1, 1), ("acb", 1, 1)]
)
def test_the_audit_notices_any_difference(stored, lost, doubled):
    findings = Findings()

    findings.compare("rating", "abc", stored)

    assert (len(findings.lost), len(findings.doubled)) == (lost, doubled)
