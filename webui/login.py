"""The token that lets a visitor in: from the printed address, a cookie or a header."""

import secrets
from urllib.parse import quote, urlencode, urlsplit

from flask import Response, abort, after_this_request, make_response, redirect, request
from flask.typing import ResponseReturnValue

NO_TOKEN = (
    "This server needs its token. Open the whole address that `proofwalk serve` printed, with "
    "cookies on. A script can send the header `Authorization: token TOKEN`."
)


def require_token(token: str) -> ResponseReturnValue | None:
    if same(request.args.get("token"), token):
        after_this_request(lambda response: set_cookie(response, "proofwalk-login", token))
        if request.method == "GET" and "text/html" in request.accept_mimetypes.values():
            return redirect(_without_token(), 303)  # A link copied from here on gives nothing away.
    elif not (in_header(token) or same(cookie("proofwalk-login"), token)):
        if request.path.endswith(".json"):
            abort(make_response({"error": NO_TOKEN}, 403))
        abort(Response(f"{NO_TOKEN}\n", 403, mimetype="text/plain"))
    return None


def in_header(token: str | None) -> bool:
    scheme, _, given = request.headers.get("Authorization", "").partition(" ")
    return token is not None and scheme.lower() in ("token", "bearer") and same(given, token)


def same(given: str | None, secret: str) -> bool:
    return given is not None and secrets.compare_digest(given.encode(), secret.encode())


def cookie(name: str) -> str | None:
    return request.cookies.get(_for_this_port(name))


def set_cookie(response: Response, name: str, value: str) -> Response:
    secure = request.headers.get("X-Forwarded-Proto") == "https"
    response.set_cookie(_for_this_port(name), value, httponly=True, samesite="Lax", secure=secure)
    return response


def _for_this_port(name: str) -> str:
    """A browser shares its cookies among all the servers of one host."""
    return f"{name}-{urlsplit(request.host_url).port or 80}"


def _without_token() -> str:
    query = urlencode([pair for pair in request.args.items(multi=True) if pair[0] != "token"])
    return quote(request.path) + (f"?{query}" if query else "")
