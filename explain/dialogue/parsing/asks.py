"""What a line asks of a group: by the learned heads, and by plain words that need no encoder."""

from proofwalk.explain.dialogue.context import Context
from proofwalk.explain.dialogue.parsing import intents, words
from proofwalk.explain.dialogue.parsing.mentions import MASKS, Linked
from proofwalk.explain.dialogue.parsing.phrases import Phrases
from proofwalk.explain.dialogue.queries import Ask

SURE = 0.5  # the probability from which a reading is answered
UNLISTED = 0.15  # what is kept for the readings that the heads do not list
CUES = {
    "why": Phrases("why|explain|explanation|reason|rationale, how do _ decide|determine"),
    "counterfactual": Phrases("counterfactual|flip, what would have|need to change"),
    "mistakes": Phrases("mistake|wrong|error|misclassify|incorrect|incorrectly|inaccurate"),
    "scores": Phrases(
        "accurate|accuracy|precision|recall|specificity|f1|auc, how well|correctly|accurately,"
        "how do _ do|perform"
    ),
    "importance": Phrases("important|importance|matter"),
    "labels": Phrases("label, data say|record, ground truth"),
    "verdict": Phrases("predict|prediction|verdict|probability|likely|likelihood|chance"),
    "statistic": Phrases(
        "mean|average|median|minimum|maximum|statistic, range|sum|distribution of"
    ),
    "count": Phrases("how many, count, what share|fraction|percentage|proportion, the number of"),
    "show": Phrases("show|list|display, ^ who|which"),
    "compare": Phrases("compare|versus|vs|biased|bias|fair|unfair"),
    "suppose": Phrases("suppose|supposing|if"),
    "new": Phrases("a new"),
    "follow-up": Phrases("^ and, ^ what|how about, ^ same|now|only"),
}
_ASKS = frozenset(map(str, Ask))
# Their words are as often part of another question: "the mistakes in its predictions".
_WEAK = ("show", "count", "verdict", "statistic", "why")
_OWN_CLAUSE = Phrases("what do|would|will|is _ predict|prediction, what prediction, prediction and")
_SEEING = Phrases("show|display|see")


def is_plain(line: Linked) -> bool:
    return all(words.is_common(line.tokens[at].word) for at in line.unlinked)


def asked(line: Linked, context: Context) -> tuple[frozenset[str], float]:
    """Some of the heads' labels, and how sure they are. Where plain words agree, they are sure."""
    cued, is_picking = _cued(line), bool(line.of("value", "comparison", "column", "number"))
    if "follow-up" in cued and is_picking and not line.of("case"):
        is_carried = context.last or context.case or "suppose" in cued
        return cued, float(bool(is_carried))
    guesses = intents.readings(line.masked(MASKS))
    parts = [one for one in guesses if one.labels <= {*intents.PARTS, "follow-up"}]
    is_other = bool(guesses) and guesses[0] not in parts
    if not parts or (is_other and not is_picking and guesses[0].probability > SURE):
        is_cued = cued & _ASKS or (cued & {"suppose", "compare", "new"} and not guesses)
        return cued, float(bool(is_cued and is_plain(line) and (is_picking or not guesses)))
    best, labels = parts[0].probability, parts[0].labels
    for other in parts[1:2]:  # A reply with one thing more also answers the next likeliest reading.
        if len((other.labels - labels) & _ASKS) == 1 and other.probability > best / 2:
            labels |= other.labels & _ASKS
    probability = sum(one.probability for one in parts if one.labels & _ASKS <= labels)
    plain = cued & _ASKS
    if plain - {*_WEAK} or (plain and probability < SURE):
        labels = (
            labels if best > 0.3 else parts[0].labels - (_ASKS if plain != {"verdict"} else set())
        ) | plain
    if plain and plain <= labels and (is_picking or not is_other):
        probability = 1
    if best > 0.25 and (is_picking or line.of("case")) and not is_other:  # No act alone has these.
        probability /= min(1, sum(one.probability for one in parts) + UNLISTED)
    if _OWN_CLAUSE(line):
        labels |= {"verdict"}
    if len(cases := line.of("case")) and len({one.value for one in cases}) == 1:
        if _SEEING(line) & {cases[0].start - gap for gap in (1, 2, 3)} and not line.of("column"):
            is_direct = all(
                line.tokens[at].word in ("me", "data", "the")
                for at in range(max(_SEEING(line) & {*range(cases[0].start)}) + 1, cases[0].start)
            )
            labels |= {"show"} if is_direct else set()
        labels = labels - {"scores"} | {"mistakes"} if "scores" in labels else labels
    return labels - {"follow-up"} if labels & _ASKS else labels, probability


def _cued(line: Linked) -> frozenset[str]:
    cued = {label for label, cue in CUES.items() if cue(line)}
    cued -= {"statistic"} if "i mean" in line.words() else set()
    for weak in _WEAK[:3]:
        if len(cued & _ASKS) > 1:
            cued -= {weak}
    return frozenset(cued - {"follow-up"} if cued & _ASKS else cued)
