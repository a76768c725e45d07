"""Logging that holds no token, key or card text."""

import logging
import sys
import threading
import traceback
from collections.abc import Sequence
from types import TracebackType

_ExcInfo = tuple[type[BaseException], BaseException, TracebackType | None] | tuple[None, None, None]


class _Discreet(logging.Formatter):
    def __init__(self, secrets: Sequence[str]) -> None:
        super().__init__("%(asctime)s %(levelname)s %(message)s")
        self._secrets = [secret for secret in secrets if secret]

    def formatException(self, ei: _ExcInfo) -> str:
        """Where and what kind, but not the exception's text, which often quotes its input."""
        kind, _, frames = ei
        return "".join(traceback.format_tb(frames)) + (kind.__name__ if kind else "")

    def format(self, record: logging.LogRecord) -> str:
        if record.name.partition(".")[0] != "bot":
            # Libraries quote payloads and exceptions, so only the place is kept.
            where = f"{record.name} reported a problem at {record.filename}:{record.lineno}."
            record = logging.makeLogRecord(vars(record) | {"msg": where, "args": ()})
        text = super().format(record)
        for secret in self._secrets:
            text = text.replace(secret, "[hidden]")
        return text


def configure(secrets: Sequence[str], level: int = logging.INFO) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_Discreet(secrets))
    # Libraries log addresses and payloads below WARNING.
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.getLogger("bot").setLevel(level)
    logging.getLogger("apscheduler").setLevel(logging.ERROR)
    logging.captureWarnings(True)
    log = logging.getLogger(__name__)
    sys.excepthook = lambda *failure: log.critical("Stopped by a bug.", exc_info=failure)
    threading.excepthook = lambda failure: log.error("A thread failed.", exc_info=failure.exc_value)
