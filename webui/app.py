"""The Flask application: the pages, and what guards them."""

import re
from functools import lru_cache

from flask import Flask, Response, make_response, render_template, request
from werkzeug.exceptions import HTTPException, SecurityError

from explain.explainer import Explainer
from prolog.errors import Error
from webui.pages import pages

HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "img-src 'self' data:; connect-src 'self'; form-action 'self'; base-uri 'none'; "
    "frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    # The next model may be served at the same address.
    "Cache-Control": "no-cache",
}


def create_app(explainer: Explainer) -> Flask:
    app = Flask(__name__)
    app.config.update(
        EXPLAINER=explainer,
        ANSWER=lru_cache(64)(explainer.why),  # Opening a step should not prove its root again.
        TRUSTED_HOSTS=["127.0.0.1", "localhost"],
    )
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True}
    app.add_template_filter("{:,}".format, "number")
    app.add_template_filter(re.compile(r"(?<=\), |:- )").split, "pieces")
    app.jinja_env.globals["model"] = explainer
    app.register_blueprint(pages)
    app.register_error_handler(Error, _bad_input)
    app.register_error_handler(HTTPException, _http_error)
    app.after_request(_guard)
    return app


def _guard(response: Response) -> Response:
    response.headers.update(HEADERS)
    return response


def _bad_input(error: Error) -> Response:
    return _problem("That could not be answered", str(error), 400)


def _http_error(error: HTTPException) -> Response:
    if isinstance(error, SecurityError):  # A foreign site learns nothing, not even the task's name.
        return Response("Open this page at 127.0.0.1 or localhost.\n", 400, mimetype="text/plain")
    return _problem(error.name, error.description or "", error.code or 500)


def _problem(title: str, message: str, status: int) -> Response:
    if request.path.endswith(".json"):
        return make_response({"error": message}, status)
    return make_response(render_template("problem.html", title=title, message=message), status)
