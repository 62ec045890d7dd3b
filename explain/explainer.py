"""The answers about a model, computed once for the commands, the pages and the Python API."""

from collections.abc import Callable
from copy import copy
from dataclasses import replace
from functools import cache, cached_property, partial
from typing import TYPE_CHECKING

from proofwalk.explain import blackbox
from proofwalk.explain.counterfactual import topoi
from proofwalk.explain.counterfactual.counterfactuals import Counterfactuals, counterfactuals
from proofwalk.explain.counterfactual.edit_space import EditSpace
from proofwalk.explain.evaluation.confusion import Confusion, confusion
from proofwalk.explain.facts.background import Knowledge
from proofwalk.explain.facts.changes import Change
from proofwalk.explain.facts.goals import negation
from proofwalk.explain.fuzzy import terms
from proofwalk.explain.fuzzy.degrees import Grader
from proofwalk.explain.language.lexicon import Lexicon
from proofwalk.explain.language.vocabulary import Vocabulary
from proofwalk.explain.language.wording import Wording
from proofwalk.explain.pictures.illustrator import Illustrator
from proofwalk.explain.proofs.answers import Answer, Example, Prediction, Rule
from proofwalk.explain.proofs.failures import WhyNot
from proofwalk.explain.proofs.measures import by_modes
from proofwalk.explain.proofs.step import Step, StepContext
from proofwalk.ilp.learn.fuzzy import MOST_VALUES
from proofwalk.ilp.model.fidelity import Label
from proofwalk.ilp.model.model import TEST, TRAIN, Model
from proofwalk.ilp.model.modelfile import Uncovered
from proofwalk.ilp.store.outcomes import Counts, Verdict
from proofwalk.ilp.task.classes import Classes
from proofwalk.ilp.task.sources import UNWRITTEN
from proofwalk.media.album import Album, collect
from proofwalk.media.drawing import Drawing
from proofwalk.prolog.errors import Error, Notice
from proofwalk.prolog.replies import GoalVerdict
from proofwalk.prolog.terms import Term, arguments, compound, head_and_body, predicate, variables

if TYPE_CHECKING:
    from proofwalk.explain.dialogue.hearing.understanding import Understander


class Explainer:
    """Safe to share between threads."""

    def __init__(self, model: Model) -> None:
        self.model = model
        self.name = model.contents.sources.title
        self.knowledge = Knowledge(model)
        self.classes = Classes(model.task.head_modes)
        self.lexicon, self.album = self._read_lexicon()
        self.topoi = topoi.read(
            self.lexicon.changes, *self._toml, self.knowledge, model.worker.warnings.append
        )
        self.scales = terms.read(self.lexicon, *self._toml, self.knowledge)
        if model.contents.edges is not None and not self.scales:
            for name in terms.features(self.lexicon, model.task):
                cells = model.worker.footing.values(name, MOST_VALUES)
                if scale := terms.from_data(self.lexicon, name, cells):
                    self.scales[name] = scale
        self.actual, self.change = self, Change()
        self.ask: Callable[[Explainer, Term], Label | None] | None = None  # a live black box
        self._connect(model)

    def supposing(self, change: Change) -> "Explainer":
        """The same answers with `change` made to the actual facts, which stay as they are."""
        if not change:
            return self.actual
        world, model = copy(self.actual), self.actual.model.supposing(change.add, change.remove)
        world.model, world.change, world.knowledge = model, change, Knowledge(model)
        world._connect(model)
        return world

    def _connect(self, model: Model) -> None:
        vocabulary = Vocabulary(
            self.lexicon,
            model.task.modes,
            self.knowledge.is_kind,
            self.knowledge.own,
            self.classes,
            lambda pattern: bool(self.knowledge.facts(pattern, 1)),
        )
        vocabulary.scales = {scale.noun: scale for scale in self.scales.values()}
        self.wording = Wording(vocabulary)
        self.footing = cache(partial(EditSpace, model, self.knowledge, vocabulary))
        self.illustrator = Illustrator(self.album, model.task, self.knowledge, self.wording)
        self.measure = by_modes(model.task, self.knowledge, self.scales)
        unwritten = model.store.generated_files
        sources = model.contents.sources
        if sources.texts[sources.entry].startswith(UNWRITTEN):
            unwritten |= {sources.entry}
        self._context = StepContext(
            model.worker, self.wording, self.illustrator, self.measure, unwritten
        )

    @property
    def train(self) -> Counts:
        return self.model.train

    @property
    def test(self) -> Counts | None:
        return self.model.test

    @property
    def warnings(self) -> list[Notice]:
        return self.model.warnings

    @property
    def uncovered(self) -> list[Uncovered]:
        return self.model.contents.uncovered

    @cached_property
    def rules(self) -> list[Rule]:
        rules = []
        for number, clause in enumerate(self.model.clauses, 1):
            head, body = head_and_body(clause)
            pos, neg = (self.model.outcomes[name].covered_by(number) for name in TRAIN)
            written, text = self.model.contents.rules[number - 1], self.wording.rule(head, body)
            weight = None if self.model.contents.edges is None else (pos + 1) / (pos + neg + 2)
            rules.append(Rule(number, written, text, pos, neg, 1 + len(body), weight))
        return rules

    @cached_property
    def examples(self) -> list[Example]:
        return [
            Example(goal, name.endswith("pos"), name in TEST, outcomes.verdict(index), rules)
            for name, outcomes in self.model.outcomes.items()
            for index, goal in enumerate(self.model.store.example_texts(name))
            for rules in [outcomes.yes.get(index, ())]
        ]

    @cached_property
    def labels(self) -> list[Term]:
        """The classes that the rules give, in their order, then the others of the examples."""
        if not self.classes.places:
            return []
        heads = [head_and_body(clause)[0] for clause in self.model.clauses]
        goals = [*heads, *self.model.worker.questions.examples("pos")]
        labels = dict.fromkeys(map(self.classes.label, goals))
        return [label for label in labels if label is not None and not variables(label)]

    @cached_property
    def sides(self) -> tuple[str, str] | None:
        """What a table of two classes calls the model's yes and its no."""
        if not self.model.store.sides:
            return None
        names = self.model.contents.layout.get("target", {}).get("reading", {}).get("labels", {})
        yes, no = self.model.store.sides
        return names.get(yes, yes), names.get(no, no)

    @cached_property
    def confusions(self) -> dict[str, Confusion]:
        """The scores by class of `train` and `test`, where each case has one class."""
        roles = {"train": TRAIN[0], "test": TEST[0]}
        found = {p: confusion(self.model, self.wording, self.labels, r) for p, r in roles.items()}
        return {part: matrix for part, matrix in found.items() if matrix}

    @cached_property
    def understander(self) -> "Understander":
        from proofwalk.explain.dialogue.hearing.understanding import Understander

        return Understander(self)

    def say(self, goal: str) -> str:
        return self.wording.sentence(self.knowledge.parse(goal))

    def predict(self, goal: str) -> list[Prediction]:
        replies = self._prove(self.knowledge.goal(goal))
        return [Prediction(r["goal"], Verdict(r["verdict"]), self._degree(r)) for r in replies]

    def _degree(self, reply: GoalVerdict) -> float | None:
        if self.model.contents.edges is None or reply["verdict"] != Verdict.YES:
            return None
        strength = Grader(self).strongest(Step(self._context, reply["handle"]))[1]
        return strength.degree if strength else None

    def why(self, goal: str) -> Answer:
        return self.answer(self.knowledge.goal(goal))

    def why_not(self, goal: str) -> WhyNot:
        answer = self.why(goal)
        return WhyNot(answer.verdict, answer.text, answer.tree)

    def counterfactuals(self, goal: str) -> Counterfactuals:
        return counterfactuals(self, self.case(self.knowledge.goal(goal)))

    def verdict(self, goal: Term) -> tuple[Verdict, str]:
        """The verdict on a ground `goal` and the remark that goes with it, without the proof."""
        if self.model.contents.edges is not None:
            answer = self.answer(goal)
            return answer.verdict, answer.tree.remark if answer.tree else ""
        verdict = Verdict(self._prove(goal)[0]["verdict"])
        return verdict, blackbox.remark(self, goal, verdict)

    def answer(self, goal: Term) -> Answer:
        """The verdict on `goal`. If it has variables, the first instance that holds is proved."""
        answer = self._answer(goal)
        if answer.tree:
            shown = answer.proof.term if answer.proof else goal
            remark = blackbox.remark(self, shown, answer.verdict)
            answer.tree.remark = f"{answer.tree.remark} {remark}".strip()
            return replace(answer, text=f"{answer.text} {answer.tree.remark}".strip())
        return answer

    def case(self, goal: Term, answer: Answer | None = None) -> Term:
        """`goal` with the class that the model gives, if it asks for that and there is just one."""
        if variables(goal) != [self.classes.label(goal)]:
            return goal
        answer = answer or self._answer(goal)
        return answer.proof.term if answer.proof and len(answer.instances) == 1 else goal

    def _answer(self, goal: Term) -> Answer:
        replies = self._prove(goal)
        undecided = sum(reply["verdict"] == Verdict.UNDECIDED for reply in replies)
        for reply in replies:
            if reply["verdict"] == Verdict.YES:
                proof = Step(self._context, reply["handle"])
                if self.model.contents.edges is not None:
                    proof, strength = Grader(self).strongest(proof)
                    proof.remark = strength.text if strength else ""
                text = f"Yes: {self.wording.statement(proof.term)}."
                held = tuple(one["goal"] for one in replies if one["verdict"] == Verdict.YES)
                return Answer(proof.goal, Verdict.YES, text, proof, held, undecided)
        written = self.knowledge.text(goal)
        if undecided:
            claim = self.wording.statement(goal)
            text = f"Undecided: the proof did not finish, so the model cannot say whether {claim}."
            return Answer(written, Verdict.UNDECIDED, text, None)
        denied = negation(goal)
        handle = compound("-", compound("ran", (), denied, denied), denied)
        denial = Step(self._context, self.knowledge.text(handle))
        denial.asked = goal
        lead = (
            "That cannot be told:"
            if self.wording.vocabulary.is_unknown(goal)
            else "No: by this model,"
        )
        text = f"{lead} {self.wording.negated(goal)}."
        return Answer(written, Verdict.NO, text, None, denial=denial)

    def drawing(self, step: Step) -> Drawing:
        return self.illustrator.step(step)

    def _prove(self, goal: Term) -> list[GoalVerdict]:
        self._check_row(goal)
        self.knowledge.fetch(goal)
        instances = self.knowledge.instances(goal) if variables(goal) else [goal]
        return self.model.worker.questions.verdicts(instances)

    def _check_row(self, goal: Term) -> None:
        """Any number is a term, but a row that is not there must not get the default class."""
        if not self.lexicon.columns or predicate(goal) not in self.model.task.targets:
            return
        row, role = arguments(goal)[0], self.wording.vocabulary.roles(goal)[0]
        if not isinstance(row, int | float) or role.signs != "+" or role.noun == "number":
            return
        if not self.knowledge.around((row,), 1) and row not in self.knowledge.values(role.type):
            raise Error(f"The model knows no {role.noun} {row}. Check the id.")

    @property
    def _toml(self) -> tuple[str, str]:
        """The text of STEM.toml, and its name."""
        sources = self.model.contents.sources
        name = f"{sources.stem}.toml"
        return sources.get(name) or "", name

    def _read_lexicon(self) -> tuple[Lexicon, Album]:
        contents = self.model.contents
        text, name = self._toml
        lexicon = Lexicon.read(text, name, self.knowledge.parse)
        lexicon = lexicon.with_texts(self.model.worker.hooks.texts())
        if contents.sources.folder:
            try:
                contents.pictures = collect(
                    contents.sources.folder,
                    lexicon.pictures,
                    lambda: self.knowledge.names,
                    contents.sources.allowed,
                )
            except ValueError as error:
                raise Error(str(error), name) from None
        warnings = self.model.worker.warnings
        return lexicon, Album(
            contents.pictures, lexicon.pictures, lambda text: warnings.append(Notice(text))
        )
