"""Starting the server, on this machine only."""

import os
import socket
import threading

from pokertables.errors import PokerError, option, whole_number
from pokertables.progress import say
from pokertables.warehouse.folder import Dir

_LOOPBACK = "127.0.0.1"
_USUAL_PORT = 8052
_LONGEST_BROWSER_ADDRESS = 2**21  # It is read whole, so that the refusal can name its cause.


def serve(port: int | None = None, *, browser: bool = True, dir: Dir = None) -> None:
    """Serve the slicer until interrupted. With no `port`, it takes 8052, or any if that is busy."""
    import webbrowser

    import uvicorn

    from pokertables.web.app import create_app
    from pokertables.web.warming import warming

    class Server(uvicorn.Server):
        async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
            # Hanging up abandons the answers under way, which would else be cancelled noisily.
            for connection in list(self.server_state.connections):
                connection.transport.abort()
            await super().shutdown(sockets)

    with _listen(port) as listener:
        address = f"http://{_LOOPBACK}:{listener.getsockname()[1]}/"
        say(f"The slicer is at {address} (Ctrl-C stops it)")
        if browser:  # A text browser would block, and the socket is already listening.
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        config = uvicorn.Config(
            create_app(dir),
            log_level="error",
            proxy_headers=False,
            http="h11",
            h11_max_incomplete_event_size=_LONGEST_BROWSER_ADDRESS,
            ws="none",
            timeout_graceful_shutdown=1,
        )
        with warming(dir):
            Server(config).run([listener])


def _listen(port: int | None) -> socket.socket:
    wanted = _USUAL_PORT if port is None else whole_number(port, option("port"), 0, 65535)
    try:
        listener = socket.create_server((_LOOPBACK, wanted))
    except OSError as error:
        if port is None:
            return _listen(0)
        cause = os.strerror(error.errno or 0)
        raise PokerError(
            f"cannot listen on port {port}: {cause}. Choose another {option('port')}"
        ) from error
    # Without this, a reply's body waits 40 ms for its headers to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
