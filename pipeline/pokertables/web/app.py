"""The routes and their guards. They serve our own page, and are no public interface."""

import mimetypes
from collections.abc import Awaitable, Callable
from pathlib import Path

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
from pokertables.warehouse.folder import Dir
from pokertables.web import answers
from pokertables.web.work import while_awaited

MOST_ADDRESS_BYTES = 4096
MOST_ADDRESS_BYTES_WITH_RANGES = 100_000  # A solver's range, holding by holding, takes 20,000.
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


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


def _endpoint(answer: answers.Answer, dir: Dir) -> Callable[[Request], Awaitable[Response]]:
    async def respond(request: Request) -> Response:
        try:
            rows = await while_awaited(request, lambda: answer(request.query_params, dir))
        except PokerError as error:
            return _error(400, str(error))
        except progress.Abandoned:
            return _error(503, "the question was abandoned")
        return JSONResponse(rows)

    return respond


async def _progress(_: Request) -> Response:
    return JSONResponse(
        [
            {"label": task.label, "done": task.done, "total": task.total, "once": task.once}
            for task in list(progress.running)
        ]
    )


def create_app(dir: Dir = None) -> Starlette:
    mimetypes.add_type("text/javascript", ".js")  # Windows' registry can say otherwise.
    return Starlette(
        routes=[
            *(
                Route(f"/api/{name}", _endpoint(answer, dir))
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
    )
