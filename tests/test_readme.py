import re
from pathlib import Path

import pytest

from tests.process import output_of

ROOT = Path(__file__).parents[1]


@pytest.mark.parametrize("page", ["README.md", "docs/using.md"])
async def test_the_transcript_is_real(page, tmp_path):
    transcript = "".join(re.findall(r"```text\n(.*?)```", (ROOT / page).read_text(), re.DOTALL)).splitlines()
    typed = "".join(f"{line.removeprefix('you> ')}\n" for line in transcript if line.startswith("you> "))

    _, printed = await output_of("chat", data_dir=tmp_path / "data", stdin=typed)

    remaining = iter(printed.splitlines())
    assert typed
    assert [line for line in transcript if line not in remaining] == []


def anchors(page):
    headings = re.findall(r"^#+ (.+)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_between_pages_leads_somewhere():
    for page in (ROOT / "README.md", *ROOT.glob("docs/*.md")):
        prose = re.sub(r"`[^`\n]+`", "", page.read_text())
        for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose):
            target = page.parent / name if name else page
            assert target.exists(), f"{page.name} links to {name}"
            assert not anchor or anchor in anchors(target), f"{page.name} links to {name}#{anchor}"
