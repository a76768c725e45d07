"""The languages are installed with the code. Building a wheel needs the network, so this checks what decides it."""

import shutil
import subprocess
import tomllib

import pytest

from bot.language import translation, vocabulary
from tools.sentences import ROOT

NEEDED = {*translation.CATALOGUES.rglob("*.mo"), *vocabulary.VOCABULARIES.rglob("*.toml")}


def test_the_wheel_takes_every_compiled_catalogue_and_vocabulary():
    patterns = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["setuptools"]["package-data"]
    taken = {file for pattern in patterns["bot.language"] for file in (ROOT / "bot" / "language").glob(pattern)}

    assert len(NEEDED) >= 7 and NEEDED - taken == set()


@pytest.mark.skipif(not (shutil.which("git") and (ROOT / ".git").exists()), reason="This is no git checkout.")
def test_an_install_from_a_git_url_finds_them():
    listed = subprocess.run(["git", "ls-files", "bot/language"], cwd=ROOT, capture_output=True, text=True, check=True)

    assert NEEDED - {ROOT / name for name in listed.stdout.splitlines()} == set()
