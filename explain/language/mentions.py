"""How one sentence mentions terms: "Bobby", "a rabbit", "a second car", "the second car"."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from proofwalk.explain.language import english, grades
from proofwalk.explain.language.figures import formed
from proofwalk.explain.language.guess import COMPARISONS
from proofwalk.explain.language.phrases import Slot
from proofwalk.explain.language.vocabulary import TIMES, Vocabulary
from proofwalk.prolog.terms import Compound, String, Term, Var

LONGEST_LIST = 8
DEEPEST_TERM = 6
_TIMES = {COMPARISONS[sign]: text for sign, text in TIMES.items()} | {"more than": "after"}
_OPERATORS = {
    "+": "+",
    "-": "−",
    "*": "×",
    "/": "/",
    "**": "^",
    "^": "^",
    "mod": "mod",
    "//": "div",
}


@dataclass
class Mentions:
    """The variables of a sentence, and which of them its reader has met so far.

    A sentence is worded twice. The draft finds `nouns` and `recalled`; `number` then tells apart
    the variables that share a noun.
    """

    vocabulary: Vocabulary
    types: dict[Var, str] = field(default_factory=dict)
    met: set[Var] = field(default_factory=set)
    nouns: dict[Var, str] = field(default_factory=dict)
    recalled: set[Var] = field(default_factory=set)
    ranks: dict[Var, int] = field(default_factory=dict)
    names: set[str] = field(default_factory=set)
    bounds: dict[Var, str] = field(default_factory=dict)
    tests: dict[Var, list[Term]] = field(default_factory=dict)
    bounded: set[Var] = field(default_factory=set)
    _quantified: set[Var] = field(default_factory=set)

    def number(self, always: Iterable[Var]) -> None:
        """End the draft. Variables need numbers where one of them is mentioned again."""
        needed = self.recalled.union(always)
        # "Anything" and "no person" are clear as they stand.
        self.nouns = {
            variable: noun
            for variable, noun in self.nouns.items()
            if variable in needed
            or (variable not in self._quantified and (variable in self.types or noun != "thing"))
        }
        for noun in {self.nouns[variable] for variable in needed & set(self.nouns)}:
            alike = [variable for variable, its in self.nouns.items() if its == noun]
            if len(alike) > 1:
                self.ranks |= {variable: rank for rank, variable in enumerate(alike, 1)}
        self.met = set()

    def is_new(self, term: Term) -> bool:
        return isinstance(term, Var) and term not in self.met

    def fill(self, slot: Slot, term: Term, article: str = "a") -> str:
        """`term` as `slot` wants it. A new variable gets `article`: a, any, no or each."""
        if slot.style == "end":
            own = Slot(0) if isinstance(term, Var) else Slot(0, "detail", slot.noun)
            return f"{slot.rank} {self.fill(own, term, article)}"
        if isinstance(term, Var):
            return self._variable(slot, term, article)
        text = self.text(term)
        if isinstance(term, int | float) and (slot.form or slot.noun):
            text = formed(str(term), slot.form)
        if slot.noun and text == term and " " in text:
            text = f"“{text}”"  # Its own words would run into the sentence.
        if slot.style == "detail":
            return f"{slot.rank} {slot.noun} {text}".lstrip()
        if slot.style == "value":
            if not isinstance(term, int | float):
                return f"the {slot.noun} {text}"
            # "Does not have a black colour (35)" would be false of a colour of 40.
            if article == "a" and (scale := self.vocabulary.scales.get(slot.noun)):
                return grades.value(scale, term)
            if not english.is_plural(slot.noun):
                return f"{english.some(slot.noun)} of {text}"
            word = english.head_word(slot.noun)
            single = slot.noun.replace(word, english.without_s(word), 1)
            return f"{text} {single if term == 1 else slot.noun}"
        if not isinstance(term, str) or slot.style == "bare":
            return text
        usual = english.word_class(english.head_word(text))
        if slot.style == "owned" and usual == "stuff":
            return text
        common = slot.style == "kind" or (slot.style == "owned" and usual in ("thing", "noun"))
        determined = text.lower().startswith(("a ", "an ", "the "))
        if determined or not (common or self.vocabulary.is_kind(term)):
            return text
        is_words = text == term and not re.search(r"\d", text)
        return english.some(text.replace("_", " ") if is_words else text)

    def text(self, term: Term, depth: int = 0) -> str:
        """`term` with no article before a constant."""
        match term:
            case Var():
                return self._variable(Slot(0), term, "a")
            case str():
                label = self.vocabulary.label(term)
                if label == term or not re.match(r"[a-z]+ ", label):
                    self.names.add(label)
                return label
            case int() | float():
                return self.vocabulary.number(term)
            case String(text):
                return f"“{text}”"
            case _ if depth > DEEPEST_TERM:
                return "…"
            case tuple():
                shown = term if len(term) <= LONGEST_LIST else term[: LONGEST_LIST - 2]
                items = ", ".join(self.text(item, depth + 1) for item in shown)
                more = len(term) - len(shown)
                return f"[{items} and {more} more]" if more else f"[{items}]"
            case Compound("[|]", (first, rest)):
                return f"[{self.text(first, depth + 1)} followed by {self.text(rest, depth + 1)}]"
            case Compound(name, (left, right)) if name in _OPERATORS:
                sides = self.text(left, depth + 1), self.text(right, depth + 1)
                text = f" {_OPERATORS[name]} ".join(sides)
                return f"({text})" if depth else text
        self.names.add(term.name)
        return f"{term.name}({', '.join(self.text(part, depth + 1) for part in term.args)})"

    def _variable(self, slot: Slot, variable: Var, article: str) -> str:
        if variable in self.met:
            self.recalled.add(variable)
            known = self._definite(variable)
            if slot.rank:
                return _placed(known, slot)
            if known in (f"the {slot.noun}", f"the number of {slot.noun}"):
                return f"that same {known.removeprefix('the ')}"
            if known.startswith("the number of") and english.is_plural(slot.noun):
                return f"as many {slot.noun} as {known}"
            if slot.style == "detail" and slot.noun == self.nouns.get(variable):
                return known
            return _placed(known, slot)
        self.met.add(variable)
        if slot.unit and re.search(r"\d$", self.bounds.get(variable, "")):
            self.bounded.add(variable)
            return self.bounds[variable]
        if article != "a":
            self._quantified.add(variable)
        own = slot.noun if slot.style == "value" else self.types.get(variable, "")
        if slot.style == "detail" and own in ("", "number", "thing"):
            own = slot.noun
        if slot.unit == own != "" and variable not in self.recalled:
            return "some" if article == "a" else article
        counted = english.is_plural(own) and (variable in self.bounds or variable in self.recalled)
        noun = self.nouns[variable] = f"number of {own}" if counted else own or "thing"
        if own and slot.noun == own and not slot.rank and variable in self.bounds:
            self.bounded.add(variable)
            del self.nouns[variable]
            bound = formed(self.bounds[variable], slot.form)
            if own in self.vocabulary.dates:
                return f"{english.some(noun)} {_dated(bound)}"
            scale = self.vocabulary.scales.get(own)
            if scale and (worded := grades.condition(scale, self.tests[variable], bound)):
                return worded
            joint = " " if bound.startswith("other than") else " of "
            if counted:
                return f"{bound.replace('less than', 'fewer than')} {own}"
            return english.some(noun) + joint + bound
        shared = any(self.nouns.get(other) == noun for other in self.met - {variable})
        if shared and article in ("any", "no") and not slot.noun and variable not in self.ranks:
            # "No person is a parent of the person" would read as being about one person.
            return article + ("body" if noun == "person" else "thing")
        text = self._indefinite(variable, noun, article)
        return _placed(text, slot) if slot.rank or slot.noun != own else text

    def _indefinite(self, variable: Var, noun: str, article: str) -> str:
        rank = self.ranks.get(variable, 0)
        if rank > 1:
            noun = f"{english.ordinal(rank)} {noun}"
        elif noun == "thing" and article in ("any", "no"):
            return f"{article}thing"
        elif noun == "thing" and not rank and variable not in self.types and article == "a":
            return "something"
        return english.some(noun) if article == "a" else f"{article} {noun}"

    def _definite(self, variable: Var) -> str:
        noun = self.nouns.get(variable, "thing")
        if variable not in self.ranks:
            return f"that {noun}" if noun == "thing" else f"the {noun}"
        alone = set(self.nouns.values()) == {noun}
        return f"the {english.ordinal(self.ranks[variable])}" + ("" if alone else f" {noun}")


def _dated(bound: str) -> str:
    return re.sub("|".join(_TIMES), lambda amount: _TIMES[amount[0]], bound)


def _placed(mention: str, slot: Slot) -> str:
    """`mention` with the part that it plays, where its slot names one."""
    if slot.rank:
        part = f"{slot.rank} {slot.noun}"
        is_plain = mention in (english.some(part), slot.rank == "first" and english.some(slot.noun))
        return english.some(part) if is_plain else f"{mention} as its {part}"
    return f"{mention} as its {slot.noun}" if slot.noun else mention
