"""The routes and their guards. They serve our own page, and are no public interface."""

import asyncio
import mimetypes
import threading
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from starlette.applications import Starlette
from starlette.datastructures import MutableHeaders
from starlette.middleware import Middleware
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from pokertables import progress
from pokertables.errors import PokerError
from pokertables.warehouse.folder import Dir, Folder
from pokertables.web import answers

MOST_ADDRESS_BYTES = 4096
MOST_ADDRESS_BYTES_WITH_RANGES = 100_000  # A solver's range, holding by holding, takes 20,000.
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}

# Enough that a newer question never queues behind those that wait for a build.
_threads = ThreadPoolExecutor(max_workers=256)


def create_app(dir: Dir = None) -> Starlette:
    mimetypes.add_type("text/javascript", ".js")  # Windows' registry can say otherwise.
    tables = Folder.find(dir).root
    return Starlette(
        routes=[
            *(
                Route(f"/api/{name}", _endpoint(answer, tables))
                for name, answer in answers.ALL.items()
            ),
            Route("/api/progress", _progress),
            Mount("/", StaticFiles(directory=Path(__file__).with_name("static"), html=True)),
        ],
        middleware=[
            Middleware(
                TrustedHostMiddleware, allowed_hosts=["127.0.0.1", "localhost"], www_redirect=False
            ),
            Middleware(_guarded),
        ],
        exception_handlers={PokerError: lambda _, error: _error(400, str(error))},
    )


def _error(status: int, cause: str) -> Response:
    return JSONResponse({"error": cause}, status)


def _refusal(request: Request) -> Response | None:
    path = request.scope["path"]
    what, limit = "the address", MOST_ADDRESS_BYTES
    if path.removeprefix("/api/") in answers.TAKING_RANGES:
        what, limit = "the text of the ranges", MOST_ADDRESS_BYTES_WITH_RANGES
    if len(path) + len(request.scope["query_string"]) > limit:
        return _error(414, f"{what} is over the limit of {limit:,} bytes")
    if request.headers.get("content-length", "0") != "0" or "transfer-encoding" in request.headers:
        return _error(413, "a request has no body here")
    is_foreign = request.headers.get("sec-fetch-site", "none") not in ("none", "same-origin")
    if is_foreign and path.startswith("/api/"):
        return _error(403, "other sites may not ask this server to work")
    return None


def _guarded(app: ASGIApp) -> ASGIApp:
    async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        refusal = _refusal(Request(scope)) if scope["type"] == "http" else None
        await (refusal or app)(scope, receive, send_with_headers)

    return guarded


def _endpoint(answer: answers.Answer, dir: Path) -> Callable[[Request], Awaitable[Response]]:
    async def respond(request: Request) -> Response:
        return await _while_awaited(request, lambda: answer(request.query_params, dir))

    return respond


def _reply(work: Callable[[], object]) -> Response:
    with progress.collected_remarks() as remarks:
        return JSONResponse({"value": work(), "remarks": remarks})


async def _while_awaited(request: Request, work: Callable[[], object]) -> Response:
    """The work is done on a thread of its own, and stopped if the asker leaves first."""
    abandoned = threading.Event()

    def abandonable() -> Response:
        progress.abandoned.set(abandoned)
        return _reply(work)

    answered = asyncio.wrap_future(_threads.submit(abandonable))
    left: asyncio.Future[Any] = asyncio.ensure_future(_departure(request))
    try:
        await asyncio.wait([answered, left], return_when=asyncio.FIRST_COMPLETED)
        return answered.result() if answered.done() else _error(503, "the question was abandoned")
    finally:
        abandoned.set()
        answered.cancel()
        left.cancel()


async def _departure(request: Request) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass


async def _progress(_: Request) -> Response:
    """Each job under way, oldest first. Its share is of the whole job, whatever step it is on."""
    jobs: dict[int, list[progress.Task]] = {}
    for task in list(progress.running):
        jobs.setdefault(task.thread, []).append(task)
    described = [
        {
            "id": id(job),
            "share": min(job.done / job.total, 1) if job.total else None,
            "kept": next((task.label for task in [job, *steps] if task.once), None),
        }
        for job, *steps in jobs.values()
    ]
    return JSONResponse({"value": described})
