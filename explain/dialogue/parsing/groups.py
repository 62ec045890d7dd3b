"""Composes a query about a group from what a line asks and what it mentions."""

import re
from collections.abc import Collection
from dataclasses import replace
from itertools import pairwise

from proofwalk.explain.dialogue.context import Context
from proofwalk.explain.dialogue.parsing import doubts, words
from proofwalk.explain.dialogue.parsing.asks import CUES, SURE, asked, is_plain
from proofwalk.explain.dialogue.parsing.conditions import Conditions
from proofwalk.explain.dialogue.parsing.linking import glossary
from proofwalk.explain.dialogue.parsing.mentions import Linked, Mention
from proofwalk.explain.dialogue.parsing.phrases import Phrases
from proofwalk.explain.dialogue.parsing.similar import with_similar
from proofwalk.explain.dialogue.parsing.spelling import spelled
from proofwalk.explain.dialogue.parsing.tokens import stem
from proofwalk.explain.dialogue.queries import (
    Ask,
    Cases,
    Choice,
    Composed,
    Condition,
    Outcome,
    Query,
    Setting,
    Statistic,
)
from proofwalk.explain.explainer import Explainer
from proofwalk.explain.language import english
from proofwalk.prolog.terms import Term, arguments, variables

LIKELY = 0.15  # the probability from which a reading is offered
STATISTICS: dict[Statistic, Phrases] = {
    "mean": Phrases("mean|average|avg"),
    "median": Phrases("median"),
    "min": Phrases("min|minimum|lowest|smallest|youngest"),
    "max": Phrases("max|maximum|highest|largest|oldest"),
    "range": Phrases("range of"),
    "sum": Phrases("sum"),
    "std": Phrases("standard deviation, std|spread"),
}
METRICS = {m: Phrases(m) for m in ("accuracy", "precision", "recall", "specificity", "f1", "auc")}
METRICS |= {"recall": Phrases("recall|sensitivity"), "auc": Phrases("auc|roc")}
_PREVIOUS = Phrases("them|they|their, these|those|this|that group|ones, these|those $")
_WITHIN = re.compile(r"\b(of|among) (them\b|(these|those) (,|how|what|which|are|have|do|get)( |$))")
_LEAST = Phrases("least|lowest|smallest|bottom|youngest|unimportant|fewest")
_MOST = Phrases("highest|largest|oldest|biggest")
_PREDICTED = Phrases("predict|prediction|model|classify|verdict")
_PICKING = re.compile(r"\b(for|among|with|without|who|whose|where|when|if|in|on|that)( \S+){0,3}$")
_RELATIVE = re.compile(r"(\b(among|with|without|where|whose)|\w (who|that))( (\w+)){0,4}$")
_VERSUS = {"vs", "versus", "than", "compared", "against"}


def read(explainer: Explainer, line: Linked, context: Context) -> Query | None:
    """None unless the line asks something that a composed query can."""
    is_relational = line.of("thing") or (
        explainer.model.schema.source == "prolog" and line.of("case")
    )
    if is_relational and not CUES["compare"](line) | CUES["mistakes"](line) | CUES["count"](
        line
    ) | CUES["scores"](line):
        return None  # Such a line is about a goal.
    line = with_similar(glossary(explainer), line)
    labels, probability = asked(line, context)
    if probability < LIKELY:
        return None
    # In "is row 2 happy?", the unknown word is the very thing that is asked.
    is_vague = labels <= {"verdict", "show"} and not (line.of("target", "class") or is_plain(line))
    is_vague &= not (CUES["verdict"](line) | CUES["show"](line) | _PREDICTED(line))
    lines = [*doubts.variants(line)]
    # In a database, a condition is on the cases' own table, though another has the same heading.
    own = {column.name for table in explainer.model.schema.tables[:1] for column in table.columns}
    lines = [one for one in lines if {m.column for m in one.of("column", "value")} <= own] or lines
    readings = [_Composer(explainer, one, labels, context).reading() for one in lines]
    return doubts.settled(readings, probability >= SURE and not is_vague)


def comes_first(line: Linked, context: Context) -> bool:
    """Whether `line` is about a group, though it could be read as about one case or as a limit."""
    if line.of("case", "thing"):
        return False
    units = {one.end for one in line.of("number")}  # "2 points higher"
    nouns = (line.tokens[one.end - 1].word for one in line.of("noun") if one.start not in units)
    are_many = any(map(english.is_plural, nouns))
    is_summary = CUES["statistic"](line) & {one.start - 1 for one in line.of("column")}
    points_back = CUES["follow-up"](line) | _PREVIOUS(line) or _WITHIN.search(line.words())
    follows = context.last and points_back
    return bool(
        follows
        or is_summary
        or (are_many and line.of("number") and line.of("comparison", "direction"))
    )


class _Composer:
    def __init__(
        self, explainer: Explainer, line: Linked, labels: Collection[str], context: Context
    ) -> None:
        self.explainer, self.line, self.labels, self.context = explainer, line, labels, context
        self.known, last = glossary(explainer), context.last
        self.is_follow_up = "follow-up" in labels
        self.asks = [ask for ask in Ask if ask in labels]
        earlier = last.cases.conditions if last and self.is_follow_up else ()
        usual = next((str(c.column) for c in earlier if isinstance(c.value, int | float)), None)
        is_of_one = bool(line.of("case") and re.search(r"\b(if|set|change)\b", line.words()))
        is_unreal = re.search(r"\bif\b.*\b(had|were|was|set|changed|became)\b", line.words())
        supposes = is_of_one or ("new" not in labels and bool("suppose" in labels or is_unreal))
        self.found = Conditions(self.known, line, supposes, usual)

    def reading(self) -> doubts.Reading:
        found, line = self.found, self.line
        self._spare_negations()
        top = self._top()
        found.read_numbers()
        found.read_values()
        knowledge = self.explainer.knowledge
        for one in found.free("thing", "case"):
            if knowledge.is_kind(one.value or "") and not self.known.names.is_a(
                one.value or "", self.known.case
            ):
                found.used.add(one)  # "for rabbits"
                found.add(
                    one.start,
                    knowledge.links[0],
                    one.value or "",
                    found.is_negated(one.start),
                    True,
                )
        columns, by = self._columns()
        ids, wanted = self._ids(), self._wanted()
        cases, versus = self._groups(ids)
        if "compare" in self.labels and not (versus or by):
            is_by = columns and not (found.tests or {Ask.STATISTIC, Ask.IMPORTANCE} & {*self.asks})
            by = columns.pop().column if is_by else None
            versus = Cases() if found.tests and not by else None
        asks = self._asks(columns, wanted)
        if not {Ask.STATISTIC, Ask.IMPORTANCE, Ask.SHOW} & {*asks} and not self.is_follow_up:
            found.used -= {*columns}
        query = Composed(
            asks,
            cases,
            tuple(found.settings),
            versus=versus,
            by=by,
            columns=tuple(dict.fromkeys(one.column for one in columns if one in found.used)),
            statistics=tuple(
                s for s, cue in STATISTICS.items() if Ask.STATISTIC in asks and cue(line)
            ),
            metrics=tuple(m for m, cue in METRICS.items() if Ask.SCORES in asks and cue(line)),
            top=top or (1 if Ask.SHOW in asks and columns and _MOST(line) | _LEAST(line) else None),
            least=bool(_LEAST(line) - {m.end - 1 for m in line.of("comparison")})
            and Ask.STATISTIC not in asks,
            wanted=wanted,
        )
        query = self._carried(self._described(query))
        choice = Choice(spelled(self.explainer, query), query)
        return doubts.Reading(choice, doubts.unused(line, found.used))

    def _top(self) -> int | None:
        """As in "the top 3", "5 examples" and "the two most important"."""
        for one in self.found.free("number"):
            after = self.line.words(one.end, one.end + 1)
            is_ranked = self.line.words(one.start - 1, one.start) in ("top", "first", "bottom")
            is_bound = any(
                0 <= one.start - m.end < 2
                for m in self.line.of("comparison", "column", "direction")
            )
            is_counted = stem(after) in words.LISTED or self.found.free(
                "noun", start=one.end, end=one.end + 1
            )
            if (
                isinstance(one.value, int)
                and one.value > 0
                and (is_ranked or is_counted and not is_bound)
            ):
                self.found.used.add(one)
                return one.value
        return None

    def _columns(self) -> tuple[list[Mention], str | None]:
        """Those that are asked about, and the one to group by. Other flags pick out cases."""
        found, columns, by = self.found, [], None
        free = found.free("column")
        flags = [one for one in free if one.predicate and self.known.is_flag(one.predicate)]
        is_topic = Ask.IMPORTANCE in self.asks or (Ask.STATISTIC in self.asks and free == flags)
        for one in free:
            before = self.line.words(0, one.start)
            is_adjective = found.free("noun", "negation", start=one.start - 1, end=one.end + 1)
            if re.search(r"\b(by|per|each|across)$", before) and not (
                by or Ask.IMPORTANCE in self.asks
            ):
                by = one.column
            elif one in flags and (not is_topic or is_adjective or _PICKING.search(before)):
                found.read_flag(one)
            elif self.known.is_amount(one) and found.is_negated(one.start, 2):
                found.add(one.start, one.column, 0)  # "with no children"
            elif all(one.column != test.column for _, test in found.tests) or is_topic:
                columns.append(one)
            found.used.add(one)
        return columns, by

    def _ids(self) -> tuple[Term, ...]:
        ids = {one: one.value for one in self.found.free("case")}
        for one in self.found.free("ordinal"):  # Only rows without a key go by their places.
            is_counted = not any(table.key for table in self.known.schema.tables)
            if is_counted and re.match(
                r"(data )?(point|row|record|case|instance|sample)\b", self.line.words(one.end)
            ):
                ids[one] = self.known.names.numbered(self.known.case, str(one.value))
        for one in self.found.free("number"):
            before = self.line.words(one.start - 1, one.start)
            after = self.line.tokens[one.end : one.end + 1]
            is_alone = not after or after[0].word in ",.?!" or words.is_common(after[0].word)
            if (
                is_alone
                and before
                in (
                    "",
                    "for",
                    "of",
                    "about",
                    "on",
                    "if",
                    "is",
                    "does",
                    "would",
                    "explain",
                    "predict",
                )
                and not self.found.free("column", "comparison")
            ):
                ids[one] = self.known.names.numbered(self.known.case, str(one.value))
        self.found.used.update(one for one, case in ids.items() if case is not None)
        return tuple(case for case in dict.fromkeys(ids.values()) if case is not None)

    def _wanted(self) -> Term | None:
        """The class that is asked about. In "those who survived" it picks out cases instead."""
        found, wanted = self.found, None
        for one in found.free("target", "class"):
            found.used.add(one)
            is_denied, before = found.is_negated(one.start, 6), self.line.words(0, one.start)
            if one.kind == "target" and self.known.schema.target and not self.known.schema.positive:
                continue  # It is the heading of the classes.
            value = one.value if one.kind == "class" else "yes" if one.value != is_denied else "no"
            relative = _RELATIVE.search(before)
            is_own = relative and not any(
                len(before[: relative.start()].split()) <= m.start < one.start
                for m in self.line.of("column", "value", "number", "case", "noun")
            )
            is_described = (
                self.asks and {Ask.STATISTIC, Ask.SHOW} >= {*self.asks} and not self.line.of("case")
            )
            is_judged = {Ask.VERDICT, Ask.COUNTERFACTUAL, Ask.LABELS} & {*self.asks}
            if is_described or (is_own and not is_judged and not self.line.of("case")):
                source = (
                    Outcome.VERDICT
                    if _PREDICTED(self.line) & {*range(one.start - 4, one.start)}
                    else Outcome.LABEL
                )
                op = "!=" if is_denied and one.kind == "class" else "="
                found.tests.append((one.start, Condition(source, op, value)))  # type: ignore[arg-type]
            else:
                wanted = value
        return wanted

    def _asks(self, columns: list[Mention], wanted: Term | None) -> tuple[Ask, ...]:
        asks = self.asks
        if (
            wanted is not None
            and CUES["count"](self.line)
            and {*asks} <= {Ask.COUNT, Ask.LABELS, Ask.VERDICT}
        ):
            is_said = _PREDICTED(self.line) or CUES["labels"](self.line) or self.found.settings
            asks = (asks if is_said else []) or [Ask.LABELS, Ask.VERDICT]
            asks = [Ask.VERDICT] if asks == [Ask.COUNT] else asks
        if columns and Ask.WHY in asks and Ask.IMPORTANCE not in asks:
            asks = [*asks, Ask.IMPORTANCE]
        return tuple(asks) or (Ask.VERDICT,)

    def _spare_negations(self) -> None:
        """Those that the ask itself accounts for: "or not", "does not get right"."""
        for one in self.found.free("negation"):
            rest = self.line.words(one.end, one.end + 5)
            is_mistake = Ask.MISTAKES in self.asks and re.search(r"right|correct|accura|well", rest)
            if is_mistake or self.line.words(one.start - 1, one.start) == "or":
                self.found.used.add(one)

    def _groups(self, ids: tuple[Term, ...]) -> tuple[Cases, Cases | None]:
        """The cases, and those that they are compared with."""
        tests, compares = (
            sorted(self.found.tests, key=lambda test: test[0]),
            "compare" in self.labels,
        )
        if compares and len(ids) == 2:
            return Cases(ids=ids[:1]), Cases(ids=ids[1:])
        signs = {at for m in self.line.of("comparison") for at in range(m.start, m.end)}
        sides: list[list[Condition]] = [[test for _, test in tests[:1]]]
        for (start, before), (end, test) in pairwise(tests):
            joints = {self.line.tokens[at].word for at in range(start, end) if at not in signs}
            is_same = before.column == test.column and start != end
            if compares and len(sides) == 1 and (is_same or joints & _VERSUS):
                sides.append([test])
            elif is_same and before.op == test.op == "=":
                values = sides[-1].pop().value
                known = values if isinstance(values, frozenset) else frozenset([values or 0])
                sides[-1].append(replace(test, value=known | {test.value or 0}))  # type: ignore[arg-type]
            elif "or" in joints:
                sides.append([test])
            else:
                sides[-1].append(test)
        first, *others = map(tuple, sides)
        if not others:
            return Cases(first, ids), None
        # In "men or women over 50", the last condition is of both.
        tested = [{test.column for test in side} for side in (first, others[-1])]
        if tested[0] & tested[1]:
            first += tuple(test for test in others[-1] if test.column not in tested[0])
            others[-1] += tuple(test for test in first if test.column not in tested[1])
        return (
            (Cases(first, ids), Cases(others[0], ids))
            if compares and len(others) == 1
            else (Cases(ids=ids, either=(first, *others)), None)
        )

    def _described(self, query: Composed) -> Composed:
        tests = query.cases.conditions
        is_exact = all(
            t.op == "=" and isinstance(t.column, str) and not isinstance(t.value, frozenset)
            for t in tests
        )
        if "new" not in self.labels or not tests or not is_exact or query.cases.ids:
            return query
        values = (Setting(str(test.column), "=", test.value or 0) for test in tests)  # type: ignore[arg-type]
        return replace(query, cases=Cases(described=tuple(values)))

    def _carried(self, query: Composed) -> Composed:
        """A follow-up keeps the last query, with the conditions that it does not replace."""
        last, cases = self.context.last, query.cases
        if not self.is_follow_up:
            is_within = _WITHIN.search(self.line.words())
            points_back = is_within or (_PREVIOUS(self.line) and not self.line.of("noun"))
            is_of_last = last and points_back and not cases.ids
            is_new = cases != Cases() and not is_within
            focus = arguments(self.context.case or "")[:1]
            if query.suppose and cases == Cases() and not self.line.of("noun"):
                is_of_last = bool(last or (focus and not variables(focus)))
            return (
                replace(query, cases=replace(cases, previous=True))
                if is_of_last and not is_new
                else query
            )
        if not last:
            return query
        retested = {test.column for test in cases.conditions}
        kept = (test for test in last.cases.conditions if test.column not in retested)
        is_everyone = cases == Cases() and not (query.columns or query.suppose or query.by)
        if not (cases.ids or cases.either or is_everyone):
            base = last.cases if cases == Cases() else cases
            cases = replace(base, conditions=(*kept, *cases.conditions))
        changed = {
            "suppose": query.suppose,
            "columns": query.columns,
            "by": query.by,
            "top": query.top,
        }
        return replace(last, cases=cases, versus=None, **{k: v for k, v in changed.items() if v})  # type: ignore[arg-type]
