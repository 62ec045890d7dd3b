"""Serving the pages to this machine alone."""

import errno
import logging
import socket
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from waitress.server import create_server

from explain.explainer import Explainer
from prolog.errors import Error
from webui.app import create_app

HOST = "127.0.0.1"


def serve(subject: Explainer | Path, port: int, announce: Callable[[str], None]) -> None:
    """Serves until Ctrl-C. `announce` gets the address as soon as it can be opened."""
    # A page of pictures briefly queues its requests, which is no cause for a warning.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    with _listen(port) as listener, suppress(KeyboardInterrupt):
        app = create_app(subject)
        # Waitress reads a whole request before the application sees it, so it needs the limit too.
        limit = app.config["MAX_CONTENT_LENGTH"]
        server = create_server(app, sockets=[listener], max_request_body_size=limit)
        announce(f"http://{HOST}:{listener.getsockname()[1]}/")
        server.run()


def _listen(port: int) -> socket.socket:
    advice = "Choose another with --port N, or any free one with --port 0."
    if not 0 <= port <= 65535:
        raise Error(f"There is no port {port}. {advice}")
    try:
        return socket.create_server((HOST, port))
    except OSError as error:
        cause = "is in use" if error.errno == errno.EADDRINUSE else "is not open to this user"
        raise Error(f"Port {port} {cause}. {advice}") from None
