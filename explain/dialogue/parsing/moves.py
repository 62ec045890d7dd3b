"""The moves that ask nothing of the model as it is: suppose, limit, correct, agree and go back."""

from proofwalk.explain.dialogue import queries
from proofwalk.explain.dialogue.context import Context
from proofwalk.explain.dialogue.parsing import constraints, corrections, suppositions
from proofwalk.explain.dialogue.parsing.mentions import Linked
from proofwalk.explain.dialogue.parsing.phrases import NOT, UNDO, Phrases, unread
from proofwalk.explain.dialogue.queries import Query
from proofwalk.explain.explainer import Explainer

KEEPS = Phrases("keep|apply|accept|save|confirm, ^ do it, go ahead")
DISCARDS = Phrases("discard|reject|scrap")
PREVIEW = Phrases("correction|change|yes|no")
STOPS = Phrases("suppose|supposition|assume|assumption|pretend, what if, that $")
ACTUAL = Phrases("back to _ real|actual|reality _ $, ^ in reality $")

# Each move by the heads' label: its query, its cues, and other words that may stand beside them.
PLAIN: dict[str, tuple[Query, Phrases, Phrases]] = {
    label: (query, Phrases(cues), Phrases(others))
    for label, query, cues, others in (
        (
            "end",
            queries.End(),
            "bye|goodbye|quit|exit|stop|end|finish, I am done, that _ is all|enough, nothing else,"
            "no more|further questions",
            "cheers|good|chat|conversation|today|help|no",
        ),
        (
            "review",
            queries.Review(),
            "what _ should|can|to _ check|review, ^ review, suspicious|doubtful|mislabelled,"
            "labels _ wrong, wrong|noisy labels",
            "what|which|any|anything|show|list|example|case|row|label|rule|look|model|data",
        ),
        (
            "help",
            queries.Help(),
            "help|commands|instructions, what _ can|should I|you ask|say|type, what can you do,"
            "how do|can I use|start, ^ hi|hello|hey $, I do not understand",
            "what|show|list",
        ),
        (
            "restart",
            queries.Restart(),
            "start|begin over|again|afresh, restart|reset, the start|beginning",
            "go|back|chat|conversation|everything|from",
        ),
        ("back", queries.Back(), "back|up|previous|return|undo", "go|take|step|level|move"),
        (
            "reject",
            queries.Reject(),
            "no|nope|wrong|incorrect|disagree|reject|discard|nonsense|false|doubt, never mind,"
            "not _ right|true|correct|convinced|agree|believe|fair|sense, not think so",
            "sound|seem|look|answer",
        ),
        (
            "accept",
            queries.Accept(),
            "yes|yeah|yep|sure|ok|okay|fine|good|great|correct|right|agree|accept|keep|thanks|thank,"
            "make sense, got it, ^ I see|understand, ok|oh|ah|now|yes|thanks I see|understand,"
            "understood, fair enough",
            "sound|seem|look|answer",
        ),
    )
}
BARE: dict[str, Query] = {
    **{label: query for label, (query, *_) in PLAIN.items()},
    "list-constraints": queries.ListConstraints(),
    "list-corrections": queries.ListCorrections(),
}


def read(explainer: Explainer, line: Linked, context: Context) -> Query | None:
    """The move, if `line` is one in its plain form."""
    return (
        _decision(line, context)
        or corrections.compose(explainer, line, context, is_meant=False)
        or constraints.compose(explainer, line, context, is_meant=False)
        or _plain(line)
        or suppositions.compose(explainer, line, context, is_meant=False)
    )


def guessed(explainer: Explainer, line: Linked, context: Context, label: str) -> Query | None:
    """The move that the heads take `line` for. No guess keeps, discards or replaces a preview."""
    if label == "suppose":
        return suppositions.compose(explainer, line, context, is_meant=True)
    if label == "constrain":
        return constraints.compose(explainer, line, context, is_meant=True)
    if label == "correct" and not context.pending:
        return corrections.compose(explainer, line, context, is_meant=True)
    is_stand = context.pending and label in ("accept", "reject")
    return None if is_stand or line.of("case", "thing", "value", "number") else BARE.get(label)


def _decision(line: Linked, context: Context) -> Query | None:
    """What becomes of the preview, or of what is supposed."""
    denies = any(line.tokens[at].word == "not" for at in NOT(line))
    is_bare = not unread(line, KEEPS, DISCARDS, UNDO, PREVIEW, NOT) and "?" not in line.text
    drops = DISCARDS(line) or UNDO(line)
    if context.pending and is_bare and bool(KEEPS(line)) != bool(drops) and not (denies and drops):
        return queries.Discard() if denies or drops else queries.Keep()
    if context.supposed and (ACTUAL(line) or (UNDO(line) and STOPS(line))):
        return queries.Whether()
    return None


def _plain(line: Linked) -> Query | None:
    if line.words() == "help":  # even where a predicate is called so
        return queries.Help()
    for query, cues, others in PLAIN.values():
        asks = isinstance(query, queries.Accept | queries.Reject) and "?" in line.text
        if cues(line) and not asks and not unread(line, cues, others):
            return query
    return None
