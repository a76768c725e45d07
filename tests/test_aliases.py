import subprocess
import sys
from importlib import import_module

import pytest

from bot.aliases import MOVED, MOVED_NAMES


@pytest.mark.parametrize(("old", "new"), MOVED.items())
def test_an_old_path_gives_the_module_that_moved(old, new):
    assert import_module(old) is import_module(new)
    assert import_module(old).__spec__.name == new


@pytest.mark.parametrize("module", MOVED_NAMES)
def test_a_name_that_left_its_module_is_still_found_there(module):
    assert all(getattr(import_module(module), name) for name in MOVED_NAMES[module])
    assert not hasattr(import_module(module), "never_there")


def test_an_old_path_in_srs_needs_no_other_import_first():
    program = "from srs.ratings import understand; print(understand('nailed it').name)"

    assert subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stdout == "EASY\n"
