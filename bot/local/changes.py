import asyncio
from collections.abc import Callable


class Changes:
    """Wakes tasks that wait for a condition. Unlike asyncio.Condition, plain functions can announce a change."""

    def __init__(self) -> None:
        self._event = asyncio.Event()

    def announce(self) -> None:
        self._event.set()
        self._event = asyncio.Event()

    async def next(self) -> None:
        await self._event.wait()

    async def until(self, condition: Callable[[], object], timeout: float | None = None) -> bool:
        """False if the time ran out first."""
        try:
            async with asyncio.timeout(timeout):
                while not condition():
                    await self.next()
        except TimeoutError:
            return False
        return True
