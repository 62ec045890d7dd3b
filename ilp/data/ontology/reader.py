"""An ontology and two lists of its individuals as a task."""

import re
from collections import defaultdict
from pathlib import Path
from urllib.parse import unquote, urlsplit

from rdflib import BNode
from rdflib.term import Node

from proofwalk.ilp.data.naming import unbraced
from proofwalk.ilp.data.ontology.axioms import Axioms
from proofwalk.ilp.data.ontology.rdf import Graph, local_name
from proofwalk.ilp.data.ontology.statements import COMMENTS, LABELS, PICTURES
from proofwalk.ilp.data.options import Options
from proofwalk.ilp.model.record import ModelRecord
from proofwalk.ilp.task.schema import Schema
from proofwalk.ilp.task.sources import Sources, read_text
from proofwalk.ilp.task.task_toml import toml_text
from proofwalk.ilp.task.writing import clause_line, mode_lines, written
from proofwalk.prolog.errors import Error, Notice, did_you_mean
from proofwalk.prolog.terms import compound, head_and_body, predicate

_PICTURE = re.compile(r"\.(png|jpe?g|webp|gif|bmp|tiff?)", re.IGNORECASE)
_ENTRY = re.compile(r"""\s*(?:"(.*?)"|'(.*?)'|<(.*?)>|(.*?))[,;]?(?:\s+(?:#|%|//).*)?\s*""")


def read(path: Path, options: Options) -> ModelRecord:
    if not options.pos or options.id:
        raise Error(
            "An ontology needs lists of examples. Give --pos FILE and --neg FILE, "
            "each with one individual a line, and no --id.",
            str(path),
        )
    graph, target = Graph(path), options.target or "positive"
    axioms = Axioms(graph, target)
    if not axioms.individuals:
        hint = " Put its @context into the file." * ("outside context" in graph.left_out)
        raise Error(f"No individual was found.{hint or ' Add some to the file.'}", str(path))
    texts = {"b": _background(axioms, target)}
    for suffix, file in (("f", options.pos), ("n", options.neg)):
        names = _examples(Path(file), axioms) if file else []
        texts[suffix] = "".join(clause_line(compound(target, name)) for name in names)
    sections = _words(axioms) | {"pictures": _pictures(axioms, path.resolve().parent)}
    if not options.target:
        sections["wording"]["positive(A)"] = "{A} is a positive example"
    texts["toml"] = toml_text(sections, path.with_suffix(".toml"))
    files = {f"{path.stem}.{suffix}": text for suffix, text in texts.items()}
    record = ModelRecord(Sources(f"{path.stem}.b", files, path.parent), schema=Schema("ontology"))
    record.inferred = [
        f"Individuals: {len(axioms.individuals):,}. Classes: {len(axioms.classes):,}. "
        f"Properties: {len(axioms.properties):,}."
    ]
    if graph.left_out:
        counts = ", ".join(f"{kind} ({count:,})" for kind, count in sorted(graph.left_out.items()))
        record.warnings.append(Notice(f"Left out of the task: {counts}.", path.name))
    return record


def _background(axioms: Axioms, target: str) -> str:
    stated = defaultdict(set)
    for clause in axioms.clauses:
        head, body = head_and_body(clause)
        stated[predicate(head)[0]].add((len(body), clause_line(clause)))
    empty = sorted({"is_a", *axioms.properties.values()} - set(stated))
    parts = [
        mode_lines([compound(target, compound("+", "thing"))], axioms.modes()),
        "".join(f":- dynamic(({written(name)})/2).\n" for name in empty),
        *("".join(line for _, line in sorted(stated[name])) for name in sorted(stated)),
    ]
    return "\n".join(filter(None, parts))


def _examples(path: Path, axioms: Axioms) -> list[str]:
    """The individuals that a file lists, by IRI, local name or label."""
    known: defaultdict[str, set[Node]] = defaultdict(set)
    for node in axioms.individuals:
        for name in (node, local_name(node), *axioms.graph.values(node, *LABELS)):
            known[str(name)].add(node)
    found = []
    for number, line in enumerate(read_text(path).split("\n"), 1):
        entry = _ENTRY.fullmatch(line)
        name = "".join(entry.groups("")) if entry else line
        if not name or line.lstrip().startswith(("#", "%", "//")):
            continue
        nodes = known.get(name) or ("/" not in name and known.get(name.rpartition(":")[2]))
        if not nodes:
            hint = did_you_mean(name, known) or " Give its IRI, local name or label."
            raise Error(f"The ontology has no individual {name}.{hint}", str(path), number)
        if len(nodes) > 1:
            choices = " or ".join(sorted(map(str, nodes))[:3])
            raise Error(f"{name} may be {choices}. Give the whole IRI.", str(path), number)
        found += [axioms.things[node] for node in nodes]
    if not found:
        raise Error("This file holds no examples. List one individual a line.", str(path))
    return list(dict.fromkeys(found))


def _text(graph: Graph, node: Node, links: tuple[Node, ...]) -> str:
    """The first text at `links`, in English if there is a choice."""
    texts = graph.values(node, *links)
    texts.sort(key=lambda text: not (getattr(text, "language", None) or "en").startswith("en"))
    return " ".join(str(texts[0]).split()) if texts else ""


def _words(axioms: Axioms) -> dict[str, dict[str, str]]:
    graph = axioms.graph
    names, definitions, wording = {}, {}, {}
    for node, atom in axioms.things.items():
        spelled = atom if isinstance(node, BNode) else unquote(local_name(node))
        is_words = node in axioms.classes and not re.search(r"[\d-]|[A-Z]{2}", spelled)
        name = _text(graph, node, LABELS) or (atom.replace("_", " ") if is_words else spelled)
        names[atom] = name
        definitions[atom] = _text(graph, node, COMMENTS)
        if node in axioms.classes and re.match(r"has [a-z]", name):
            wording[f"is(A, {written(atom)})"] = f"{{A}} {unbraced(name)}"
    for node, atom in axioms.properties.items():
        definitions[f"{atom}/2"] = _text(graph, node, COMMENTS)
        label = unbraced(_text(graph, node, LABELS))
        verb, noun = _reading(label or atom.replace("_", " "))
        if label:
            said = f"has the {noun}" if noun else verb
            wording[f"{written(atom)}(A, B)"] = f"{{A}} {said} {{B}}"
        if node in axioms.some:
            said = f"has {'an' if noun[0] in 'aeio' else 'a'} {noun}" if noun else f"{verb} a thing"
            wording[f"{written(axioms.some[node])}(A, B)"] = f"{{A}} {said} of the kind {{B}}"
    return {
        "wording": wording,
        "names": {atom: name for atom, name in names.items() if name and name != atom},
        "definitions": {key: text for key, text in definitions.items() if text},
    }


def _reading(words: str) -> tuple[str, str]:
    """A property's words as a verb ("eats", "is part of") or else as a noun ("habitat")."""
    if re.match(r"(?!has )(is|\w+[^isu\W]s)\b", words):
        return words, ""
    if re.search(r" (of|by|in|to|at|on|with|from)$", words):
        return words if words.startswith("has ") else f"is {words}", ""
    return "", words.removeprefix("has ")


def _pictures(axioms: Axioms, folder: Path) -> dict[str, str]:
    pictures: dict[str, str] = {}
    for node, atom in axioms.things.items():
        for value in axioms.graph.values(node, *PICTURES):
            address = urlsplit(str(value))
            file = (folder / unquote(address.path)).resolve()
            is_local = address.scheme in ("", "file") and file.is_relative_to(folder)
            if is_local and _PICTURE.fullmatch(file.suffix) and file.is_file():
                pictures.setdefault(atom, file.relative_to(folder).as_posix())
            else:
                axioms.graph.left_out["picture that is not in the folder"] += 1
    return pictures
