"""The token of a served model, and forms behind a proxy."""

import json
from contextlib import ExitStack
from http.cookiejar import CookieJar
from urllib.error import HTTPError
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

import pytest

from proofwalk.cli import EXAMPLES
from proofwalk.webui.access import Access
from proofwalk.webui.app import create_app
from proofwalk.webui.login import NO_TOKEN
from support.browsing import served

HEADER = {"Authorization": "token sesame"}


@pytest.fixture
def app(beings):
    return create_app(beings.explainer, Access(token="sesame", proxy_names=("rules.test",)))


@pytest.mark.parametrize("subject", ["model", "start"])
def test_no_address_answers_without_the_token(beings, subject):
    app = create_app(EXAMPLES if subject == "start" else beings.explainer, Access(token="sesame"))
    client = app.test_client()
    for rule in app.url_map.iter_rules():
        for method in rule.methods - {"HEAD"}:
            reply = client.open(rule.rule, method=method)
            assert (reply.status_code, reply.headers.get("Set-Cookie")) == (403, None)
            assert NO_TOKEN in reply.text
    assert client.get("/rules.json").json == {"error": NO_TOKEN}


@pytest.mark.parametrize("wrong", ["", "sesam", "sesame2", "é"])
def test_a_wrong_token_is_refused(app, wrong):
    client = app.test_client()
    client.set_cookie("proofwalk-login-80", wrong)
    reply = client.get(f"/?token={wrong}", headers={"Authorization": f"token {wrong}"})
    assert reply.status_code == 403


def test_a_browser_trades_the_token_in_its_address_for_a_cookie(app):
    client = app.test_client()
    reply = client.get("/examples?token=sesame&q=bobby", headers={"Accept": "text/html"})
    assert reply.location == "/examples?q=bobby"
    assert "HttpOnly" in reply.headers["Set-Cookie"]
    assert client.get(reply.location).status_code == 200
    assert client.get("/?token=of-an-earlier-run").status_code == 200
    assert client.post("/chat.json", data={"line": "help"}).status_code == 403


def test_a_script_needs_only_the_header_or_the_address(app):
    client = app.test_client(use_cookies=False)
    assert client.get("/rules.json?token=sesame").json["name"] == "beings"
    assert client.post("/chat.json", data={"line": "help"}, headers=HEADER).json["act"] == "help"


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Origin": "https://localhost"}, 200),
        ({"Origin": "https://other.test", "Sec-Fetch-Site": "same-origin"}, 200),
        ({"Origin": "https://other.test:8443", "X-Forwarded-Host": "other.test:8443"}, 200),
        ({"Origin": "https://rules.test"}, 200),
        ({"Origin": "https://rules.test", "Host": "rules.test"}, 200),
        ({"Origin": "https://other.test", "Host": "other.test"}, 400),
        ({"Origin": "https://other.test", "Sec-Fetch-Site": "cross-site"}, 403),
        ({"Origin": "http://localhost:1", "Sec-Fetch-Site": "same-site"}, 403),
    ],
)
def test_forms_behind_a_proxy(app, headers, status):
    reply = app.test_client().post("/chat.json", data={"line": "help"}, headers=HEADER | headers)
    assert reply.status_code == status


def test_cookies_that_came_over_tls_stay_there(app):
    reply = app.test_client().get("/?token=sesame", headers={"X-Forwarded-Proto": "https"})
    assert ["Secure" in one for one in reply.headers.getlist("Set-Cookie")] == [True, True]


def test_two_real_servers_share_a_browser_but_no_token():
    get = build_opener(ProxyHandler({}), HTTPCookieProcessor(CookieJar())).open
    with ExitStack() as stack:
        addresses = [stack.enter_context(served("serve")) for _ in range(2)]
        for address in addresses:
            with pytest.raises(HTTPError, match="403"):
                get(address.partition("?")[0])
            get(address)
        for address in addresses:
            assert b"Try an example" in get(address.partition("?")[0]).read()
        assert len({address.partition("?token=")[2] for address in addresses}) == 2


def test_a_real_server_behind_a_login_of_its_owners(beings_file):
    get = build_opener(ProxyHandler({}), HTTPCookieProcessor(CookieJar())).open
    with served("serve", beings_file, "--no-token", "--proxy-name", "https://Rules.test/") as url:
        form = f"line=help&token={json.load(get(f'{url}chat.json'))['token']}".encode()
        for headers in (
            {"Origin": "https://other.test", "X-Forwarded-Host": "other.test"},
            {"Origin": "https://rules.test"},
        ):
            assert json.load(get(Request(f"{url}chat.json", form, headers)))["act"] == "help"
