"""Serving the pages, by default to this machine alone."""

import errno
import logging
import socket
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from threading import Thread

from flask import Flask
from waitress.server import create_server

from explain.explainer import Explainer
from prolog.errors import Error
from webui.access import HOST, LOCAL, Access
from webui.app import create_app


def serve(
    subject: Explainer | Path, port: int, announce: Callable[[str], None], access: Access = LOCAL
) -> None:
    if isinstance(subject, Explainer):
        subject.model.worker.stand_by()
        Thread(target=subject.likeness.read_ahead, daemon=True).start()
    may = "read" if access.read_only else "read, correct, upload and download"
    run(create_app(subject, access), port, announce, f"{may}, data included")


def run(app: Flask, port: int, announce: Callable[[str], None], may: str) -> None:
    """Serves until Ctrl-C. `announce` gets the address, and what strangers `may` do there."""
    access: Access = app.config["ACCESS"]
    # A page of pictures briefly queues its requests, which is no cause for a warning.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    with _listen(access.host, port) as listener, suppress(KeyboardInterrupt):
        # Waitress reads a whole request before the application sees it, so it needs the limit too.
        limit = app.config["MAX_CONTENT_LENGTH"]
        server = create_server(app, sockets=[listener], threads=8, max_request_body_size=limit)
        name = HOST if access.host == "0.0.0.0" else access.host
        announce(f"http://{f'[{name}]' if ':' in name else name}:{listener.getsockname()[1]}/")
        if not access.is_local:
            announce(f"There is no login: whoever can reach this port can {may}.")
        server.run()


def _listen(host: str, port: int) -> socket.socket:
    advice = "Choose another with --port N, or any free one with --port 0."
    if not 0 <= port <= 65535:
        raise Error(f"There is no port {port}. {advice}")
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family)
    except OSError as error:
        if error.errno not in (errno.EADDRINUSE, errno.EACCES):
            raise Error(f"{host} is not an address of this machine. Check --host.") from None
        cause = "is in use" if error.errno == errno.EADDRINUSE else "is not open to this user"
        raise Error(f"Port {port} {cause}. {advice}") from None
