"""The way out of this folder: from a line to a typed query."""

import re

from proofwalk.explain.contrast.because import Cause
from proofwalk.explain.dialogue import queries
from proofwalk.explain.dialogue.acts import Act
from proofwalk.explain.dialogue.context import Context
from proofwalk.explain.dialogue.hearing.request import Request
from proofwalk.explain.dialogue.hearing.understanding import Understander
from proofwalk.explain.dialogue.queries import Choice, Parse, Query
from proofwalk.explain.explainer import Explainer
from proofwalk.explain.facts.changes import Change

_DECIDES = re.compile(
    r"\W*((yes|no|ok|okay|please)\W+)*(?:(?P<keep>keep|apply|accept|save|do|confirm)|"
    r"discard|drop|reject|forget|scrap|undo|cancel|revert|never ?mind|"
    r"(do not|don.?t) (keep|apply))"
    r"( (it|that|this|(the|that|this|my) (correction|change)))?(\W+(please|thanks))?\W*",
    re.IGNORECASE,
)
_ON_TOP = re.compile(r"\b(also|too|as well|in addition|on top)\b", re.IGNORECASE)
_STOPS_SUPPOSING = re.compile(
    r"\b(stop|forget|drop|undo|cancel|end)\b.*\b(suppos|assum|pretend|what.if|that\W*$)"
    r"|^\W*((go )?back to|in) (the )?(real|actual)\w*( \w+)?\W*$",
    re.IGNORECASE,
)
_FACTORS = r"(columns?|features?|predicates?|variables?|factors?|attributes?|inputs?|things?)"
_WHAT_MATTERS = re.compile(
    rf"\W*((so|and|but|ok|please|show( me)?|tell me|give me|list)\W+)*(what|which)?('s)?\W*"
    rf"({_FACTORS} )?((is|are) )?(the )?"
    rf"(matters?( the)?( most| least)?|(most|least) (important|influential)( {_FACTORS})?"
    rf"|(?<=are )important"
    rf"|({_FACTORS} )?importances?( of (each|the) {_FACTORS})?|(main|key|top) (drivers|{_FACTORS})"
    r"|drives the (model|predictions|verdicts))"
    r"( overall| in general| (to|in|for) (the|this) model)?\W*",
    re.IGNORECASE,
)


def parse(explainer: Explainer, line: str, context: Context) -> Parse:
    if context.pending and (decision := _DECIDES.fullmatch(line)):
        return Parse(queries.Keep() if decision["keep"] else queries.Discard())
    if context.supposed and _STOPS_SUPPOSING.search(line):
        return Parse(queries.Whether())
    if _WHAT_MATTERS.fullmatch(line):
        return Parse(queries.Importance())
    request = explainer.once(Understander).understand(line, context)
    query = typed(request, on_top=bool(_ON_TOP.search(line)))
    return Parse(query, request.taken, request.chosen, "(" not in line and not request.chosen)


def typed(request: Request, on_top: bool = False) -> Query:
    """The query that `request` amounts to."""
    goal, thing, name = request.goal, request.thing, request.predicate
    match request:
        case Request(Act.WHETHER, denied=True) if goal is not None:
            return queries.WhichFail(goal)
        case Request(Act.WHY, afresh=True):
            return queries.Example(positive=not request.denied)
        case Request(Act.WHY, None, int(reason)):
            return queries.DrillDown(reason=reason)
        case Request(Act.GLOBAL, scores=True):
            return queries.Scores()
        case Request(Act.GLOBAL, rule=int(number)):
            return queries.OneRule(number)
        case Request(Act.PICTURE) if thing is not None or name:
            return queries.Picture(queries.Define(goal, thing, name), request.in_words)
        case Request(Act.PICTURE) if goal is not None or request.reason is not None:
            return queries.Picture(queries.DrillDown(goal, request.reason), request.in_words)
        case Request(Act.PICTURE, rule=int(number)):
            return queries.Picture(queries.OneRule(number), request.in_words)
    guess = request.guess and Choice(request.guess[0], typed(request.guess[1]))
    return {
        Act.WHETHER: queries.Whether(goal),
        Act.WHY: queries.Why(goal),
        Act.WHY_NOT: queries.WhyNot(goal),
        Act.ALTERNATIVE: queries.Alternative(goal),
        Act.DRILL_DOWN: queries.DrillDown(goal, request.reason),
        Act.BECAUSE: queries.Because(goal, Cause(request.cause, name, thing)),
        Act.WHAT_IF: queries.WhatIf(goal, Change(request.add, request.remove), on_top),
        Act.COUNTERFACTUAL: queries.Counterfactual(goal, request.method, name),
        Act.NEAR_MISS: queries.NearMiss(goal, thing),
        Act.GLOBAL: queries.Rules(thing, name),
        Act.REVIEW: queries.Review(),
        Act.DEFINE: queries.Define(goal, thing, name),
        Act.PICTURE: queries.Picture(in_words=request.in_words),
        Act.CONSTRAIN: queries.ListConstraints(request.doubt)
        if request.listed
        else queries.Constrain(request.limits, request.lifted),
        Act.CORRECT: queries.ListCorrections()
        if request.listed
        else queries.Correct(request.corrections, request.undone),
        Act.ACCEPT: queries.Keep() if request.decides else queries.Accept(),
        Act.REJECT: queries.Discard() if request.decides else queries.Reject(),
        Act.BACK: queries.Restart() if request.afresh else queries.Back(),
        Act.HELP: queries.Help(),
        Act.END: queries.End(),
        Act.UNCLEAR: queries.Unclear(request.doubt, request.candidates, guess),
    }[request.act]
