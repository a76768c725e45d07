"""Our own limit on how fast one user may send."""

from dataclasses import dataclass
from enum import Enum, auto

PER_SECOND = 5
BURST = 100
_NOTICE_SECONDS = 60
_TRACKED = 10_000


class Verdict(Enum):
    ADMIT = auto()
    DROP_WITH_NOTICE = auto()
    DROP = auto()


@dataclass(slots=True)
class _Bucket:
    tokens: float
    at: float
    dropped_at: float | None = None


class FloodGate:
    def __init__(self) -> None:
        self._buckets: dict[int, _Bucket] = {}

    def judge(self, user_id: int, sent_at: float) -> Verdict:
        """By when it was sent, so that what piled up during downtime is no flood."""
        bucket = self._buckets.pop(user_id, None) or _Bucket(BURST, sent_at)
        self._buckets[user_id] = bucket
        if len(self._buckets) > _TRACKED:
            del self._buckets[next(iter(self._buckets))]
        # Telegram dates messages to the second, and taps not at all, so time here can step back.
        bucket.tokens = min(BURST, bucket.tokens + max(0.0, sent_at - bucket.at) * PER_SECOND)
        bucket.at = sent_at if abs(sent_at - bucket.at) > _NOTICE_SECONDS else max(bucket.at, sent_at)
        if bucket.tokens >= 1:
            bucket.tokens -= 1
            return Verdict.ADMIT
        same_flood = bucket.dropped_at is not None and sent_at - bucket.dropped_at < _NOTICE_SECONDS
        bucket.dropped_at = sent_at
        return Verdict.DROP if same_flood else Verdict.DROP_WITH_NOTICE
