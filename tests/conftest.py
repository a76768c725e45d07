import gc
import os
import shutil
from contextlib import AsyncExitStack

import pytest
from hypothesis import settings

from bot.config import Settings
from bot.home import Home
from bot.offline import worker
from bot.store.connection import connect
from tests import pseudo, warm_workers
from tests.world import World

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")
# Where Rust's backtraces are on, Anki's library spends a tenth of a second on each setting that a collection lacks.
os.environ["RUST_LIB_BACKTRACE"] = "0"


def pytest_collection_finish():
    """Collections would look through every library and test again and again, for a fifteenth of the time."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(autouse=True)
def no_real_settings(monkeypatch):
    """A developer's own token and data stay out of every test, and of every process that one starts."""
    for name in Settings.model_fields:
        monkeypatch.delenv(name.upper(), raising=False)
    monkeypatch.setitem(Settings.model_config, "env_file", None)


@pytest.fixture(autouse=True)
def quick_workers(monkeypatch):
    monkeypatch.setattr(worker, "_start", warm_workers.start)


@pytest.fixture(scope="session")
def empty_data(tmp_path_factory):
    """A data folder with a newly migrated database, which is quicker to copy than to make for each test."""
    home = Home(tmp_path_factory.mktemp("empty") / "data")
    connect(home.database).close()
    return home.root


@pytest.fixture
async def world(tmp_path, caplog, empty_data):
    shutil.copytree(empty_data, tmp_path / "data")
    async with AsyncExitStack() as stack:
        yield await stack.enter_async_context(World(tmp_path / "data", caplog))


@pytest.fixture
def chat(world):
    return world.chat()


@pytest.fixture
def pseudo_language(tmp_path):
    with pseudo.installed(tmp_path / "language"):
        yield pseudo.CODE


@pytest.fixture
def pseudo_chat(pseudo_language, world):
    """A newcomer who is spoken to in the pseudo-language."""
    return world.chat(language=pseudo_language)
