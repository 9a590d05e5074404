"""Starting the server, on this machine only."""

import errno
import socket
import threading
from contextlib import suppress

import uvicorn
from starlette.datastructures import QueryParams

from pokertables import progress
from pokertables.errors import PokerError, option, whole_number
from pokertables.web import answers
from pokertables.web.answers import Dir
from pokertables.web.app import create_app
from pokertables.web.secret import kept_secret, open_unseen

_LOOPBACK = "127.0.0.1"
_USUAL_PORT = 8052
_LONGEST_BROWSER_ADDRESS = 2**21  # It is read whole, so that the refusal can name its cause.

_SECONDS_BEFORE_WARMING = 1.5  # The first page is drawn first.
# A small question for each loop, the likeliest first. None needs a table that is slow to build.
_WARMING_QUESTIONS = [
    ("equity", "player=AhKh&player=QsQd"),
    ("next-card", "player=AhKh&player=QsQd&board=Qh7h2c"),
    ("equity", "player=AK&player=QQ"),
    ("equity", "player=AK&player=QQ&board=Qh7h2c"),
    ("equity", "player=AK&player=QQ&player=JJ"),
    ("hits", "range=AK&board=Qh7h2c"),
    ("flop-equity", "range=AA&against=KK"),
    ("odds", "game=omaha&cards=AsAhKsKh"),
    ("equity", "game=omaha&player=AsAhKsKh&player=JdTd9c8c"),
    ("next-card", "game=omaha&player=AsAhKsKh&player=JdTd9c8c&board=Qh7h2c"),
    ("showdown", "game=omaha-hi-lo&player=AsAhKsKh&player=JdTd9c8c&board=Qh7h2c3d4d"),
]


def serve(
    port: int | None = None, *, browser: bool = True, played: Dir = None, dir: Dir = None
) -> None:
    """Serve the slicer until interrupted. With no `port`, it takes 8052, or any if that is busy.

    My hands reads, and adds to, the store of hands that `played` names, as for `load`. It needs the
    secret in the address that is opened and printed.
    """
    with _listen(port) as listener:
        secret = kept_secret()
        address = f"http://{_LOOPBACK}:{listener.getsockname()[1]}/?secret={secret}"
        progress.log(f"The slicer is at {address} (Ctrl-C stops it)")
        if browser:  # A text browser would block, and the socket is already listening.
            threading.Thread(target=open_unseen, args=[address], daemon=True).start()
        config = uvicorn.Config(
            create_app(secret, dir, played),
            log_level="error",
            proxy_headers=False,
            http="h11",
            h11_max_incomplete_event_size=_LONGEST_BROWSER_ADDRESS,
            ws="none",
            timeout_graceful_shutdown=1,
        )
        warming = threading.Timer(_SECONDS_BEFORE_WARMING, _warm, [dir])
        warming.daemon = True
        warming.start()
        try:
            _Server(config).run([listener])
        finally:
            warming.cancel()


class _Server(uvicorn.Server):
    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # Uvicorn would wait for the work under way, and then cancel it noisily.
        for connection in list(self.server_state.connections):
            connection.transport.abort()
        for task in self.server_state.tasks:
            task.cancel()
        await super().shutdown(sockets)


def _listen(port: int | None) -> socket.socket:
    wanted = _USUAL_PORT if port is None else whole_number(port, option("port"), 0, 65535)
    try:
        listener = socket.create_server((_LOOPBACK, wanted))
    except OSError as error:
        if port is None:
            return _listen(0)
        cause = "it is in use" if error.errno == errno.EADDRINUSE else error.strerror
        raise PokerError(
            f"cannot listen on port {port}: {cause}. Choose another {option('port')}"
        ) from error
    # Without this, a reply's body waits 40 ms for its headers to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _warm(dir: Dir) -> None:
    """Load the counting loops, so that the first click need not wait for them."""
    # If the tables cannot be built, the page will say so when it asks.
    with suppress(PokerError), progress.task("Loading the counting loops", bar=False):
        for route, query in _WARMING_QUESTIONS:
            answers.ALL[route](QueryParams(query), dir)
