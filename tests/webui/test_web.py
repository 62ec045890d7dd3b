"""The pages and their JSON twins, through Flask's test client."""

import html
import re
import socket
from dataclasses import asdict

import pytest

import proofwalk
from proofwalk.webui.app import create_app
from proofwalk.webui.guards import PROXY_ADVICE
from proofwalk.webui.server import serve

BOBBY = "tracks_down(bobby, dandelion)"
MARKUP = "'<img src=x onerror=alert(1)>'"


@pytest.fixture(scope="module")
def client(beings):
    return create_app(beings.explainer).test_client()


@pytest.fixture(scope="module")
def flawed(tmp_path_factory):
    """A model that misses, errs, loops, has a deep proof, and knows a name that is markup."""
    rules = tmp_path_factory.mktemp("flawed") / "rules.pl"
    rules.write_text("good(A) :- shiny(A).\ngood(A) :- level0(A).\n")
    background = [
        ":- modeh(1, good(+thing)).",
        f"shiny({MARKUP}). shiny(fake). level12(deep).",
        "shiny(endless) :- repeat, fail.",
        *(f"level{n}(A) :- level{n + 1}(A)." for n in range(12)),
    ]
    task = proofwalk.Task(
        background="\n".join(background),
        positives=[f"good({name})" for name in (MARKUP, "deep", "dull", "endless")],
        negatives=["good(fake)", *(f"good(n{n})" for n in range(115))],
    )
    with proofwalk.learn(task, rules=rules) as model:
        yield create_app(model.explainer).test_client()


def words(response):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", response.text)).split())


def link(response, text):
    return html.unescape(re.search(rf'<a [^>]*href="([^"]*)"[^>]*>{text}', response.text)[1])


def say(client, line, action="/chat"):
    form = {"line": line, "token": client.get("/chat.json").json["token"]}
    return client.post(action, data=form, follow_redirects=True)


def goals(client, **query):
    return [
        row["goal"] for row in client.get("/examples.json", query_string=query).json["examples"]
    ]


def test_rules_page_and_twin_show_every_rule(client, beings):
    twin, page = client.get("/rules.json").json, client.get("/")
    assert twin["rules"] == [rule.as_json() for rule in beings.rules]
    assert twin["train"] == asdict(beings.train)
    assert len(beings.rules) == 2
    for rule in beings.rules:
        assert rule.text in words(page)
        assert rule.clause in words(page)
        assert len(goals(client, rule=rule.number, show="positive", set="train")) == rule.pos


def test_a_rule_links_to_the_examples_it_gets_wrong(flawed):
    page = words(flawed.get(link(flawed.get("/"), "Wrongly covers 1 negative example<")))
    assert re.findall(r"good\(\w+\)", page) == ["good(fake)"]


def test_filters_pick_their_examples(flawed):
    assert goals(flawed, show="missed") == ["good(dull)"]
    assert goals(flawed, show="wrong") == ["good(fake)"]
    assert goals(flawed, show="undecided") == ["good(endless)"]
    assert goals(flawed, show="errors") == ["good(dull)", "good(fake)"]
    assert goals(flawed, rule=2) == ["good(deep)"]
    assert goals(flawed, set="test") == []


def test_each_cell_of_the_matrix_links_to_its_examples(flawed):
    page = flawed.get("/")
    for show, count in {"covered": 2, "missed": 1, "wrong": 1, "rejected": 115}.items():
        address = link(page, f"{count} <small>{show}").replace("/examples", "/examples.json")
        assert f"show={show}" in address
        assert flawed.get(address).json["counts"][show] == count


def test_uncovered_examples_come_with_their_reason():
    background = """:- modeh(1, good(+thing)). :- modeb(1, shiny(+thing)).
        :- determination(good/1, shiny/1). shiny(a). shiny(b). shiny(c)."""
    task = proofwalk.Task(background, "good(a). good(b). good(c). good(odd).", "good(x). good(y).")
    with proofwalk.learn(task) as model:
        client = create_app(model.explainer).test_client()
        assert goals(client, show="uncovered") == ["good(odd)"]
        reason = model.explainer.uncovered[0].reason
        assert f"Uncovered: {reason}" in words(client.get("/examples?show=uncovered"))


def test_search_takes_goals_and_sentences_and_keeps_to_the_filter(client, flawed):
    for search in (BOBBY, "Bobby tracks down the dandelion.", "DANDE bob"):
        assert goals(client, q=search, show="positive") == ["tracks_down(bobby,dandelion)"]
    assert goals(client, q="nobody") == []
    assert goals(flawed, q="n11") == ["good(n11)"]
    assert "Page 2 of 3" in words(flawed.get(link(flawed.get("/examples?q=good+n"), "Next")))


def test_search_knows_the_wording_of_the_task(tmp_path):
    (tmp_path / "t.b").write_text(":- modeh(1, act(+drug)).")
    (tmp_path / "t.f").write_text("act(d1). act(d12).")
    (tmp_path / "t.n").write_text("act(d2).")
    (tmp_path / "t.toml").write_text('wording."act(A)" = "{A} is potent"\nnames.d1 = "Aspirin"')
    with proofwalk.learn(tmp_path / "t") as model:
        client = create_app(model.explainer).test_client()
        assert goals(client, q="aspirin is potent") == ["act(d1)"]


def test_pages_hold_each_example_once(flawed):
    pages = [goals(flawed, page=page) for page in (1, 2, 3)]
    assert [len(page) for page in pages] == [50, 50, 20]
    assert len({goal for page in pages for goal in page}) == 120
    assert "Page 3 of 3" in words(flawed.get(link(flawed.get("/examples"), "Last")))


def test_why_twin_follows_the_tree(client, beings):
    proof = beings.why(BOBBY)
    twin = client.get("/why.json", query_string={"goal": BOBBY, "at": "0"}).json
    assert (twin["verdict"], twin["proof"]) == ("yes", proof.as_json(1))
    assert twin["step"] == proof.reasons[0].as_json(0)
    assert [step["goal"] for step in twin["reasons"]] == [s.goal for s in proof.reasons[0].reasons]


def test_the_link_of_a_step_opens_it_in_another_browser(client, beings):
    page = client.get("/why", query_string={"goal": BOBBY, "open": "1"})
    address = html.unescape(re.search(r'class="link" href="([^"]*)#step-1.0"', page.text)[1])
    other = create_app(beings.explainer).test_client()
    assert 'id="step-1.0" aria-current="step"' in other.get(address).text
    other.get(address)
    turns = other.get("/chat.json").json["turns"]
    assert [(turn["goal"], turn["step"]) for turn in turns] == [("is_a(dandelion,flower)", "1.0")]


def test_a_question_leads_to_the_page_that_goes_with_it(beings):
    client, root = create_app(beings.explainer).test_client(), "tracks_down(bobby,dandelion)"
    page = client.get("/")
    for line, path, query in [
        ("why does Bobby track down the dandelion?", "/why", {"goal": root}),
        ("the second reason", "/why", {"goal": root, "step": "1"}),
        ("qwerty", "/why", {"goal": root, "step": "1"}),
        ("does Argo track down Argo?", "/why", {"goal": "tracks_down(argo,argo)"}),
        ("what does tracks down mean?", "/", {}),
        ("help", "/", {}),
    ]:
        action = html.unescape(re.search(r'method="post" action="([^"]*)"', page.text)[1])
        page = say(client, line, action)
        assert (page.request.path, page.request.args.to_dict()) == (path, query)
        assert client.get("/chat.json").json["turns"][-1]["line"] == line


def test_the_chat_twin_answers_as_the_dialogue_does(beings):
    twin = say(create_app(beings.explainer).test_client(), f"why {BOBBY}", "/chat.json").json
    reply = beings.chat().ask(f"why {BOBBY}")
    assert twin == reply.as_json() | {"root": "tracks_down(bobby,dandelion)", "step": ""}


def test_markup_typed_in_the_chat_stays_text(flawed):
    page = say(flawed, f"why good({MARKUP})").text
    assert "&lt;img" in page
    assert "<img src=x" not in page.lower()


def test_a_closed_step_is_not_expanded(client):
    page = client.get("/why", query_string={"goal": BOBBY})
    assert re.findall(r'id="step-([^"]*)"', page.text) == ["", "0", "1"]


def test_links_alone_lead_to_the_foot_of_a_deep_proof_and_back(flawed):
    page = flawed.get("/why?goal=good(deep)")
    while 'class="more"' in page.text:
        page = flawed.get(link(page, "(?:Show the reasons|Continue from)").partition("#")[0])
    assert "fact, task.b:2 level12(deep)" in words(page)
    assert "level2(deep)" not in words(page)
    assert "level0(deep)" in words(flawed.get(link(page, '<span aria-hidden="true">↑')))


@pytest.mark.parametrize(
    ("name", "verdict", "remark"),
    [
        ("dull", "no", "positive training example, and the model gets it wrong."),
        ("n1", "no", "negative training example, and the model gets it right."),
        ("endless", "undecided", "That is not a no"),
    ],
)
def test_a_goal_without_a_proof_says_what_that_means(flawed, name, verdict, remark):
    twin = flawed.get(f"/why.json?goal=good({name})").json
    assert (twin["verdict"], twin["proof"]) == (verdict, None)
    assert sorted(one["rule"] for one in twin["reasons"]) == ([1, 2] if verdict == "no" else [])
    assert remark in words(flawed.get(f"/why?goal=good({name})"))


@pytest.mark.parametrize(
    ("page", "query", "message"),
    [
        ("/why", {}, "no goal"),
        ("/why", {"goal": "tracks_down(boby, dandelion)"}, "Did you mean bobby?"),
        ("/why", {"goal": BOBBY, "at": "7"}, "no step 7"),
        ("/why", {"goal": BOBBY, "at": "-1"}, "not the place of a step"),
        ("/examples", {"page": "0"}, "no page 0"),
        ("/examples", {"page": "two"}, "whole number"),
        ("/examples", {"rule": "3"}, "no rule 3"),
        ("/examples", {"show": "odd"}, "no filter odd"),
        ("/examples", {"q": "x" * 201}, "200 characters"),
        ("/why", {"goal": BOBBY, "step": "0.9"}, "no step 0.9"),
        ("/examples", {"set": "odd"}, "no set odd"),
    ],
)
def test_bad_input_gets_the_same_message_on_page_and_twin(client, page, query, message):
    shown, twin = (client.get(path, query_string=query) for path in (page, f"{page}.json"))
    assert (shown.status_code, twin.status_code) == (400, 400)
    assert message in twin.json["error"]
    assert twin.json["error"] in words(shown)


def test_an_unknown_address_offers_a_way_back(client):
    page = client.get("/nowhere")
    assert (page.status_code, link(page, "the rules")) == (404, "/")


@pytest.mark.parametrize("path", ["/", "/examples", "/why", "/why/reasons"])
@pytest.mark.parametrize("goal", [f"good({MARKUP})", f'"{MARKUP}('])
def test_markup_in_names_and_questions_stays_text(flawed, path, goal):
    page = flawed.get(path, query_string={"goal": goal, "view": "pictures"})
    assert "&lt;img" in page.text
    assert "<img src=x" not in page.text.lower()
    assert "default-src 'none'; script-src 'self';" in page.headers["Content-Security-Policy"]


@pytest.mark.parametrize("path", ["/", "/rules.json", "/static/chat.js", "/nowhere"])
def test_a_foreign_host_is_told_nothing(client, path):
    refusal = client.get(path, headers={"Host": "localhost.example.org"})
    assert refusal.status_code == 400
    assert refusal.text == f"Open this page at 127.0.0.1 or localhost. {PROXY_ADVICE}\n"


def test_a_port_in_use_names_the_next_step(beings):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(proofwalk.Error, match=f"Port {port} is in use.*--port 0"):
            serve(beings.explainer, port, pytest.fail)
