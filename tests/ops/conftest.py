import pytest

from bot.local.api import BotApi
from bot.local.chat import Chat
from bot.local.server import serve
from tests.process import PATIENCE
from tests.world import USER


@pytest.fixture
def api():
    return BotApi("123456:the-secret-half")


@pytest.fixture
def data_dir(tmp_path):
    return tmp_path / "data"


@pytest.fixture
async def options(api, data_dir):
    """What a process needs to reach the Bot API on loopback."""
    async with serve(api) as url:
        yield {
            "data_dir": data_dir,
            "TELEGRAM_BOT_TOKEN": api.token,
            "TELEGRAM_API_URL": url,
            "ALLOWED_USERS": USER,
            "BACKUPS_KEPT": 0,
        }


@pytest.fixture
def user(api):
    return Chat(api, USER, timeout=PATIENCE)
