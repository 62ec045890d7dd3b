"""What would be so, in words: "If Bobby were a fox, Bobby would hunt"."""

import re
from collections import Counter
from collections.abc import Callable
from itertools import chain, repeat
from typing import TYPE_CHECKING

from proofwalk.explain.facts.background import IS_A
from proofwalk.explain.facts.changes import Change, differing
from proofwalk.explain.language import english
from proofwalk.explain.language.scales import Scale
from proofwalk.explain.language.wording import Wording
from proofwalk.prolog.terms import Term, Var, arguments, predicate, substitute

if TYPE_CHECKING:
    from proofwalk.explain.explainer import Explainer

_SUPPOSED = {"is": "were", "are": "were", "was": "had been", "were": "had been", "has": "had"}
_RESULTING = {"is": "be", "are": "be", "was": "have been", "were": "have been"}
_RESULTING |= dict.fromkeys(("can", "may"), "be able to")
_MODALS = {"can": "could", "may": "could", "could": "could", "will": "would", "would": "would"}


def conditional(
    explainer: "Explainer", change: Change, goal: Term, holds: bool, is_new: Callable[[Term], bool]
) -> str:
    """The sentence which says that under `change`, `goal` would hold or would not."""
    wording = explainer.wording
    uses = Counter(thing for fact in change.add for thing in arguments(fact))
    nameless: dict[Term, Term] = {t: Var(str(t)) for t in uses if uses[t] == 1 and is_new(t)}
    subjects, rests = [], []
    for part in change.parts:
        fact = substitute((part.add or part.remove)[0], nameless)
        subject, rest = _reworded(wording, fact, bool(part.add), _supposed)
        if not part.add and (noun := wording.vocabulary.column(fact)):
            subject, rest = f"the {noun} of {wording.case(fact)}", "were unknown"
        elif part.add and part.remove:
            rest = (rest + _instead(wording, part.remove[0], fact)).replace(") (", ", ")
        elif part.add and predicate(fact)[0] in IS_A and (things := arguments(part.add[0])):
            rest += " as well" * bool(explainer.knowledge.parents(things[0]))
        subjects.append(subject)
        rests.append(rest)
    if len({*subjects}) == 1 and not subjects[0].startswith(("a ", "an ", "some")):
        condition = f"{subjects[0]} {english.listed(rests)}"
    else:
        condition = english.listed([*map(" ".join, zip(subjects, rests, strict=True))])
    for thing in filter(is_new, uses):
        condition = _introduced(condition, wording.mention(thing), str(thing).replace("_", " "))
    return f"If {condition}, {outcome(wording, goal, holds)}."


def _introduced(text: str, mention: str, words: str) -> str:
    """`text` with "a new car" for the first `mention`, and "the new car" for the others."""
    articles = chain(["a"], repeat("the"))
    return re.sub(rf"\b{re.escape(mention)}\b(?! \d)", lambda _: f"{next(articles)} {words}", text)


def outcome(wording: Wording, goal: Term, holds: bool) -> str:
    """The clause which says that `goal` would hold, or would not."""
    return " ".join(_reworded(wording, goal, holds, _resulting))


def _instead(wording: Wording, old: Term, new: Term) -> str:
    """What `new` replaces: the end of the old clause, if only the ends differ."""
    scale = wording.vocabulary.scales.get(
        wording.vocabulary.column(old) or predicate(old)[0].replace("_", " ")
    )
    match scale, arguments(old)[-1], arguments(new)[-1]:
        case Scale(less=less, more=more), int() | float() as before, int() | float() as after:
            return f" ({more if after > before else less} than the present {wording.name(before)})"
    was, now = (wording.statement(fact).split() for fact in (old, new))
    start = next((n for n, pair in enumerate(zip(was, now, strict=False)) if len({*pair}) > 1), 0)
    start -= start > 0 and was[start - 1] in ("a", "an", "the")
    value = wording.mention(arguments(old)[differing(old, new) or 0])
    if start > 1 and len(was) - start <= len(value.split()) + 2:
        return f" instead of {' '.join(was[start:])}"
    return f" (instead of {value})"


def _reworded(
    wording: Wording, goal: Term, holds: bool, form: Callable[[str, bool], str]
) -> tuple[str, str]:
    """The subject of the clause for `goal`, and the rest with its verb in another form."""
    verb, said = wording.vocabulary.phrase(goal)[0].verb, wording.statement(goal)
    subject, found, after = f"{said} ".partition(f" {verb} ")
    if not (verb and found):
        return "it", f"{form('is', holds)} true that {said}"
    return subject, f"{form(verb, holds)} {after}".rstrip()


def _supposed(verb: str, holds: bool) -> str:
    past = _SUPPOSED.get(verb) or _MODALS.get(verb)
    if holds:
        return past or f"were to {english.base(verb)}"
    if past and verb != "has":
        first, _, rest = past.partition(" ")
        return f"{first} not {rest}".rstrip()
    return f"did not {english.base(verb)}"


def _resulting(verb: str, holds: bool) -> str:
    bare = _RESULTING.get(verb) or ("" if verb in _MODALS else english.base(verb))
    return f"would{' not' * (not holds)} {bare}".rstrip()
