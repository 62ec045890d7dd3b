"""A model's rules and examples, each with what the training run found."""

from proofwalk.explain.language.wording import Wording
from proofwalk.explain.proofs.answers import Example, Rule
from proofwalk.ilp.model.model import TEST, TRAIN, Model
from proofwalk.prolog.terms import Predicate, head_and_body, predicate


def worded_rules(model: Model, wording: Wording) -> list[Rule]:
    """The learned rules, in words and with their training counts."""
    rules, proofs = [], _base_case_proofs(model)
    is_fuzzy = model.record.fuzzy_widths is not None
    for number, clause in enumerate(model.clauses, 1):
        head, body = head_and_body(clause)
        pos, neg = (model.outcomes[name].covered_by(number) for name in TRAIN)
        written, worded = model.record.rules[number - 1], wording.worded_rule(head, body)
        weight = (pos + 1) / (pos + neg + 2) if is_fuzzy else None
        length, uses = 1 + len(body), proofs.get(number)
        rules.append(Rule(number, written, worded.text, pos, neg, length, weight, worded, uses))
    return rules


def labelled_examples(model: Model) -> list[Example]:
    """The training and test examples, each with its verdict."""
    return [
        Example(goal, name.endswith("pos"), name in TEST, outcomes.verdict(index), rules)
        for name, outcomes in model.outcomes.items()
        for index, goal in enumerate(model.store.example_texts(name))
        for rules in [outcomes.yes.get(index, ())]
    ]


def _base_case_proofs(model: Model) -> dict[int, int]:
    """By the number of each base case, how many positive examples have it in their proof."""
    parts = [*map(head_and_body, model.clauses)]
    calls = [{*map(predicate, body)} & {*model.task.targets} for _, body in parts]
    called = set[Predicate]().union(*calls)
    bases = [
        n + 1 for n, (head, _) in enumerate(parts) if predicate(head) in called and not calls[n]
    ]
    if not bases or not (proved := list(model.outcomes["pos"].yes)):
        return {}
    return dict(model.worker.uses.counts(model.task.targets, bases, proved))
