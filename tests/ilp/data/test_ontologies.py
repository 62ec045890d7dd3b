import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from PIL import Image
from rdflib import Graph

import proofwalk
from proofwalk.ilp.data.options import Options
from proofwalk.ilp.data.readers import record_of

ZOO = """
@prefix : <http://example.org/zoo#> . @prefix x: <http://example.org/other#> .
@prefix owl: <http://www.w3.org/2002/07/owl#> . @prefix foaf: <http://xmlns.com/foaf/0.1/> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
:Bird a owl:Class ; rdfs:comment "A feathered animal." ; owl:disjointWith :Dog ;
  rdfs:subClassOf :Animal, [ owl:onProperty :legs ; owl:hasValue 2 ],
  [ owl:onProperty :eats ; owl:someValuesFrom :Seed ] .
:Seed rdfs:subClassOf :Food . :Owl rdfs:subClassOf :Bird . :Hen rdfs:subClassOf :Bird .
:Keeper owl:equivalentClass [ owl:onProperty :keeps ; owl:someValuesFrom :Bird ] .
:in a owl:TransitiveProperty . :nestsIn rdfs:subPropertyOf :in . :keeps owl:inverseOf :keptBy .
:olga a :Owl ; rdfs:label "Olga O'Hara" ; :nestsIn :barn ; :keptBy :ann ; foaf:depiction "o.png" .
:hetty a :Hen ; foaf:depiction "../outside.png" . :barn :in :farm .
:rex a :Dog ; :legs 4 ; :wears [ a :Collar ], [ a :Coat ] . :tom a :Cat . x:tom a :Dog .
"""
LISTS = {"pos": "pos.txt", "neg": "neg.txt"}


@pytest.fixture
def zoo(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "zoo.ttl").write_text(ZOO)
    (tmp_path / "pos.txt").write_text('# birds\n"Olga O\'Hara"\n\nzoo:hetty  # a hen\n')
    (tmp_path / "neg.txt").write_text("rex\n<http://example.org/zoo#tom>\n")
    Image.new("RGB", (4, 4)).save(tmp_path / "o.png")
    return tmp_path


def test_what_follows_from_the_axioms_holds(zoo):
    follows = ["is(olga, animal)", "legs(olga, 2)", "eats_some(hetty, food)", "in(olga, farm)"]
    follows += ["keeps(ann, olga)", "is(ann, keeper)"]
    with proofwalk.learn("zoo.ttl", **LISTS) as model:
        assert [goal for goal in follows if model.predict(goal) != "yes"] == []
        assert {model.predict(f"is({tom}, dog)") for tom in ("tom", "tom_2")} == {"yes", "no"}
        assert model.why("positive(olga)").pictures[0].alt == "Picture of Olga O'Hara"
        assert "A feathered animal." in repr(model.chat().ask("what does bird mean?"))
        assert [one.message for one in model.warnings] == [
            "Left out of the task: disjointWith (1), picture that is not in the folder (1)."
        ]


@pytest.mark.parametrize("name, syntax", [("zoo.owl", "xml"), ("zoo.jsonld", "json-ld")])
def test_every_syntax_gives_the_same_task(zoo, name, syntax):
    Graph().parse(data=ZOO).serialize(name, syntax)
    one, other = (record_of(file, Options(**LISTS)).sources.texts for file in ("zoo.ttl", name))
    assert one == other


@pytest.mark.parametrize(
    "file, text, message",
    [
        ("pos.txt", "olga\nhety", "pos.txt:2: .* no individual hety. Did you mean hetty"),
        ("pos.txt", "tom", "pos.txt:1: tom may be .* Give the whole IRI"),
        ("zoo.ttl", "<a> <b> <c> .\n<a> oops .", "zoo.ttl:2: This is not valid Turtle"),
    ],
)
def test_a_mistake_has_its_line(zoo, file, text, message):
    (zoo / file).write_text(text)
    with pytest.raises(proofwalk.Error, match=message):
        proofwalk.learn("zoo.ttl", **LISTS)


def test_nothing_is_fetched(zoo):
    asked = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            self.send_error(404)

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}/x"
        (zoo / "private.txt").write_text("PRIVATE")
        (zoo / "pos.txt").write_text("a")
        scoped = {"p": {"@id": "urn:p", "@context": url}, "@import": url}
        node = {"@context": [url, "private.txt", scoped], "@id": "urn:a", "p": {"@id": "urn:b"}}
        (zoo / "a.jsonld").write_text(json.dumps(node))
        (zoo / "a.owl").write_text(
            f'<!DOCTYPE r SYSTEM "{url}" [<!ENTITY n SYSTEM "{url}">'
            f'<!ENTITY f SYSTEM "{(zoo / "private.txt").as_uri()}">]>'
            '<r:RDF xmlns:r="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns="urn:z:" '
            'xmlns:o="http://www.w3.org/2002/07/owl#"><r:Description r:about="urn:a">'
            f'<p>&n;&f;</p><o:imports r:resource="{url}"/></r:Description></r:RDF>'
        )
        for file, left in (("a.jsonld", "outside context (4)"), ("a.owl", "imports (1)")):
            record = record_of(file, Options(pos="pos.txt"))
            assert "PRIVATE" not in str(record.sources.texts)
            assert left in record.warnings[0].message
        server.shutdown()
    assert asked == []


def test_an_ontology_written_out_learns_the_same_rules(zoo, run):
    lists = ("--pos", "pos.txt", "--neg", "neg.txt")
    run("init", "out", "--from", "zoo.ttl", *lists)
    rules = run("learn", "zoo.ttl", *lists, "--json").json["rules"]
    assert rules and rules == run("learn", "out", "--json").json["rules"]
    assert (zoo / "out" / "o.png").is_file()


def test_animals_is_solved_exactly(shared):
    folder = next(shared.glob("**/owl/animals"))
    lists = {name: folder / file for name, file in LISTS.items()}
    with proofwalk.learn(folder / "animals.owl", **lists) as model:
        assert (model.train.tp, model.train.tn, len(model.rules)) == (3, 11, 1)


def test_an_ontology_is_corrected_and_no_rule_wins_back_what_a_condition_cost(zoo):
    people = (f'<p{n}> <age> {20 + n * 7 % 60} ; <smokes> "{"ab"[n % 2]}" .' for n in range(60))
    (zoo / "p.ttl").write_text("\n".join(people))
    for name, old in (("pos.txt", True), ("neg.txt", False)):
        (zoo / name).write_text("\n".join(f"p{n}" for n in range(60) if (n * 7 % 60 >= 30) == old))
    with proofwalk.learn("p.ttl", **LISTS) as model:
        with model.correct(require="smokes(A, a)") as new:
            assert ["smokes(A, a)" in rule.clause for rule in new.rules] == [True]
        with model.correct(positive="positive(p0)") as new:
            assert new.predict("positive(p0)") == "yes"


def test_xml_is_read_in_the_encoding_that_it_declares(tmp_path):
    graph = Graph().parse(data='<http://e/a> <http://e/town> "Köln" .', format="turtle")
    text = graph.serialize(format="xml").replace("utf-8", "iso-8859-1")
    (tmp_path / "o.owl").write_text(text, "latin-1")
    (tmp_path / "pos.txt").write_text("a")
    record = record_of(tmp_path / "o.owl", Options(pos=tmp_path / "pos.txt"))
    assert "town(a, 'Köln')." in record.sources.texts["o.b"]
