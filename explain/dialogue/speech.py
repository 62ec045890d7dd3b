"""What a handler has to say, and the next moves that it can offer."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from proofwalk.explain.dialogue.moves import Act, Request
from proofwalk.explain.explainer import Explainer
from proofwalk.explain.facts.goals import negation
from proofwalk.explain.language import english
from proofwalk.media.drawing import Drawing
from proofwalk.prolog.terms import Predicate, Term

Offer = tuple[str, Request]
SHOWN = 3

BACK = "Go back", Request(Act.BACK)
CHANGE = "What would change that?", Request(Act.COUNTERFACTUAL)
DISCARD = "Discard it", Request(Act.REJECT, decides=True)
HELP = "Help", Request(Act.HELP)
KEEP = "Keep it", Request(Act.ACCEPT, decides=True)
OTHER = "Any other reason?", Request(Act.ALTERNATIVE)
REVIEW = "What should I check?", Request(Act.REVIEW)
RULES = "What are the rules?", Request(Act.GLOBAL)
SHOW = "Show me", Request(Act.PICTURE)
WHY_NOT = "Why not?", Request(Act.WHY_NOT)
WORDS = "Say it in words", Request(Act.PICTURE, in_words=True)


@dataclass(frozen=True)
class Speech:
    """`act` is given where the state shows the request to be another act than it seemed.

    A `drawing` stands in for that of the focus, until something else is said.
    """

    text: str
    offers: Sequence[Offer] = ()
    act: Act | None = None
    drawing: Drawing | None = None


def whether(explainer: Explainer, goal: Term) -> Offer:
    return f"{english.capital(explainer.wording.question(goal))}?", Request(Act.WHETHER, goal)


def why(explainer: Explainer, goal: Term) -> Offer:
    return f"Why {explainer.wording.question(goal)}?", Request(Act.WHY, goal)


def why_not(explainer: Explainer, goal: Term) -> Offer:
    return why(explainer, negation(goal))[0], Request(Act.WHY_NOT, goal)


def what_is(explainer: Explainer, thing: Term) -> Offer:
    return f"Tell me about {explainer.wording.mention(thing)}", Request(Act.DEFINE, thing=thing)


def rule(number: int) -> Offer:
    return f"Tell me about rule {number}", Request(Act.GLOBAL, rule=number)


def openers(explainer: Explainer) -> list[Offer]:
    """Where a reader can always start."""
    right = (one for one in explainer.examples if one.positive and one.verdict)
    example = next(right, None)
    return [RULES, *([why(explainer, explainer.knowledge.parse(example.goal))] if example else [])]


def title(name: Predicate) -> str:
    return f"“{english.spaced(name[0])}”"


def more(number: int) -> list[str]:
    return [f"{number:,} more"] if number > 0 else []


def bullets(lines: Iterable[str], total: int = 0) -> list[str]:
    shown = [f"- {line}" for line in lines]
    return shown + [f"- … and {rest}." for rest in more(total - len(shown))]
