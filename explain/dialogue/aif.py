"""A dialogue in the Argument Interchange Format, anchored as in Inference Anchoring Theory."""

import json
from collections import deque
from collections.abc import Iterable
from typing import Any

from proofwalk.explain.dialogue.acts import EXPLAINING, Act
from proofwalk.explain.dialogue.reply import Reply
from proofwalk.explain.proofs.step import Step

SUFFIX = ".aif.json"
SPEAKERS = READER, MODEL = "Reader", "proofwalk"
FORCES = dict.fromkeys(EXPLAINING, "Pure Challenging") | {
    Act.BECAUSE: "Assertive Questioning",
    Act.CONSTRAIN: "Asserting",
    Act.CORRECT: "Asserting",
    Act.ACCEPT: "Agreeing",
    Act.REJECT: "Asserting",
}
UNANCHORED = (Act.HELP, Act.END, Act.BACK, Act.PICTURE, Act.UNCLEAR)
MOST_QUESTIONS = 200


def walk(top: Step) -> list[tuple[int, ...]]:
    """The paths of the steps that have reasons, nearest first."""
    paths: list[tuple[int, ...]] = []
    queue, seen = deque([(top, tuple[int, ...]())]), set()
    while queue and len(paths) < MOST_QUESTIONS:
        step, path = queue.popleft()
        if (step.goal, step.rule) not in seen and (step.reasons or not path):
            seen.add((step.goal, step.rule))
            paths.append(path)
            queue += [(reason, (*path, at)) for at, reason in enumerate(step.reasons)]
    return paths


def document(turns: Iterable[tuple[str, Reply]]) -> bytes:
    graph = _Graph()
    for line, reply in turns:
        graph.turn(line, reply)
    people = [
        {"participantID": str(number), "firstname": name, "surname": ""}
        for number, name in enumerate(SPEAKERS, 1)
    ]
    parts = graph.parts | {"participants": people}
    parts |= {"schemefulfillments": [], "descriptorfulfillments": []}
    # AIFdb reads the parts at the top, and xAIF tools read them under "AIF".
    return json.dumps(parts | {"AIF": parts, "dialog": True}, indent=1).encode() + b"\n"


class _Graph:
    def __init__(self) -> None:
        self.parts: dict[str, list[Any]] = {"nodes": [], "edges": [], "locutions": []}
        self._propositions: dict[str, str] = {}
        self._last: str | None = None

    def turn(self, line: str, reply: Reply) -> None:
        act, held = reply.act, reply.stance
        content = line
        if held and act == Act.REJECT:
            content = f"It is not so: {held.claim}"
        elif held and act != Act.BECAUSE:
            content = held.denied if held.denied and act == Act.WHETHER else held.claim
        force = "Default Illocuting" if act in UNANCHORED else FORCES.get(act, "Pure Questioning")
        objection = self._utter(READER, line, force, [content])
        if held and act == Act.REJECT:
            self._anchor(objection, "CA", [content], held.claim)
        said = [reply.text]
        if held and (held.reasons or act == Act.WHETHER):
            said = [held.claim, *held.reasons]
        transition = self._utter(MODEL, reply.text, "Asserting", said)
        if held and held.reasons:
            self._anchor(transition, "RA", held.reasons, held.claim)
        if held and held.denied and act in (*EXPLAINING, Act.WHETHER):
            self._anchor(transition, "CA", [held.claim], held.denied)

    def _utter(self, speaker: str, text: str, force: str, contents: list[str]) -> str | None:
        """Returns the transition that leads to the utterance, unless it is the first."""
        locution = self._node("L", f"{speaker}: {text}")
        person = str(SPEAKERS.index(speaker) + 1)
        self.parts["locutions"].append({"nodeID": locution, "personID": person})
        for content in dict.fromkeys(contents):
            self._link("YA", force, [locution], self._proposition(content))
        last, self._last = self._last, locution
        return last and self._link("TA", "Default Transition", [last], locution)

    def _anchor(self, transition: str | None, kind: str, given: Iterable[str], claim: str) -> None:
        scheme, force = {"RA": ("Inference", "Arguing"), "CA": ("Conflict", "Disagreeing")}[kind]
        sources = [self._proposition(one) for one in dict.fromkeys(given)]
        relation = self._link(kind, f"Default {scheme}", sources, self._proposition(claim))
        if transition:
            self._link("YA", force, [transition], relation)

    def _proposition(self, text: str) -> str:
        if text not in self._propositions:
            self._propositions[text] = self._node("I", text)
        return self._propositions[text]

    def _link(self, kind: str, text: str, sources: list[str], target: str) -> str:
        node, edges = self._node(kind, text), self.parts["edges"]
        for start, end in [*((source, node) for source in sources), (node, target)]:
            edges.append({"edgeID": str(len(edges) + 1), "fromID": start, "toID": end})
        return node

    def _node(self, kind: str, text: str) -> str:
        name = str(len(self.parts["nodes"]) + 1)
        self.parts["nodes"].append({"nodeID": name, "text": text, "type": kind})
        return name
