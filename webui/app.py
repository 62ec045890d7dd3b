"""The Flask application: the pages, and what guards them."""

import secrets
from pathlib import Path

from flask import Flask, Response, abort, make_response, render_template, request
from werkzeug.exceptions import HTTPException, SecurityError
from werkzeug.local import LocalProxy

from explain.explainer import Explainer
from prolog.errors import Error
from webui import markup, start, uploads
from webui.pages import pages
from webui.sessions import Visits, current

FORM_BYTES = 1_000_000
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


def create_app(subject: Explainer | Path) -> Flask:
    """The pages of one model; or, given the folder of examples, a start page to choose one."""
    explainer = None if isinstance(subject, Path) else subject
    app = Flask(__name__)
    app.config.update(
        START=None if explainer else subject,
        MAX_CONTENT_LENGTH=FORM_BYTES + (0 if explainer else uploads.MAX_BYTES),
        MAX_FORM_PARTS=uploads.MAX_FILES + 1,
        TRUSTED_HOSTS=["127.0.0.1", "localhost"],
    )
    app.jinja_options = markup.OPTIONS
    app.jinja_env.filters.update(markup.FILTERS)
    app.extensions["visits"] = Visits(explainer)
    app.jinja_env.globals.update(
        model=LocalProxy(lambda: current().explainer), token=LocalProxy(lambda: current().token)
    )
    app.register_blueprint(pages)
    if not explainer:
        app.register_blueprint(start.start)
    app.register_error_handler(Error, _bad_input)
    app.register_error_handler(HTTPException, _http_error)
    app.before_request(_check_sender)
    app.after_request(_guard)
    return app


def _check_sender() -> None:
    """Only a form on one of our own pages may change anything."""
    if request.method != "POST" or request.routing_exception:
        return
    if request.origin not in (None, request.host_url.rstrip("/")):
        abort(Response("Another site cannot post to this page.\n", 403, mimetype="text/plain"))
    if not secrets.compare_digest(request.form.get("token", "").encode(), current().token.encode()):
        abort(403, "This form is out of date. Reload the page, with cookies on, and try again.")


def _guard(response: Response) -> Response:
    response.headers.update(HEADERS)
    return response


def _bad_input(error: Error) -> Response:
    return _problem("That could not be answered", str(error), 400)


def _http_error(error: HTTPException) -> Response:
    if isinstance(error, SecurityError):  # A foreign site learns nothing, not even the task's name.
        return Response("Open this page at 127.0.0.1 or localhost.\n", 400, mimetype="text/plain")
    if error.code == 413 and request.endpoint == "start.upload":
        error.description = uploads.TOO_LARGE
    return _problem(error.name, error.description or "", error.code or 500)


def _problem(title: str, message: str, status: int) -> Response:
    if request.path.endswith(".json"):
        return make_response({"error": message}, status)
    if request.blueprint == "start" or not current().chosen:
        return make_response(start.page(message), status)
    return make_response(render_template("problem.html", title=title, message=message), status)
