"""The statements of one RDF file, in a fixed order. Nothing else is opened or fetched."""

import json
import logging
import re
from collections import Counter, defaultdict
from hashlib import sha256
from io import BytesIO
from pathlib import Path
from typing import Any

from rdflib import RDF, BNode, Dataset
from rdflib.term import Node

from proofwalk.ilp.data.ontology import schemaorg
from proofwalk.ilp.task.sources import decoded, read_bytes
from proofwalk.prolog.errors import Error

Triple = tuple[Node, Node, Node]
SYNTAXES = {"xml": "RDF/XML", "json-ld": "JSON-LD", "turtle": "Turtle"}
_XML = re.compile(r"\s*<([?!]|[\w:.-]+\s)")
logging.getLogger("rdflib").addHandler(logging.NullHandler())


class Graph:
    """`left_out` counts, by kind, what the task will not hold."""

    def __init__(self, path: Path) -> None:
        self.left_out: Counter[str] = Counter()
        self.triples = _ordered(self._parsed(path))
        self._about: defaultdict[tuple[Node, Node], list[Node]] = defaultdict(list)
        for subject, link, value in self.triples:
            self._about[subject, link].append(value)

    def values(self, subject: Node, *links: Node) -> list[Node]:
        return [value for link in links for value in self._about.get((subject, link), ())]

    def cells(self, head: Node) -> list[Node]:
        """The cells of the list that starts at `head`."""
        cells, rest = dict[Node, None](), [head]
        while rest and rest[0] not in cells:
            cells[rest[0]] = None
            rest = self.values(rest[0], RDF.rest)
        return list(cells)

    def _parsed(self, path: Path) -> set[Triple]:
        data = read_bytes(path)
        text, dataset = decoded(data), Dataset()
        is_json = path.suffix.lower() == ".jsonld"
        syntax = "json-ld" if is_json else "xml" if _XML.match(text) else "turtle"
        try:
            if is_json:
                text = json.dumps(json.loads(text, object_hook=self._offline))
            # Given `data`, rdflib would read XML as UTF-8, whatever encoding it declares.
            source = BytesIO(data if syntax == "xml" else text.encode())
            dataset.parse(source, format=syntax, publicID=path.resolve().as_uri())
        except Exception as error:  # Each parser has errors of its own.
            line = re.search(r"line (\d+)|:(\d+):\d+:", str(error))
            raise Error(
                f"This is not valid {SYNTAXES[syntax]}. Correct it, or save the ontology as "
                "Turtle, RDF/XML or JSON-LD.",
                str(path),
                int(line[1] or line[2]) if line else None,
            ) from None
        return {quad[:3] for quad in dataset.quads()}

    def _offline(self, fields: dict[str, Any]) -> dict[str, Any]:
        """A JSON object without the contexts that it gives by address."""
        if fields.pop("@import", None):
            self.left_out["outside context"] += 1
        if "@context" in fields:
            fields["@context"] = self._inline(fields["@context"])
        return fields

    def _inline(self, context: object) -> object:
        if isinstance(context, list):
            return [self._inline(part) for part in context]
        if not isinstance(context, str):
            return context
        if schemaorg.ADDRESS.fullmatch(context):
            return schemaorg.CONTEXT
        self.left_out["outside context"] += 1
        return {}


def local_name(node: Node) -> str:
    return re.split(r"[#/:]", str(node).rstrip("#/"))[-1]


def _ordered(triples: set[Triple]) -> list[Triple]:
    """Sorted, with blank nodes numbered by what is said around them."""
    marks: dict[Node, str] = {
        node: "" for triple in triples for node in triple if isinstance(node, BNode)
    }
    touching = [triple for triple in triples if triple[0] in marks or triple[2] in marks]
    kinds = 0
    while kinds < (kinds := len(set(marks.values()))):
        around: defaultdict[Node, list[str]] = defaultdict(list)
        for triple in touching:
            said = [marks[node] if node in marks else repr(node) for node in triple]
            around[triple[0]].append(f">{said}")
            around[triple[2]].append(f"<{said}")
        marks = {node: sha256(str(sorted(around[node])).encode()).hexdigest() for node in marks}
    order = enumerate(sorted(marks, key=marks.__getitem__), 1)
    blank: dict[Node, Node] = {node: BNode(f"unnamed{number}") for number, node in order}
    return sorted(((blank.get(s, s), p, blank.get(o, o)) for s, p, o in triples), key=repr)
