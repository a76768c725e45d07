from tests.model_server import model_server
from tests.process import ending, line_with, recallbot, until
from tests.world import add

# Bugs that quote their input, in a handler, in a library's log, in a stray task, and at last in the poller.
BUGS = """
import asyncio, logging, warnings
from bot.service import inbox

async def stray(event):
    raise ValueError(event)

def respond(tx, event, real=inbox.respond):
    if "crash" not in repr(event):
        return real(tx, event)
    logging.getLogger("telegram").error("Cannot load %s", event)
    warnings.warn(repr(event))
    raise ValueError(event)

async def accept(self, updates, real=inbox.Inbox.accept):
    if "fatal" in repr(updates):
        raise ValueError(self.bot.token, updates)
    if "crash" in repr(updates):
        asyncio.create_task(stray(updates))
    await real(self, updates)

inbox.respond, inbox.Inbox.accept = respond, accept
"""


async def test_logs_hold_no_token_key_or_card_text_whatever_fails(api, options, user):
    async with model_server() as model:
        language_model = {"LLM_BASE_URL": model.url, "LLM_MODEL": "m", "LLM_API_KEY": "hush-key"}
        async with recallbot("run", prelude=BUGS, **options, **language_model) as process:
            await line_with("Running", process)
            await add(user, "hush")
            api.fail("getUpdates", 502, f"Bad Gateway for /bot{api.token}")
            api.push({"message": {"text": "hush"}})
            assert "Something went wrong" in await user.say("/add crash hush | hush")

            model.fail(401)
            await user.say("/add hush topic")
            await until(lambda: model.requests)
            api.fail("download", 404, f"No /file/bot{api.token}")
            await user.upload("hush.jpg", b"hush", kind="photo", caption="/add hush | hush", wait=False)
            await user.wait_for("could not fetch")

            await user.say("fatal hush", wait=False)
            status, printed = await ending(process)

    assert status == 1
    for sign in ("Polling failed", "Skipped update", "Handling an update", "asyncio reported", "Stopped by a bug"):
        assert sign in printed
    assert "hush" not in printed
    assert "secret-half" not in printed
