"""Which goals a reply gives as reasons, for its measures."""

from proofwalk.explain.contrast.rivals import passed_over
from proofwalk.explain.dialogue.moves import EXPLAINING, Act, Reply
from proofwalk.explain.dialogue.state import State
from proofwalk.prolog.terms import Term, head_and_body


def cited(state: State, reply: Reply) -> tuple[Term, ...]:
    """Of `reply`, which has just been given: a step's reasons, rules' conditions or changes."""
    explainer, focus = state.explainer, state.focus
    if focus.topic and reply.act in (Act.GLOBAL, Act.ALTERNATIVE):
        rules = zip(explainer.rules, explainer.model.clauses, strict=True)
        told = (clause for rule, clause in rules if rule.text in reply.text)
        return tuple(goal for clause in told for goal in head_and_body(clause)[1])
    if (made := state.made.get(focus.claim)) and f"Offer {len(made)}: " in reply.text:
        return (*made[-1].add, *made[-1].remove)
    if reply.act in EXPLAINING and not focus.topic:
        denied, sentence = passed_over(explainer, focus.steps[-1]) if focus.steps else ([], "")
        together = denied if sentence in reply.text else []
        spoken = [one for one in focus.reasons if one in together or one.text[1:-1] in reply.text]
        return tuple(goal for step in spoken or focus.reasons for goal in step.cited)
    return ()
