"""An answer is worked out on a thread of its own, for as long as somebody waits for it."""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from starlette.requests import Request

from pokertables import progress

Result = TypeVar("Result")

# Enough that a newer question never queues behind those that wait for a build.
_threads = ThreadPoolExecutor(max_workers=256)


async def while_awaited(request: Request, work: Callable[[], Result]) -> Result:
    """The result of `work`. If the asker leaves first, it is stopped, and Abandoned raised."""
    abandoned = threading.Event()

    def abandonable() -> Result:
        progress.abandoned.set(abandoned)
        return work()

    answered = asyncio.wrap_future(_threads.submit(abandonable))
    left: asyncio.Future[Any] = asyncio.ensure_future(_departure(request))
    try:
        await asyncio.wait([answered, left], return_when=asyncio.FIRST_COMPLETED)
        if not answered.done():
            raise progress.Abandoned
        return answered.result()
    finally:
        abandoned.set()
        answered.cancel()
        left.cancel()


async def _departure(request: Request) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass
