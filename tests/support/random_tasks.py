"""Generated tasks, and their coverage by plain Prolog."""

from hypothesis import strategies as st

RULES = """
first(X, Y) :- edge(X, Y), !.
kind(X, heavy) :- weight(X, W), W > 1, !.
kind(_, light).
lonely(X) :- \\+ edge(X, _).
path(X, Y) :- path(X, Z), edge(Z, Y).
path(X, Y) :- edge(X, Y).
ratio(X, R) :- weight(X, W), R is 2 / W.
whole(W) :- integer(W).
"""
MODES = [
    "edge(+node, -node)",
    "edge(-node, +node)",
    "first(+node, -node)",
    "kind(+node, #kind)",
    "lonely(+node)",
    "path(+node, -node)",
    "path(+node, +node)",
    "ratio(+node, -number)",
    "weight(+node, -number)",
    "weight(+node, #number)",
    "whole(+number)",
]
ORACLE = """
verdict(Clause, Goal, Verdict) :-
    copy_term(Clause, (Head :- Body)),
    catch(( Head = Goal, Body -> Verdict = y ; Verdict = n ), _, Verdict = u).
main :- forall(candidate(Clause), (forall(example(E), (verdict(Clause, E, V), write(V))), nl)).
"""
nodes = st.sampled_from("abcde")
pairs = st.tuples(nodes, nodes)


@st.composite
def tasks(draw):
    facts = [f"edge({a}, {b})." for a, b in draw(st.lists(pairs, min_size=3, max_size=8))]
    weights = st.lists(st.tuples(nodes, st.sampled_from([0, 1, 1.0, 2])), min_size=3, max_size=6)
    facts += [f"weight({node}, {weight})." for node, weight in draw(weights)]
    modes = draw(st.permutations(MODES))[:6]
    declarations = ":- modeh(1, t(+node, +node)).\n"
    declarations += "".join(f":- modeb(*, {mode}).\n" for mode in modes)
    examples = st.lists(pairs.map("t({0[0]}, {0[1]})".format), min_size=4, max_size=12)
    return declarations, "\n".join(facts) + RULES, draw(examples), draw(examples)
