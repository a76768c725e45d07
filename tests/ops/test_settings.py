import re
from pathlib import Path

import pytest

from bot.config import Settings, load_settings
from bot.errors import UserError

EXAMPLE = Path(__file__).parents[2] / ".env.example"


def test_the_example_explains_every_setting_and_no_other():
    explained = re.findall(r"^# .+\n#?([A-Z_]+)=", EXAMPLE.read_text(), re.MULTILINE)

    assert sorted(explained) == sorted(name.upper() for name in Settings.model_fields)


def test_the_example_works_as_it_is_and_with_every_line_switched_on(tmp_path):
    assert Settings(_env_file=EXAMPLE) == Settings()

    (tmp_path / ".env").write_text(re.sub(r"(?m)^#(?=[A-Z])", "", EXAMPLE.read_text()))
    assert Settings(_env_file=tmp_path / ".env").allowed_users == {11111111, 22222222}


def test_a_file_as_notepad_saves_it(tmp_path):
    lines = [
        'TELEGRAM_BOT_TOKEN = " 123:abc "',
        "export ALLOWED_USERS=1, 2,",
        "RATE_LIMITS=OFF # for now",
        "DATA_DIR=~/x",
    ]
    (tmp_path / ".env").write_bytes("\r\n".join(lines).encode("utf-8-sig"))

    settings = Settings(_env_file=tmp_path / ".env")

    assert (settings.token, settings.allowed_users, settings.rate_limits) == ("123:abc", {1, 2}, False)
    assert settings.home.root == Path.home() / "x"


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("TELEGRAM_BOT_TOKEN", "bot123:hush"),
        ("TELEGRAM_API_URL", "localhost:8081"),
        ("TELEGRAM_PROXY", "socks5://me:hush@host:1080"),
        ("TELEGRAM_PROXY", "http://me:hush/hush@host"),
        ("ALLOWED_USERS", "@alice"),
        ("DATA_DIR", "~no-such-account/data"),
        ("DEFAULT_TIMEZONE", "Mars/Olympus"),
        ("RATE_LIMITS", "sometimes"),
        ("BACKUPS_KEPT", "-1"),
        ("WEBHOOK_URL", "https://bot example"),
        ("WEBHOOK_SECRET", "hush hush"),
        ("WEBHOOK_PORT", "70000"),
        ("LLM_BASE_URL", "http://localhost/v1"),
        ("LLM_TIMEOUT", "inf"),
    ],
)
def test_a_bad_setting_is_named_and_not_quoted(monkeypatch, name, value):
    monkeypatch.setenv(name, value)

    with pytest.raises(UserError, match=rf"\ABad setting: .*{name}.*\Z") as refusal:
        load_settings()

    assert "hush" not in str(refusal.value)
