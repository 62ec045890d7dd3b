"""Replies about the model as a whole: its rules, and what its things and predicates are."""

from dataclasses import replace

from proofwalk.explain.contrast.term_plots import plot
from proofwalk.explain.contrast.usage import users
from proofwalk.explain.dialogue import speech
from proofwalk.explain.dialogue.moves import Act, Request
from proofwalk.explain.dialogue.speech import RULES, SHOW, SHOWN, Speech, bullets, more
from proofwalk.explain.dialogue.state import State
from proofwalk.explain.evaluation.review import review
from proofwalk.explain.explainer import Explainer
from proofwalk.explain.facts.background import IS_A
from proofwalk.explain.facts.goals import anything
from proofwalk.explain.language import grades
from proofwalk.explain.language.english import count, listed
from proofwalk.explain.proofs.answers import Rule
from proofwalk.prolog.terms import (
    Predicate,
    Term,
    Var,
    arguments,
    head_and_body,
    predicate,
    subterms,
)

MOST_FACTS = 6
OTHER_RULES = "Any other rules?", Request(Act.ALTERNATIVE)


def rules(state: State, request: Request) -> Speech:
    explainer, number = state.explainer, request.rule
    total = len(explainer.rules)
    if number is not None and not 0 < number <= total:
        text = f"There is no rule {number}: the model has {count(total, 'rule')}."
        return Speech(text, [RULES], Act.UNCLEAR)
    state.move(replace(state.focus, topic=Request(Act.GLOBAL, rule=number)))
    if request.scores:
        return _scores(explainer)
    if not total:
        return Speech("The model has no learned rule.", [speech.HELP])
    if number:
        state.rules_told.add(number)
        return _rule(explainer, explainer.rules[number - 1])
    state.rules_told.clear()
    lead, wanted = f"The model has {count(total, 'rule')}", explainer.rules
    pairs = zip(explainer.rules, map(head_and_body, explainer.model.clauses), strict=True)
    if (thing := request.thing) in explainer.labels:
        label = explainer.classes.label
        wanted = [
            rule
            for rule, (head, _) in pairs
            if label(head) == thing or isinstance(label(head), Var)
        ]
        lead += f", with {len(wanted) or 'none'} for {explainer.wording.name(thing)}"
    elif thing is not None:
        wanted = [rule for rule, parts in pairs if thing in subterms(parts)]
        lead += f", with “{explainer.wording.name(thing)}” named in {len(wanted) or 'none'}"
    elif (name := request.predicate) and name not in explainer.model.task.targets:
        wanted = [rule for rule, (_, body) in pairs if name in map(predicate, subterms(body))]
        lead += f", with {speech.title(name)} in {len(wanted) or 'none'}"
        if not wanted and (through := users(explainer, anything(*name))):
            lead += f". It is used indirectly, through {through}"
    widest = f" These {SHOWN} cover the most:" if wanted[SHOWN:] else ""
    return _list_rules(state, f"{lead}.{widest}", wanted)


def other_rules(state: State) -> Speech:
    left = len(state.explainer.rules) - len(state.rules_told)
    if not left:
        return Speech("There is no other rule.", speech.openers(state.explainer))
    widest = f" Of those, these {SHOWN} cover the most:" if left > SHOWN else ""
    return _list_rules(
        state, f"There {'is' if left == 1 else 'are'} {left:,} more.{widest}", state.explainer.rules
    )


def doubts(state: State, _: Request) -> Speech:
    explainer, found = state.explainer, review(state.explainer.actual)
    offers = [speech.rule(one.number) for one in found.rules[:2]]
    for one in reversed(found.labels[:SHOWN]):
        goal = explainer.knowledge.parse(one.goal)
        offers.insert(0, (speech.why_not if one.positive else speech.why)(explainer, goal))
    matrix, counts = explainer.confusions.get("train"), explainer.train
    wrong = matrix.total - matrix.right if matrix else counts.fp + counts.fn
    note = f"\nThe rules get {count(wrong, 'training example')} wrong." if wrong else ""
    return Speech(f"{found!r}{note}", offers or speech.openers(explainer))


def define(state: State, request: Request) -> Speech:
    if defined := _term(state, request):
        return defined
    thing, name = request.thing, request.predicate
    if thing in state.explainer.labels and str(thing) not in state.explainer.lexicon.definitions:
        return replace(rules(state, Request(Act.GLOBAL, thing=thing)), act=Act.GLOBAL)
    if thing is not None:
        said = _thing(state.explainer, thing)
    elif name or (goal := request.goal or state.focus.goal) is not None:
        name = name or predicate(goal or "")
        if name in state.explainer.model.task.targets:
            return replace(rules(state, Request(Act.GLOBAL)), act=Act.GLOBAL)
        said = _predicate(state.explainer, name)
    else:
        return Speech("What shall I define?", speech.openers(state.explainer), Act.UNCLEAR)
    state.move(replace(state.focus, topic=Request(Act.DEFINE, thing=thing, predicate=name)))
    return said


def _scores(explainer: Explainer) -> Speech:
    lines = []
    for part, counts in (("training", explainer.train), ("test", explainer.test)):
        if counts:
            matrix = explainer.confusions.get(part.removesuffix("ing"))
            right, total = (
                (matrix.right, matrix.total) if matrix else (counts.tp + counts.tn, counts.total)
            )
            lines.append(f"The model is right on {right:,} of {count(total, f'{part} example')}.")
    if not explainer.test:
        lines.append("It has no test examples, so it may do worse on new cases.")
    return Speech(" ".join(lines), [speech.REVIEW, RULES])


def _list_rules(state: State, lead: str, wanted: list[Rule]) -> Speech:
    explainer = state.explainer
    left = [rule for rule in wanted if rule.number not in state.rules_told]
    shown = sorted(sorted(left, key=lambda rule: -rule.pos)[:SHOWN], key=lambda rule: rule.number)
    state.rules_told.update(rule.number for rule in shown)
    offers = [speech.rule(rule.number) for rule in shown]
    offers += [OTHER_RULES] if left[SHOWN:] else speech.openers(explainer)[1:]
    return Speech("\n".join([lead, *(f"Rule {one.number}: {one.text}" for one in shown)]), offers)


def _rule(explainer: Explainer, rule: Rule) -> Speech:
    covered = [one for one in explainer.examples if rule.number in one.rules and not one.test]
    # An example that an earlier rule also covers would be explained by that one.
    covered.sort(key=lambda one: one.rules[0] != rule.number)
    right, wrong = (
        [explainer.knowledge.parse(one.goal) for one in same[:2]]
        for label in (True, False)
        for same in [[one for one in covered if one.positive == label]]
    )
    lines = [f"Rule {rule.number}: {rule.text}"]
    for goals, total, lead in (
        (right, rule.pos, f"It rightly covers {count(rule.pos, 'training example')}"),
        (wrong, rule.neg, f"It wrongly covers {count(rule.neg, 'negative example')}"),
    ):
        if total:
            lines.append(f"{lead}{', such as' if total > len(goals) else ''}:")
            lines += bullets(map(explainer.wording.sentence, goals))
    if not rule.neg:
        lines.append("It covers no negative training example.")
    offers = [speech.why(explainer, goal) for goal in right + wrong[:1]]
    return Speech("\n".join(lines), [*offers, SHOW])


def _term(state: State, request: Request) -> Speech | None:
    """A term that several features have is given for each. The focus stays where it is."""
    explainer, term = state.explainer, request.thing
    scales = [s for name, s in explainer.scales.items() if request.predicate in (None, (name, 2))]
    if isinstance(term, str):
        scales = [scale for scale in scales if term in scale.terms]
        lines = [grades.meaning(scale, term) for scale in scales]
    else:
        lines = [grades.definition(scale) for scale in scales if request.predicate]
        if lines:
            feature = scales[0].feature
            lines = [*_definition(explainer, f"{feature}/2", feature), *lines]
    if not lines:
        return None
    offers = [offer for offer in state.offers.items() if offer != SHOW]
    drawing = plot(explainer, state.focus.claim, only=scales[0].feature)
    return Speech("\n".join(lines), [*offers, SHOW], drawing=drawing)


def _thing(explainer: Explainer, thing: Term) -> Speech:
    """A concept by its place in the hierarchy, and any thing by its main facts."""
    wording, name = explainer.wording, explainer.wording.mention(thing)
    groups = explainer.model.worker.call("definitions:about", thing, MOST_FACTS)
    if isinstance(thing, int) and explainer.knowledge.listed:  # Customer 4 is no tenure of 4.
        kinds_at = (wording.vocabulary.roles(g["facts"][0])[g["position"] - 1] for g in groups)
        pairs = zip(groups, kinds_at, strict=True)
        groups = [
            g for g, role in pairs if role.type in explainer.knowledge.listed or not role.type
        ]
    members = [g for g in groups if g["position"] == 2 and predicate(g["facts"][0])[0] in IS_A]
    groups = [group for group in groups if group not in members]
    # Its own facts come first, and one of each kind before a second of any.
    ranked = [
        ((group["position"] > 1, rank, predicate(fact)[0] not in IS_A, group["count"]), fact)
        for group in groups
        for rank, fact in enumerate(group["facts"])
    ]
    facts = list(dict.fromkeys(fact for _, fact in sorted(ranked, key=lambda pair: pair[0])))
    total = len(facts) + sum(group["count"] - len(group["facts"]) for group in groups)
    lines = _definition(explainer, str(thing))
    if total > SHOWN:
        lines += [
            f"The main facts about {name}:",
            *bullets(map(wording.sentence, facts[:MOST_FACTS]), total),
        ]
    elif facts:
        lines.append(" ".join(map(wording.sentence, facts)))
    kinds = [arguments(fact)[0] for group in members for fact in group["facts"]]
    if kinds:
        rest = more(sum(group["count"] for group in members) - len(kinds))
        lines.append(f"What counts as {name}: {listed([*map(wording.mention, kinds), *rest])}.")
    related = [*explainer.knowledge.parents(thing)[:2], *kinds[:1]]
    offers = [speech.what_is(explainer, other) for other in related]
    if not lines:
        return Speech(f"The model has no fact about {name}.", speech.openers(explainer))
    return Speech("\n".join(lines), [*offers, SHOW])


def _predicate(explainer: Explainer, name: Predicate) -> Speech:
    wording, title = explainer.wording, speech.title(name)
    if lines := _definition(explainer, f"{name[0]}/{name[1]}", name[0]):
        return Speech(lines[0], [RULES])
    if not explainer.knowledge.own(name):
        return Speech(f"{title} is built in: the task does not define it.", [RULES])
    found = explainer.model.worker.call("definitions:clauses", *name, SHOWN + 1)
    if total := found["rule_count"]:
        lines.append(f"{title} is defined by {count(total, 'rule')}:")
        lines += bullets((wording.rule(*head_and_body(rule)) for rule in found["rules"]), total)
    if total := found["fact_count"]:
        facts = found["facts"][:SHOWN]
        lead = "It is also" if lines else f"{title} is"
        lines.append(f"{lead} given by {count(total, 'fact')}{', such as' * (total > SHOWN)}:")
        lines += bullets(map(wording.sentence, facts))
    return Speech("\n".join(lines) or f"The model has no fact or rule for {title}.", [RULES])


def _definition(explainer: Explainer, *keys: str) -> list[str]:
    known = explainer.lexicon.definitions
    return [known[key] for key in keys if key in known][:1]
