"""One chat completion, asked again in another way for as long as the server refuses the way of asking."""

import asyncio
import json
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import aiohttp

from bot.completions.refusals import Dialect, Refusal
from bot.errors import Reason, UserError, because

MAX_RESPONSE_BYTES = 256_000
_MAX_TOKENS = 4000  # room for a model that thinks first
_DOCKER_MARK = Path("/.dockerenv")
# Some chat templates open the block themselves, so only its end is in the reply.
_THOUGHTS = re.compile(r"(?s)\A(?:(?!\s*[{\[`]).*?</think>|\s*<think>.*)")


class ModelError(UserError):
    """Never quotes the server, whose errors can repeat the key or the user's text."""


@dataclass(slots=True)
class Model:
    base_url: str = field(repr=False)  # it may hold a password
    name: str
    api_key: str | None = field(default=None, repr=False)
    timeout: float = 60
    dialect: Dialect = field(default_factory=Dialect, compare=False)  # what the server has been found to accept


@dataclass(frozen=True, slots=True)
class Question:
    task: str
    material: str
    schema: dict[str, Any]


@dataclass(frozen=True, slots=True)
class Completion:
    text: str  # without the model's thoughts
    shortfall: Reason | None  # why it may be of no use


async def complete(model: Model, question: Question) -> Completion:
    try:
        async with (
            asyncio.timeout(model.timeout),
            aiohttp.ClientSession(trust_env=True, timeout=aiohttp.ClientTimeout()) as session,
        ):
            return await _negotiate(session, model, question)
    except TimeoutError:
        raise ModelError(because("models.timed_out", seconds=model.timeout)) from None
    except aiohttp.ClientSSLError:
        raise ModelError(because("models.bad_certificate")) from None
    except ValueError:
        raise ModelError(because("models.bad_settings")) from None
    except (aiohttp.ClientError, OSError):
        local = urlsplit(model.base_url).hostname in ("localhost", "127.0.0.1", "::1")
        if local and _DOCKER_MARK.exists():
            raise ModelError(because("models.unreachable_in_docker")) from None
        raise ModelError(because("models.unreachable")) from None


async def _negotiate(session: aiohttp.ClientSession, model: Model, question: Question) -> Completion:
    dialect, tried, certain = model.dialect, set(), True
    guesses: list[Dialect] = []
    while True:
        tried.add(dialect)
        status, body = await _post(session, model, _request(model.name, question, dialect))
        refusal = _refusal(status, body, question)
        if refusal is None:
            if certain and len(tried) > 1:
                model.dialect = dialect
            return _completion(body)
        if remedy := refusal.remedy(dialect):
            dialect, guesses = remedy, []
            continue
        guesses = guesses or refusal.guesses(dialect)
        certain = certain and refusal.status < 500  # or a passing fault would cost the schema for good
        untried = [guess for guess in guesses if guess not in tried]
        if refusal.cause or not untried:
            raise ModelError(refusal.cause or because("models.unexplained", status=refusal.status))
        dialect = untried[0]


def _request(name: str, question: Question, dialect: Dialect) -> dict[str, object]:
    messages = [{"role": "system", "content": question.task}, {"role": "user", "content": question.material}]
    if not dialect.system_role:
        messages = [{"role": "user", "content": f"{question.task}\n\n{question.material}"}]
    request: dict[str, object] = {"model": name, "messages": messages}
    if dialect.cap:
        request[dialect.cap] = _MAX_TOKENS
    if dialect.format == "json_schema":
        shape = {"name": "reply", "strict": True, "schema": question.schema}
        request["response_format"] = {"type": "json_schema", "json_schema": shape if dialect.bounds else _loose(shape)}
    elif dialect.format:
        request["response_format"] = {"type": dialect.format}
    return request


def _loose(schema: object) -> object:
    if not isinstance(schema, dict):
        return schema
    return {key: _loose(value) for key, value in schema.items() if key not in ("minItems", "maxItems")}


async def _post(session: aiohttp.ClientSession, model: Model, request: Mapping[str, object]) -> tuple[int, bytes]:
    headers = {"Authorization": f"Bearer {model.api_key}"} if model.api_key else {}
    async with session.post(
        _endpoint(model.base_url), json=request, headers=headers, allow_redirects=False
    ) as response:
        body = b""
        async for chunk in response.content.iter_any():
            body += chunk
            if len(body) > MAX_RESPONSE_BYTES:
                raise ModelError(because("models.reply_too_long"))
        return response.status, body


def _endpoint(base_url: str) -> str:
    url = urlsplit(base_url.strip())
    if url.scheme not in ("http", "https"):
        raise ModelError(because("models.bad_scheme"))
    path = url.path.rstrip("/").removesuffix("/chat/completions")
    versioned = re.search(r"/v\d", path) or url.path.rstrip("/") != path
    return url._replace(path=f"{path}{'' if versioned else '/v1'}/chat/completions").geturl()


def _refusal(status: int, body: bytes, question: Question) -> Refusal | None:
    words = body.decode(errors="replace")
    if status == 200:
        error = _error_in(body)
        if error is None:
            return None
        code = error.get("code") if isinstance(error, dict) else None
        status, words = code if isinstance(code, int) and 400 <= code < 600 else status, json.dumps(error)
    # One that repeats the request would seem to name every option, and whatever the user wrote.
    return Refusal(status, "" if question.task[:30] in words else words.lower())


def _error_in(body: bytes) -> object:
    """Find the error in a reply whose status is 200, as gateways send once they have begun to answer."""
    with suppress(ValueError, LookupError, TypeError, AttributeError, RecursionError):
        reply = json.loads(body)
        reply = reply[0] if isinstance(reply, list) else reply
        if reply.get("object") == "error":
            return reply
        return reply.get("error") or reply["choices"][0].get("error") or None
    return None


def _completion(body: bytes) -> Completion:
    try:
        choice = json.loads(body)["choices"][0]
        text = _THOUGHTS.sub("", choice["message"].get("content") or "").strip()
        if choice.get("finish_reason") == "length":
            return Completion(text, because("models.cut_off") if "{" in text else because("models.still_thinking"))
        declined = choice.get("finish_reason") == "content_filter" or choice["message"].get("refusal")
        return Completion(text, because("models.declined") if declined else None)
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise ModelError(because("models.not_a_completion")) from None
