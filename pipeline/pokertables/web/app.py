"""The routes and their guards. They serve our own page, and are no public interface."""

import asyncio
import mimetypes
import secrets
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypeVar

from starlette.applications import Starlette
from starlette.datastructures import MutableHeaders, QueryParams
from starlette.middleware import Middleware
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from pokertables import progress
from pokertables.errors import PokerError
from pokertables.web import answers, my_hands
from pokertables.web.answers import Dir

Source = TypeVar("Source")
Uploads = dict[str, asyncio.Task[Response]]

MOST_ADDRESS_BYTES = 4096
MOST_ADDRESS_BYTES_WITH_RANGES = 100_000  # A solver's range, holding by holding, takes 20,000.
_PRIVATE, _UPLOAD = "/api/played/", "/api/played/upload"
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}

# Enough that a newer question never queues behind those that wait for a build.
_threads = ThreadPoolExecutor(max_workers=256)


def create_app(secret: str, dir: Dir = None, played: Dir = None) -> Starlette:
    mimetypes.add_type("text/javascript", ".js")  # Windows' registry can say otherwise.
    hands, uploads = my_hands.Played(played, dir), Uploads()
    endpoints = {f"/api/{name}": partial(_answer, f, dir) for name, f in answers.ALL.items()}
    endpoints |= {_PRIVATE + name: partial(_answer, f, hands) for name, f in my_hands.ALL.items()}
    return Starlette(
        routes=[
            *(Route(path, endpoint) for path, endpoint in endpoints.items()),
            Route(_UPLOAD, partial(_upload, hands, uploads), methods=["POST", "GET"]),
            Route(f"{_PRIVATE}unload", partial(_answer, my_hands.unload, hands), methods=["POST"]),
            Route("/api/progress", _progress),
            Mount("/", StaticFiles(directory=Path(__file__).with_name("static"), html=True)),
        ],
        middleware=[
            Middleware(
                TrustedHostMiddleware, allowed_hosts=["127.0.0.1", "localhost"], www_redirect=False
            ),
            Middleware(_guarded, secret),
        ],
        exception_handlers={PokerError: lambda _, error: _error(400, str(error))},
    )


def _error(status: int, cause: str) -> Response:
    return JSONResponse({"error": cause}, status)


def _refusal(request: Request, secret: str) -> Response | None:
    """From the headers alone, so that nothing is read or counted first."""
    path, headers = request.scope["path"], request.headers
    what, limit = "the address", MOST_ADDRESS_BYTES
    if path.removeprefix("/api/") in answers.TAKING_RANGES:
        what, limit = "the text of the ranges", MOST_ADDRESS_BYTES_WITH_RANGES
    if len(path) + len(request.scope["query_string"]) > limit:
        return _error(414, f"{what} is over the limit of {limit:,} bytes")

    own_origin = f"http://{headers['host']}"
    is_foreign = headers.get("origin", own_origin) != own_origin
    is_foreign |= headers.get("sec-fetch-site", "none") not in ("none", "same-origin")
    if is_foreign and path.startswith("/api/"):
        return _error(403, "other sites may not ask this server to work")
    shown = headers.get("authorization", "").removeprefix("Bearer ")
    if path.startswith(_PRIVATE) and not secrets.compare_digest(shown.encode(), secret.encode()):
        return _error(403, "To see your hands, open the address that pokertables serve printed.")

    if "transfer-encoding" in headers:
        return _error(411, "a request must state its length")
    size = int(headers.get("content-length", 0))
    if size and path != _UPLOAD:
        return _error(413, "a request has no body here")
    if size > my_hands.MOST_UPLOAD_BYTES:
        return _error(413, f"an upload is limited to {my_hands.MOST_UPLOAD_BYTES:,} bytes")
    return None


def _guarded(app: ASGIApp, secret: str) -> ASGIApp:
    async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                caching = "no-store" if scope["path"].startswith(_PRIVATE) else "no-cache"
                MutableHeaders(scope=message).update(_HEADERS | {"Cache-Control": caching})
            await send(message)

        refusal = _refusal(Request(scope), secret) if scope["type"] == "http" else None
        with suppress(asyncio.CancelledError):  # Ctrl-C.
            await (refusal or app)(scope, receive, send_with_headers)

    return guarded


async def _upload(hands: my_hands.Played, uploads: Uploads, request: Request) -> Response:
    """POST sends an upload. GET awaits the reply to the one with that `id`, as after a reload."""
    id = request.query_params.get("id", "")
    if request.method == "POST":
        uploads[id] = asyncio.create_task(_loaded(hands, request))
    with suppress(ClientDisconnect):
        if id in uploads:
            return await uploads[id]
    return _error(410, "That upload was cut off. Drop its files again: no hand is loaded twice.")


async def _loaded(hands: my_hands.Played, request: Request) -> Response:
    """Once all its files have come, they are loaded even if the page is closed."""
    with TemporaryDirectory(prefix="pokertables-", ignore_cleanup_errors=True) as folder:
        names = await my_hands.receive(request.stream(), Path(folder))
        return await asyncio.wrap_future(_threads.submit(_reply, lambda: hands.load(names)))


def _reply(work: Callable[[], object]) -> Response:
    with progress.collected_remarks() as remarks:
        return JSONResponse({"value": work(), "remarks": remarks})


async def _answer(
    answer: Callable[[QueryParams, Source], object], source: Source, request: Request
) -> Response:
    """The work is done on a thread of its own, and stopped if the asker leaves first."""
    abandoned = threading.Event()

    def abandonable() -> Response:
        progress.abandoned.set(abandoned)
        return _reply(lambda: answer(request.query_params, source))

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
