"""The choices that replies offer: each a sentence, with the query that it stands for."""

from dataclasses import replace

from proofwalk.explain.counterfactual.limits import Limit
from proofwalk.explain.dialogue import queries
from proofwalk.explain.dialogue.queries import Choice
from proofwalk.explain.explainer import Explainer
from proofwalk.explain.facts.goals import negation
from proofwalk.explain.language import english
from proofwalk.ilp.task.correction import Correction
from proofwalk.prolog.terms import Term

SHOWN = 3  # how many rules, reasons or cases a reply offers to go into

ACTUAL_FACTS = Choice("Back to the actual facts", queries.Whether())
BACK = Choice("Go back", queries.Back())
CHANGE = Choice("What would change that?", queries.Counterfactual())
CONSTRAINTS = Choice("List my constraints", queries.ListConstraints())
CORRECTIONS = Choice("List the corrections", queries.ListCorrections())
DISCARD = Choice("Discard it", queries.Discard())
HELP = Choice("Help", queries.Help())
KEEP = Choice("Keep it", queries.Keep())
NEAR_MISS = Choice("Show me a near miss", queries.NearMiss())
OTHER_OFFER = Choice("Anything else?", queries.Alternative())
OTHER_REASON = Choice("Any other reason?", queries.Alternative())
OTHER_RULES = Choice("Any other rules?", queries.Alternative())
REVIEW = Choice("What should I check?", queries.Review())
RULES = Choice("What are the rules?", queries.Rules())
SHOW = Choice("Show me", queries.Picture())
WHY_NOT = Choice("Why not?", queries.WhyNot())
WORDS = Choice("Say it in words", queries.Picture(in_words=True))


def whether(explainer: Explainer, goal: Term) -> Choice:
    return Choice(f"{english.capital(explainer.wording.question(goal))}?", queries.Whether(goal))


def why(explainer: Explainer, goal: Term) -> Choice:
    return Choice(f"Why {explainer.wording.question(goal)}?", queries.Why(goal))


def why_not(explainer: Explainer, goal: Term) -> Choice:
    return Choice(why(explainer, negation(goal)).text, queries.WhyNot(goal))


def why_not_rule(number: int) -> str:
    return f"Why does rule {number} not apply?"


def about_class(name: str, goal: Term) -> list[Choice]:
    """The questions about a class that the case does not have, which `goal` would give it."""
    return [
        Choice(f"Why not {name}?", queries.WhyNot(goal)),
        Choice(f"What would make it {name}?", queries.Counterfactual(goal)),
    ]


def figures(query: queries.Because) -> Choice:
    return Choice("How strong is that link?", replace(query, with_figures=True))


def reason(index: int) -> Choice:
    return Choice(f"Tell me more about reason {index + 1}", queries.DrillDown(reason=index))


def what_is(explainer: Explainer, thing: Term) -> Choice:
    return Choice(f"Tell me about {explainer.wording.mention(thing)}", queries.Define(thing=thing))


def rule(number: int) -> Choice:
    return Choice(f"Tell me about rule {number}", queries.OneRule(number))


def refuse(limit: Limit, part: int | None = None) -> Choice:
    """Turn down the whole offer, or the `part` of it with that number."""
    text = f"Not the {english.ordinal(part)} change" if part else "That is out of reach"
    return Choice(text, queries.Constrain(limits=(limit,)))


def withdraw(number: int, limit: Limit) -> Choice:
    return Choice(f"Withdraw constraint {number}", queries.Constrain(lifted=(limit,)))


def undo(number: int, correction: Correction) -> Choice:
    return Choice(f"Undo correction {number}", queries.Correct(undone=(correction,)))


def openers(explainer: Explainer) -> list[Choice]:
    """Where a reader can always start: the rules, and a positive example that they get right."""
    example = next((one for one in explainer.examples if one.positive and one.verdict), None)
    return [RULES, *([why(explainer, explainer.knowledge.parse(example.goal))] if example else [])]
