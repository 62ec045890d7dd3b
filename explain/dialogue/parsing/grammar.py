"""The plain forms of each question. A form fits if its composer accounts for the rest of a line."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from proofwalk.explain.dialogue.parsing.mentions import Linked
from proofwalk.explain.dialogue.parsing.phrases import Phrases, without


class Intent(NamedTuple):
    """The kind of question, the `line` less the words that show it, and words that add nothing."""

    label: str
    line: Linked
    spare: str = ""
    is_guess: bool = False


_EXPLAIN = "explain explanation show describe understand why how what more detail go reason"
_CHANGE = "what how take make different need must change order else do happen outcome result"
WHY = Phrases(
    "why, how come|so, ^ how is|does|can|could|would, ^ how $, ^ y,"
    "what make|cause, reason|proof|evidence,"
    "justify|prove, walk|take|talk me through, are you sure"
)
_FORMS = (
    (
        "counterfactual",
        "what _ would|will|does|must|should|could|can _ take|make|change|changed|differently|stop,"
        "what _ would|will|does|do|must|should _ need, would|will _ have|need to, counterfactual,"
        "what _ need|have to, smallest|minimal|least|easiest change, what _ would get|flip|let,"
        "^ how _ would|must|should, ^ is there a|any way",
        f"{_CHANGE} differently flip smallest minimal least easiest which decision verdict whether",
    ),
    ("way-out", "how can|could|do|might, what can|could|should", _CHANGE),
    (
        "near-miss",
        "near miss, counterexample|similar|closest|nearest|compare|contrast|versus|vs|differ,"
        "rather than, instead of, but|and not, while|whereas, difference between, like me|him|her",
        "what which who why how show find near miss similar closest nearest compare contrast most "
        "difference between differ other another someone anyone opposite where go way hold example "
        "counterexample not next different more",
    ),
    (
        "because",
        "because, due to, depend on, anything|something to do with, matter|relevant|important,"
        "make a|any difference, play a|any part|role, ^ does the model use, ^ is it the",
        "why outcome result decision verdict number",
    ),
    ("follow-up", "^ no _ i mean, ^ i mean", ""),
    ("scores", "how accurate|good|reliable|well, accuracy", "what rule work perform overall"),
    (
        "importance",
        "what|which _ matter, most|least important, importance, main|key|top driver|factor|feature",
        "what which most least show list overall column feature factor variable predicate each",
    ),
    ("negative", "negative example|case", "show explain another"),
    ("example", "example|instance", "show explain another other more next"),
    ("words", "words|text, no|without picture", f"{_EXPLAIN} back switch instead only plain put"),
    (
        "picture",
        "picture|image|photo|diagram|drawing|draw|sketch|illustrate|visualise|visualize, look like",
        f"{_EXPLAIN} display instead use make proof",
    ),
    (
        "alternative",
        "other|another|alternative|else|different",
        f"{_EXPLAIN} way proof anything something rule suggestion option offer",
    ),
    (
        "rules",
        "rule|theory|learn|learned|learnt|overview|summary|criteria|threshold, big picture,"
        "how do _ decide|tell|work, when, what does it take to",
        f"{_EXPLAIN} rule which all list use mention find whole"
        " if another someone somebody"
        " something else",
    ),
    (
        "why-not",
        "what is wrong with, what is missing|stopping|keeping|preventing,"
        "rejected|declined|refused|denied, turned down",
        _EXPLAIN,
    ),
    (
        "define",
        "mean|meaning|define|definition|describe, stand for, what|who is, what|who exactly is,"
        "tell me about, know about",
        "what how explain word term range mean",
    ),
    ("why", WHY, f"{_EXPLAIN} hold come behind apply fire use part something happen"),
    (
        "reason",
        "explain|more|elaborate|expand|deeper|detail|further|continue|unpack, go on, part $,"
        "I _ do not understand|get|follow",
        f"{_EXPLAIN} into step part point",
    ),
    ("show", "show|display|see|view", "what"),
    ("follow-up", "what|how about, ^ and, same _ for, ^ now", ""),
)
FORMS = [
    (label, Phrases(cue) if isinstance(cue, str) else cue, spare) for label, cue, spare in _FORMS
]
WORDS = "come proof justify " + " ".join(
    f"{cue} {spare}" for _, cue, spare in _FORMS if isinstance(cue, str)
)
SPELLINGS = re.findall(r"\w+", f"{WORDS} does back")
# The composers of these look for the parts of a line themselves, and so need all of it.
_WHOLE = ("counterfactual", "way-out", "near-miss", "because")
_PADDING = Phrases(
    "is it true|correct|right that, or not $, by the way, by any chance, on earth, at all,"
    "i do not get it, i do not understand why, tell me if, know|check|wonder|wondering if,"
    "does|is not he|she|it $"
)


def intents(line: Linked) -> Iterator[Intent]:
    """The forms that `line` may have, in the order in which they are to be tried."""
    padding = _PADDING(line) - WHY(line)
    line = without(line, padding) if len(padding) < len(line.tokens) - 2 else line
    for label, cue, spare in FORMS:
        if places := cue(line):
            numbered = {at for at in places if line.tokens[at].stem in ("rul", "reason")}
            yield Intent(
                label, line if label in _WHOLE else without(line, places - numbered), spare
            )
    yield Intent("verdict", line, "hold list all correct else how much many")
