"""Starting the server, on this machine only."""

import os
import socket
import threading

from pokertables.errors import PokerError, whole_number
from pokertables.progress import say
from pokertables.warehouse.folder import Dir

_LOOPBACK = "127.0.0.1"
_USUAL_PORT = 8052


def serve(port: int | None = None, *, browser: bool = True, dir: Dir = None) -> None:
    """Serve the slicer until interrupted. With no `port`, it takes 8052, or any if that is busy."""
    import webbrowser

    import uvicorn

    from pokertables.web.app import create_app

    with _listen(port) as listener:
        address = f"http://{_LOOPBACK}:{listener.getsockname()[1]}/"
        say(f"The slicer is at {address} (Ctrl-C stops it)")
        if browser:  # A text browser would block, and the socket is already listening.
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        config = uvicorn.Config(
            create_app(dir),
            log_level="error",
            proxy_headers=False,
            ws="none",
            timeout_graceful_shutdown=1,
        )
        uvicorn.Server(config).run([listener])


def _listen(port: int | None) -> socket.socket:
    wanted = _USUAL_PORT if port is None else whole_number(port, "--port", 0, 65535)
    try:
        listener = socket.create_server((_LOOPBACK, wanted))
    except OSError as error:
        if port is None:
            return _listen(0)
        cause = os.strerror(error.errno or 0)
        raise PokerError(f"cannot listen on port {port}: {cause}. Choose another --port") from error
    # Without this, a reply's body waits 40 ms for its headers to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
