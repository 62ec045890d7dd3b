"""What guards every served page: its host, the login, the sender of a form, and the headers."""

from collections.abc import Callable
from typing import NoReturn
from urllib.parse import urlsplit

from flask import Flask, Response, abort, request

from proofwalk.webui import login, markup
from proofwalk.webui.access import Access

FORM_BYTES = 1_000_000
PROXY_ADVICE = "Behind a proxy, start the server with --proxy-name and the name in the address."
HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "img-src 'self' data:; connect-src 'self'; form-action 'self'; base-uri 'none'; "
    "frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    # Under no-referrer a browser would hide the Origin of our own forms too.
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    # The next model may be served at the same address.
    "Cache-Control": "no-cache",
}


def guarded(access: Access, token: Callable[[], str]) -> Flask:
    """An application with no pages yet. `token` gives what the visitor's forms must carry."""
    app = Flask(__name__)
    app.config.update(MAX_CONTENT_LENGTH=FORM_BYTES, ACCESS=access)
    app.jinja_options = markup.OPTIONS
    app.jinja_env.filters.update(markup.FILTERS)
    app.before_request(lambda: _check_host(access))
    app.before_request(lambda: login.require_token(access.token) if access.token else None)
    app.before_request(lambda: _check_sender(access, token))
    app.after_request(_add_headers)
    return app


def _check_host(access: Access) -> None:
    if not access.answers_to(_hostname(f"//{request.host}")):
        place = "127.0.0.1 or localhost" if access.is_local else "the server's own address"
        _refuse(f"Open this page at {place}. {PROXY_ADVICE}", 400)


def _check_sender(access: Access, token: Callable[[], str]) -> None:
    """Only a form on one of our own pages may change anything, or a script that logs in."""
    if request.method != "POST" or request.routing_exception:
        return
    if not _is_same_origin(access):
        _refuse(f"Another site cannot post to this page. {PROXY_ADVICE}", 403)
    if request.mimetype != "multipart/form-data":  # Only files may be larger.
        request.max_content_length = FORM_BYTES
    if not (login.in_header(access.token) or login.same(request.form.get("token"), token())):
        abort(403, "This form is out of date. Reload the page, with cookies on, and try again.")


def _is_same_origin(access: Access) -> bool:
    """A proxy may change the scheme and the host. No foreign page can set these headers."""
    if request.origin is None or request.headers.get("Sec-Fetch-Site") == "same-origin":
        return True
    hosts = request.host, request.headers.get("X-Forwarded-Host")
    return (
        request.origin.partition("://")[2] in hosts
        or _hostname(request.origin) in access.proxy_names
    )


def _hostname(url: str) -> str:
    try:
        return urlsplit(url).hostname or ""
    except ValueError:
        return ""


def _refuse(text: str, status: int) -> NoReturn:
    """A foreign site learns nothing, not even the task's name."""
    abort(Response(f"{text}\n", status, mimetype="text/plain"))


def _add_headers(response: Response) -> Response:
    response.headers.update(HEADERS)
    return response
