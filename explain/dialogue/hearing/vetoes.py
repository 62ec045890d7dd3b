"""The general English in which a reader rules a change out, or takes that back."""

import re
from dataclasses import replace

from proofwalk.explain.counterfactual.limits import Kind, Limit
from proofwalk.explain.dialogue.hearing.smallwords import any_of
from proofwalk.prolog.dates import day_number, typed_date

_MORE = (
    "more|higher|greater|bigger|larger|longer|older|heavier|taller|faster|above|over|beyond|past|"
    r"exceed\w*|up|increas\w+|rais\w+|rise|grow"
)
_LESS = (
    "less|lower|fewer|smaller|shorter|younger|lighter|slower|below|under|down|"
    r"decreas\w+|reduc\w+|fall|shrink|cut|drop"
)
_CONSTRAINTS = r"(constraint|restriction|limit|limitation|cap|veto|objection)s?"
_BOUND = (
    r"at most|up to|max|maximum|cap|capped|ceiling|limit|limited|tops|"
    r"the (most|best|highest)|as (high|much|far) as|or (less|lower|below|under)"
)
_FLOOR = r"at least|min|minimum|floor|the (least|lowest)|as low as|down to|or (more|higher|above)"

MORE, LESS, CEILING, FLOOR = any_of(_MORE), any_of(_LESS), any_of(_BOUND), any_of(_FLOOR)
NUMBER = any_of(r"-?\d+(\.\d+)?")
NOT = any_of("not|no|never|nor|neither|nobody|nothing|without|hardly|wont")
REFUSES = any_of(
    r"(can|could|will|would|shall|must|may) (\w+ly |just )?(not|never)",
    r"wont|no way|no chance|no can do",
    r"(nobody|no one) (can|may|gets)",
    r"(not|never) (\w+ ){0,2}(possible|option|feasible|realistic|doable|achievable|negotiable|"
    r"acceptable|attainable|able|willing|going to|gonna|want|wish|happen|happening|work|manage|"
    r"afford|prepared|allowed|like)",
    r"out of (\w+ )?(reach|question|bounds|league|range)|off (the table|limits)|beyond (me|my \w+)",
    r"impossible|unrealistic|unreachable|unattainable|infeasible|unfeasible|unacceptable|unable",
    r"unwilling|refuses?|too (much|high|low|hard|far|difficult|big|steep|many|little)|rather not",
    r"rule (\w+ ){0,3}out|ruled out|a stretch|not for me|no good",
)
MODAL = any_of(r"can|could|must|only|should|cap|limit|limited|max|maximum|tops|to|i|my")
FREEZES = any_of(
    r"leave .*(alone|as (it|they) (is|are)|unchanged|be)|hands off|non negotiable|set in stone",
    r"(not|never|without|no) (\w+ ){0,4}(chang|touch|alter|switch|quit|leav|mov|giv)\w*",
    r"fixed|unchanged|unchangeable|keep|keeping|keeps|stays?|staying|remains?|freeze|stuck",
)
DISMISSES = any_of(
    r"^((no|but|and|just|please|sorry|definitely) )*(not|no)|not (the|my|that|this)",
    r"without|forget|skip|exclude|except|anything but|other than|besides",
)
UNREACHED = any_of(
    r"too \w+|reach|afford|manage|that (much|high|low|many|far)|so much|stretch", r"that$|like that"
)
POINTS = any_of(r"that|this|it|those|these")
IDLE = any_of(r"i|we|he|she|am|is|sorry|no|nope|way|far|really|just|but|afraid|for|me|to|do|work")
IDIOMS = re.compile(r"(?<=not )work$|(?<=not )work(?= for)|make(?= it)")
SHRUGS = any_of(
    r"understand|follow|see|believe|true|right|correct|wrong|sure|agree|mean|clear|get it"
)
PERMITS = any_of(r"can|could|may|fine|ok|okay|possible|willing|doable|after all|allow|free to")
LIFTS = any_of(
    r"withdraw|retract|undo|unfix|take (\w+ ){0,3}back|scratch that|never mind|nevermind",
    r"changed my mind|(forget|ignore|disregard) (about )?(what|everything|all) (that )?i \w+",
    r"(drop|remove|lift|forget|cancel|clear|reset|delete|ignore|relax) (\w+ ){0,3}" + _CONSTRAINTS,
)
LISTS = any_of(
    r"(what|which|list|show|my|any) (\w+ ){0,3}(constraints|restrictions|limits)",
    rf"^{_CONSTRAINTS}$",
    r"what (\w+ ){1,3}(ruled?|ruling) out|topoi|rules of thumb",
    r"what (can not|can not be|may not) changed?$|^what is fixed$",
)
ALL = any_of(r"all|every|everything|constraints|restrictions|limits")
EVERYONE = any_of(r"nobody|no one|anyone|anybody|people|everyone")
ASKS = any_of(
    r"^((and|but|so) )?(why|how|who|which|when|where|what|is|are|does|did|has|if|suppose)"
)
ASKS_AROUND = any_of(r"without|if \w+ (can|will) not|(keep|keeps|keeping) (my|his|her|the)")
OF_THE_MODEL = any_of(
    r"rules?(?! (\w+ ){0,3}out)|model|use|depend|rely|matter|because|explain|show"
)
AN_OFFER = any_of(r"offer|option|suggestion|proposal")
_OF_DATES = {
    "on or after": "at least",
    "on or before": "at most",
    "later": "more",
    "earlier": "less",
}
_OF_DATES |= {"after": "more than", "before": "less than"}


def bounded(words: str, limit: Limit, now: float | None, offered: float | None) -> Limit | None:
    """`limit` narrowed to what `words` say of a number, if they give it a bound or a direction."""
    if limit.is_date:
        words = re.sub(rf"\b({'|'.join(_OF_DATES)})\b", lambda found: _OF_DATES[found[0]], words)
    denied = bool(NOT.search(words) or REFUSES.search(words))
    if not (numbers := [*NUMBER.finditer(words)]):
        more, less = MORE.search(words), LESS.search(words)
        if bool(more) == bool(less) or (denied and UNREACHED.search(words)):
            return None
        kind: Kind = "up" if bool(more) != denied else "down"
        return replace(limit, kind=kind)
    values = [float(n[0]) if "." in n[0] else int(n[0]) for n in numbers]
    if limit.is_date:
        values = [day_number(day) if (day := typed_date(n)) else n for n in values]
    if len(values) == 2 and re.search(r"between|from|\d to -?\d", words):
        return replace(limit, kind="range", low=values[0], high=values[1])
    for found, value in zip(numbers, values, strict=True):
        before, after = words[: found.start()], words[found.end() :]
        near = " ".join(before.split()[-3:]) if "than" not in before else before
        way = [*re.finditer(f"{MORE.pattern}|{LESS.pattern}", near)]
        step = re.search(r"\b(by|another|extra)( \w+){0,2} $", before)
        step = step or re.match(rf"( (?!or|and)\w+)? ({_MORE}|{_LESS}|extra)\b", after)
        if step and now is not None:
            falls = LESS.search(after) or LESS.search(re.split(r"\bby\b", before)[0])
            falls = falls if "less than" not in before else None
            upper, strict = not falls, denied and not way
            value = now + value if upper else now - value
        elif CEILING.search(before) and not FLOOR.search(near):
            upper, strict = True, denied and "up to" in near
        elif FLOOR.search(near):
            upper, strict = denied, denied
        elif way:
            upper, strict = bool(MORE.match(way[-1][0])) == denied, not denied
        elif CEILING.search(after) or FLOOR.search(words):
            upper, strict = bool(CEILING.search(after)) != denied, denied
        elif denied or "only" in before:
            upper, strict = value >= (now if now is not None else offered or value), denied
        else:
            return None
        limit = limit.short_of(value, upper, now) if strict else limit.to(value, upper)
    return limit
