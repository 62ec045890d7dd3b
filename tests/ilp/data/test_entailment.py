"""What follows from an ontology, beside the owlrl reasoner and RDF's own definitions."""

import json
from itertools import product

import owlrl
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from rdflib import RDF, Graph, Literal, Namespace

import proofwalk
from proofwalk.ilp.data.ontology import rdf as reading
from proofwalk.ilp.data.ontology.axioms import Axioms
from proofwalk.ilp.data.options import Options
from proofwalk.ilp.data.readers import record_of
from proofwalk.prolog.terms import encode

E = Namespace("http://e.org/#")
PREFIXES = f"""@prefix : <{E}> . @prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> . @prefix rdf: <{RDF}> .
@prefix xsd: <http://www.w3.org/2001/XMLSchema#> . :a a :Ant .
"""
CLASSES, PROPERTIES = ["Ant", "Bee", "Cat", "Dog"], ["p", "q", "r"]
THINGS = ["a", "b", "c", "Ant", "Bee"]
TEXTS = {Literal(2): "2", Literal("x", "de"): "'x@de'", Literal("x", "en"): "'x@en'"}


def form(template, *parts):
    return st.tuples(*parts).map(lambda drawn: template.format(*drawn))


def axioms(things):
    kind, link, thing = (
        st.sampled_from([f":{n}" for n in x]) for x in (CLASSES, PROPERTIES, things)
    )
    value = st.one_of(thing, thing, st.sampled_from([each.n3() for each in TEXTS]))
    restriction = form("[ owl:onProperty {} ; owl:someValuesFrom {} ]", link, kind)
    restriction |= form("[ owl:onProperty {} ; owl:hasValue {} ]", link, value)
    part = kind | restriction
    expression = part | form("[ owl:intersectionOf ( {} {} ) ]", part, part)
    one = st.one_of(
        form("{} a {} .", thing, kind),
        form("{} a {} .", thing, expression),
        form("{} {} {} .", thing, link, value),
        form("{} rdfs:subClassOf {} .", kind, expression),
        form("{} rdfs:subClassOf {} .", expression, kind),
        form("{} owl:equivalentClass {} .", kind, expression),
        form("{} rdfs:{} {} .", link, st.sampled_from(["domain", "range"]), kind),
        form("{} rdfs:subPropertyOf {} .", link, link),
        form("{} owl:{} {} .", link, st.sampled_from(["inverseOf", "equivalentProperty"]), link),
        form("{} a owl:{}Property .", link, st.sampled_from(["Transitive", "Symmetric"])),
    )
    return st.lists(one, min_size=6, max_size=14).map("\n".join)


def written(folder, text, name="o.ttl"):
    (folder / name).write_text(PREFIXES * name.endswith("ttl") + text)
    (folder / "pos.txt").write_text("a")
    return folder / name


def entailed(text):
    """OWL 2 RL reasons only about restrictions that a file mentions, so all are mentioned."""
    every = (
        f"[ owl:onProperty :{link} ; owl:someValuesFrom :{kind} ] .\n"
        for link, kind in product(PROPERTIES, CLASSES)
    )
    text += "".join([*every, *(f":{kind} a owl:Class .\n" for kind in CLASSES)])
    graph = Graph().parse(data=PREFIXES + text, format="turtle")
    owlrl.DeductiveClosure(owlrl.OWLRL_Semantics).expand(graph)
    return graph


@settings(max_examples=15, deadline=None, derandomize=True)
@given(axioms(THINGS[:3]) | axioms(THINGS))
@example(":Ant a :Bee . :Bee rdfs:subClassOf :Cat . :Ant rdfs:subClassOf :Dog .")
@example(  # No cat exists, so nothing has the value b.
    ":Cat rdfs:subClassOf :Bee . :Bee rdfs:subClassOf [ owl:onProperty :p ; owl:hasValue :b ] ."
    ":p rdfs:range :Dog ; owl:inverseOf :q ."
)
@example(  # Bees are dogs, although no bee is named.
    ":a a [ owl:onProperty :p ; owl:someValuesFrom :Bee ] . :q rdfs:subPropertyOf :r ."
    ":Bee rdfs:subClassOf [ owl:onProperty :q ; owl:hasValue 2 ] ."
    ":Dog owl:equivalentClass [ owl:onProperty :r ; owl:hasValue 2 ] ."
    ":Cat owl:equivalentClass [ owl:onProperty :p ; owl:someValuesFrom :Dog ] ."
)
@example(
    ":a :p 2 . :p rdfs:range :Bee ."
    "[ owl:onProperty :p ; owl:someValuesFrom :Bee ] rdfs:subClassOf :Cat ."
)
def test_what_follows_is_what_owlrl_derives(tmp_path_factory, text):
    text += "\n:c :note " + ", ".join(each.n3() for each in TEXTS) + " .\n"
    path = written(tmp_path_factory.mktemp("owl"), text)
    names, graph = Axioms(reading.Graph(path), "positive"), entailed(text)
    things = {node: encode(names.things[node]) for node in names.individuals}
    expected = {}
    for node, atom in things.items():
        for kind in names.classes:
            expected[f"is({atom}, {names.things[kind]})"] = (node, RDF.type, kind) in graph
        for link, (value, its) in product(names.properties, (things | TEXTS).items()):
            expected[f"{names.properties[link]}({atom}, {its})"] = (node, link, value) in graph
    with proofwalk.learn(path, pos=path.with_name("pos.txt")) as model:
        assert not [each for each in model.warnings if "Left out" in each.message]
        found = {goal: model.predict(goal) for goal in expected}
    assert found == {goal: "yes" if holds else "no" for goal, holds in expected.items()}


def task(folder, text, name="o.ttl"):
    record = record_of(written(folder, text, name), Options(pos=folder / "pos.txt"))
    return record.sources.texts["o.b"], "".join(each.message for each in record.warnings)


@pytest.mark.parametrize(
    "text, counts",
    [
        (":a :p ( :x :y ) .", "list (4)"),
        (":a rdfs:seeAlso :q ; rdfs:member :r ; rdf:_1 :s .", "member (2), seeAlso (1)"),
        (":kind rdfs:subPropertyOf rdf:type .", "subPropertyOf (1)"),
        ("rdfs:label rdfs:domain :Named .", "domain (1)"),
        ("owl:Thing rdfs:subClassOf :Entity .", "subClassOf (1)"),
        (":Entity owl:equivalentClass owl:Thing .", "equivalentClass (1)"),
        (":Ant rdfs:subClassOf owl:Nothing .", "subClassOf (1)"),
        (":p a owl:FunctionalProperty .", "FunctionalProperty (1)"),
        (":n a owl:AnnotationProperty . :a :n 1 . :p a rdf:Property ; :q 1 .", "annotation (2)"),
        ("[] owl:sameAs :a .", "sameAs (1)"),
        (":Bee owl:onProperty :p ; owl:hasValue 2 .", "hasValue (1), onProperty (1)"),
        (
            ":Ant rdfs:subClassOf [ owl:onProperty :p ; owl:allValuesFrom :Bee ] .",
            "allValuesFrom (1), onProperty (1), subClassOf (1)",
        ),
    ],
)
def test_every_statement_that_is_not_read_is_counted(tmp_path, text, counts):
    assert task(tmp_path, text)[1] == f"Left out of the task: {counts}."


def test_declarations_are_not_counted(tmp_path):
    text = ":Ant a owl:Class ; rdfs:subClassOf owl:Thing . :p a rdf:Property ; rdfs:range xsd:int ."
    assert task(tmp_path, text)[1] == ""


def test_what_is_said_of_a_class_is_read(tmp_path):
    text, warning = task(tmp_path, ":Ant a owl:Class ; :status :Rare . :b :species :Ant .")
    assert "status(ant, rare)." in text and not warning


def test_literals_are_equal_only_if_rdf_says_so(tmp_path):
    values = ['"Gift"@de', '"Gift"@DE', '"Gift"@en', '"Gift"', '"Gift"^^xsd:string', '"Hi"@en']
    values += ["true", '"true"', '"a"', ":a"]
    text, _ = task(tmp_path, f":a :p {', '.join(values)} .")
    assert {line[5:-2] for line in text.splitlines() if line.startswith("p(a, ")} == {
        *("'Gift@de'", "'Gift@en'", "'Gift'", "'Hi'"),
        *("'true^^boolean'", "true", "'\"a\"'", "a"),
    }


@pytest.mark.parametrize("context", ["https://schema.org", ["http://schema.org/", {"x": "urn:x"}]])
def test_the_context_of_schema_org_is_known(tmp_path, context):
    book = {"id": "urn:a", "type": "schema:Book", "isPartOf": "urn:saga", "rdfs:label": "Emma"}
    text, warning = task(tmp_path, json.dumps({"@context": context, **book}), "o.jsonld")
    assert "is_a(a, book)." in text and "is_part_of(a, saga)." in text
    assert "Emma" not in text and not warning
