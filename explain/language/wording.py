"""Goals and rules in English. Every sentence that is shown about a model comes from here."""

from proofwalk.explain.facts.goals import is_negation, positive
from proofwalk.explain.language.clauses import Writer
from proofwalk.explain.language.mentions import Mentions
from proofwalk.explain.language.phrases import Slot
from proofwalk.explain.language.realiser import Clause, Mood, realise
from proofwalk.explain.language.rules import RuleWriter
from proofwalk.explain.language.vocabulary import Vocabulary
from proofwalk.prolog.terms import Term, arguments


class Wording:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary

    def name(self, term: Term) -> str:
        """A bare label: "Bobby", "rabbit"."""
        return Mentions(self.vocabulary).text(term)

    def mention(self, term: Term) -> str:
        """A thing as a sentence has it: "Bobby", "a rabbit"."""
        return Mentions(self.vocabulary).fill(Slot(0), term)

    def case(self, goal: Term) -> str:
        """The first thing of `goal`, with its noun if it has only a number: "row 17"."""
        name = self.mention(arguments(goal)[0])
        noun = self.vocabulary.roles(goal)[0].noun or "case"
        return f"{noun} {arguments(goal)[0]}" if name.replace(",", "").isdecimal() else name

    def clause(self, goal: Term) -> Clause:
        """`goal` as subject, verb and rest, for `realise` or `realise_all`."""
        phrase, values = self.vocabulary.phrase(plain := positive(goal))
        if not (phrase.verb and phrase.subject):
            return Clause("", "", self.statement(plain), plain != goal)
        writer = Writer(self.vocabulary, plain)
        subject = writer._row(plain) or writer.mentions.fill(
            phrase.subject, values[phrase.subject.index]
        )
        rest = writer._clause(plain, "state", "").removeprefix(phrase.verb)
        return Clause(subject, phrase.verb, rest, plain != goal)

    def say(self, goal: Term, mood: Mood = Mood.STATEMENT, holds: bool = True) -> str:
        """`goal`, or its negation unless it `holds`, with no capital and no full stop."""
        clause = self.clause(goal)
        return realise(clause if holds else clause.denied(), mood)

    def statement(self, goal: Term) -> str:
        """A clause with no capital and no full stop: "a rabbit is a herbivore"."""
        return Writer(self.vocabulary, goal).goal("state")

    def sentence(self, goal: Term) -> str:
        writer = Writer(self.vocabulary, goal)
        return writer.sentence(writer.goal("state"))

    def negated(self, goal: Term) -> str:
        """The clause that denies `goal`: "Bobby does not track down Argo"."""
        return Writer(self.vocabulary, goal).goal("deny")

    def question(self, goal: Term) -> str:
        """The clause that asks `goal`, with no question mark: "does Bobby track down Argo"."""
        return Writer(self.vocabulary, goal).goal("ask")

    def rule(self, head: Term, body: tuple[Term, ...]) -> str:
        """The whole sentence for `head :- body`."""
        return RuleWriter(self.vocabulary, head, body).rule()

    def relation(self, goal: Term) -> str:
        """A short label for an arrow: "tracks down", "is a", "does not owe"."""
        phrase = self.vocabulary.phrase(positive(goal))[0]
        if not is_negation(goal):
            return phrase.label
        lead = phrase.denied_verb if phrase.verb else "not: "
        return lead + phrase.label.removeprefix(phrase.verb)
