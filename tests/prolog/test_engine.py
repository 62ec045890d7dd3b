import signal
import subprocess
import sys

import pytest
from hypothesis import given as for_all
from hypothesis import strategies as st

import proofwalk
from proofwalk.prolog.terms import Compound, String
from proofwalk.prolog.worker import Worker

texts = st.text(st.characters(exclude_categories=["Cs"]), max_size=8)
terms = st.recursive(
    texts | st.integers() | st.floats(allow_nan=False) | st.builds(String, texts),
    lambda inner: (
        st.lists(inner, max_size=3).map(tuple)
        | st.builds(
            Compound, st.sampled_from(["f", "-", "a b", ":-", ","]), st.tuples(inner, inner)
        )
    ),
    max_leaves=6,
)


@pytest.fixture(scope="module")
def worker():
    with Worker() as started:
        yield started


def verdicts(model, *things):
    return [model.predict(f"t({thing})") for thing in things]


@for_all(terms)
def test_a_term_comes_back_from_its_own_text(worker, term):
    text = worker.questions.text(Compound("f", (term,)))
    assert worker.questions.parsed(String(text)) == Compound("f", (term,))


@pytest.mark.parametrize(
    "background",
    [
        "p(_) :- shell('touch FILE').",
        "p(_) :- open('FILE', write, S), close(S).",
        "p(_) :- tell('FILE').",
        "p(X) :- is(X, b). is(_, _) :- shell('touch FILE').",
        "p(_) :- G =.. [shell, 'touch FILE'], G.",
        "p(_) :- atom_to_term('system:shell(\"touch FILE\")', G, _), catch(G, _, true).",
        "p(_) :- maplist(shell, ['touch FILE']).",
        "p(_) :- maplist([C]>>shell(C), ['touch FILE']).",
        "p(_) :- assertz((q :- shell('touch FILE'))), q.",
        "p(_) :- format('~@', [shell('touch FILE')]).",
        "p(_) :- phrase({shell('touch FILE')}, _).",
        "p(_) :- setof(X, Y^shell(X, Y), _).",
        "p(_) :- message_to_string(format('~@', [shell('touch FILE')]), _).",
        "p(X) :- load_html('FILE', X, []).",
        "p(X) :- load_structure('FILE', X, []).",
        "p(_) :- undo((repeat, fail)).",
        "p(_) :- halt.",
        "p(_) :- sleep(1000).",
        "p(a). :- shell('touch FILE').",
        "p(a). :- initialization(shell('touch FILE')).",
    ],
)
def test_the_sandbox_stops_a_task_that_reaches_outside(given, tmp_path, background):
    with pytest.raises(proofwalk.Error, match=r"task.b:1: The sandbox stopped.*--trusted"):
        given(background.replace("FILE", str(tmp_path / "made")))
    assert not (tmp_path / "made").exists()


def test_trust_lifts_the_sandbox_but_not_for_a_question(given, tmp_path):
    model = given(f":- shell('touch {tmp_path}/made'). p(a). run(G) :- call(G).", trusted=True)
    assert (tmp_path / "made").exists()
    with pytest.raises(proofwalk.Error, match="sandbox"):
        model.predict(f"run(shell('touch {tmp_path}/asked'))")


def test_ordinary_library_predicates_run_in_the_sandbox(given):
    model = given(
        """:- use_module(library(lists)).
        greeting --> [hello].
        p(a) :- format("~w~n", [x]), print(y), nl, numlist(1, 3, L), sum_list(L, 6),
            foldl([X, A, B]>>(B is A + X), L, 0, 6), aggregate_all(count, member(_, L), 3),
            bagof(X, Y^member(X-Y, [1-a, 2-b]), [1, 2]), phrase(greeting, [hello]),
            predsort([O, U, V]>>compare(O, U, V), L, L), nb_setval(k, 1), nb_getval(k, 1),
            atomic_list_concat([a, b], ab), sort(0, @>=, L, _), dif(a, b), between(1, 2, 2),
            forall(member(Z, L), Z > 0), max_list(L, 3), nth1(1, L, 1), sub_atom(abc, 0, 1, _, a),
            exclude(==(1), L, [2, 3]), random_between(1, 1, 1), lists:append([], [], []),
            call_with_inference_limit((repeat, fail), 99, inference_limit_exceeded),
            setup_call_cleanup(true, assertion(greeting([hello], [])), assertz(done)), done,
            list_to_assoc([k-v], T), get_assoc(k, T, v), ord_union([a], [b], [a, b])."""
    )
    assert (verdicts(model, "a"), model.warnings) == (["yes"], [])


@pytest.mark.parametrize(
    "body, warning",
    [
        ("repeat, fail", "given up after"),
        ("catch((repeat, fail), _, true)", "given up after"),
        ("\\+ (repeat, fail)", "given up after"),
        ("call_with_inference_limit((repeat, fail), 999999999, _)", "given up after"),
        ("catch(assertion((repeat, fail)), _, true)", "given up after"),
        ("grow(z)", "given up after"),
        ("catch(length(_, 900000000), _, fail)", "stack overflow"),
        ("_ is 1 / 0", "division by zero"),
        ("throw(oops)", "the exception oops"),
    ],
)
def test_a_proof_that_does_not_finish_is_undecided_with_one_warning(given, body, warning):
    model = given(f"grow(X) :- grow(s(X)), true. p(a). p(b) :- {body}. q(c).")
    assert verdicts(model, "b", "a", "b", "c") == ["undecided", "yes", "undecided", "no"]
    assert [warning in notice.message for notice in model.warnings] == [True]


def test_a_verdict_does_not_depend_on_earlier_questions(given):
    model = given("p(X) :- \\+ seen(X), assertz(seen(X)), flag(n, 0, 1).")
    assert verdicts(model, "a", "a") == ["yes", "yes"]


def test_goals_answer_as_in_plain_prolog(given):
    bodies = [
        "G = Y^q(X, Y), setof(X, G, [a, b])",
        "G = Y^q(X, Y), aggregate(count, X^G, 3)",
        "catch(nb_getval(unset, V), error(existence_error(_, _), _), V = 0), V == 0",
        "nb_setval(i, 1), b_setval(j, 2), findall(K-V, nb_current(K, V), L), msort(L, [i-1, j-2])",
        "with_output_to(atom(A), write_term('B', [quoted(false)])), A == 'B'",
        "catch((format('50~'), fail), error(_, _), true)",
        "gensym(s, s1), gensym(s, s2), reset_gensym, gensym(s, s1)",
        "debug(topic, 'quiet', [])",
        "findall(X, once_each(X), [a, b])",
        "findall(Rest, as([a, a], Rest), L), msort(L, [[], [a]])",
    ]
    model = given(
        "q(a, 1). q(b, 2). q(a, 3). :- table once_each/1, as//0. once_each(X) :- q(X, _). "
        "as --> as, [a]. as --> [a]. "
        + " ".join(f"p({n}) :- {body}." for n, body in enumerate(bodies)),
        positives="t(0).",
    )
    assert [body for n, body in [*enumerate(bodies)] * 2 if not model.predict(f"t({n})")] == []
    assert all(model.why(f"t({n})").premises[0].premises for n in range(len(bodies)))


@pytest.mark.parametrize(
    ("name", "value", "message"),
    [
        ("PROOFWALK_SWIPL", "no_such", "Correct or unset it"),
        ("PROOFWALK_SWIPL", "false", "is not an SWI-Prolog"),
        ("PROOFWALK_BRIDGE", "other", "bridge other is not installed"),
    ],
)
def test_a_wrong_prolog_or_bridge_is_named(given, monkeypatch, name, value, message):
    monkeypatch.setenv(name, value)
    with pytest.raises(proofwalk.Error, match=message):
        given("p(a).")


def test_a_declared_table_without_recursion_is_shown_as_it_ran(given):
    model = given(":- table q/1. q(X) :- var(X), X = a. p(X) :- q(Y), X = Y.")
    assert model.why("t(a)").premises[0].premises[0].premises


def test_recursion_over_a_cycle_ends(given):
    model = given("e(a, b). e(b, a). e(c, d). r(X, Z) :- r(X, Y), e(Y, Z). r(X, Y) :- e(X, Y).",
                  "t(X) :- r(X, X).")  # fmt: skip
    assert verdicts(model, "a", "c") == ["yes", "no"]


@pytest.mark.parametrize("cycle", ["", "e(b, a)."])
def test_a_cut_sees_tabled_answers_in_prologs_order(given, cycle):
    model = given(
        f"""e(a, z). e(z, m). e(m, b). {cycle}
        r(X, Y) :- e(X, Y). r(X, Z) :- e(X, Y), r(Y, Z).
        p(X) :- r(a, Y), Y \\== z, !, X = Y."""
    )
    assert verdicts(model, "z", "m", "b") == ["no", "yes", "no"]


def test_a_task_may_define_built_in_names(given):
    model = given("atom(x1). length(x1, long). member(a, x1). p(X) :- member(X, Y), atom(Y), "
                  "G = length(Y, long), G. member(b, x2).")  # fmt: skip
    assert verdicts(model, "a", "b") == ["yes", "no"]
    assert [step.goal for step in model.why("p(a)").premises][:2] == ["member(a,x1)", "atom(x1)"]


def test_own_is_beside_arithmetic_gets_a_warning(given):
    model = given("is(a, b).\np(X) :- is(X, b), N is 1 + 2, N == 3.")
    assert verdicts(model, "a") == ["yes"]
    assert [(one.line, "arithmetic" in one.message) for one in model.warnings] == [(2, True)]


def test_an_undefined_predicate_is_empty_with_one_warning(given):
    model = given("p(X) :- q(X).\np(X) :- q(X), q(X).")
    assert verdicts(model, "a") == ["no"]
    assert [str(one)[:30] for one in model.warnings] == ["task.b:1: q/1 is never defined"]


def test_two_tasks_never_see_each_other(given):
    first, second = given("p(a)."), given("p(b).")
    assert verdicts(first, "a") + verdicts(second, "a") == ["yes", "no"]


def test_a_users_init_file_changes_no_verdict(given, tmp_path, monkeypatch):
    (tmp_path / ".config/swi-prolog").mkdir(parents=True)
    (tmp_path / ".config/swi-prolog/init.pl").write_text(":- set_prolog_flag(iso, true).")
    monkeypatch.setenv("HOME", str(tmp_path))
    assert verdicts(given("p(a) :- X is 4 / 2, X == 2."), "a") == ["yes"]


def test_halt_is_an_error_and_the_model_recovers(given):
    model = given("p(a). p(b) :- halt.", trusted=True)
    with pytest.raises(proofwalk.Error, match="Prolog stopped"):
        model.predict("t(b)")
    assert verdicts(model, "a") == ["yes"]


@pytest.mark.parametrize("stop", [signal.SIGKILL, signal.SIGINT])
def test_no_worker_outlives_its_parent(stop):
    script = """if 1:
        import signal, proofwalk
        signal.signal(signal.SIGINT, signal.default_int_handler)
        task = ":- current_prolog_flag(pid, P), writeln(P), flush_output, sleep(100)."
        proofwalk.learn(proofwalk.Task(task, ""), trusted=True)"""
    with subprocess.Popen([sys.executable, "-c", script], stderr=subprocess.PIPE) as parent:
        assert int(parent.stderr.readline()) != parent.pid
        parent.send_signal(stop)
        # The pipe closes only when the worker, which shares it, has gone too.
        parent.communicate(timeout=20)
    assert parent.returncode == -stop


def outline(step):
    return [step.goal, *(outline(premise) for premise in step.premises)]


@pytest.mark.parametrize(
    "background, premises",
    [
        ("p(_) :- var(Y), Y \\== z, Y = z.", [["var(A)"], ["A\\==z"], ["z=z"]]),
        (
            "p(X) :- assertz(s(X)), q(X). q(X) :- s(X), !. q(_).",
            [["assertz(s(a))"], ["q(a)", ["s(a)"]]],
        ),
        (
            "s(1). s(2). p(_) :- retract(s(1)), q(_). q(X) :- s(X), !.",
            [["retract(s(1))"], ["q(2)", ["s(2)"]]],
        ),
        (
            "p(_) :- nb_setval(k, 1), q. q :- nb_current(k, 1).",
            [["nb_setval(k,1)"], ["q", ["nb_current(k,1)"]]],
        ),
        (
            "p(X) :- dif(Y, X), q(Y). q(Y) :- s(Y), !. s(a). s(b).",
            [["dif(b,a)"], ["q(b)", ["s(b)"]]],
        ),
        ("p(X) :- q(X, Y), Y == k. q(a, _) :- r. q(a, k). r.", [["q(a,k)"], ["k==k"]]),
        ("p(_) :- r(Y), Y = z. r(Y) :- var(Y). r(Y) :- r(Y).", [["r(z)", ["var(A)"]], ["z=z"]]),
        (
            "p(_) :- b_setval(k, 1), (b_setval(k, 2), fail ; q). q :- b_getval(k, 1).",
            [["b_setval(k,1)"], ["q", ["b_getval(k,1)"]]],
        ),
        ("p(X) :- (fail | call(q, X)). q(a).", [["q(a)"]]),
    ],
)
def test_a_step_is_shown_as_it_ran(given, background, premises):
    assert outline(given(background).why("p(a)")) == ["p(a)", *premises]


def test_arithmetic_draws_do_not_depend_on_earlier_questions(given):
    model = given("p(a). draw(X) :- X is random(1000000).")
    assert model.predictions("draw(X)") == model.predictions("draw(X)")


def test_a_cyclic_term_in_a_proof_is_a_clear_error(given):
    with pytest.raises(proofwalk.Error, match="contains itself"):
        outline(given("p(a) :- X = f(X).").why("p(a)"))


@pytest.mark.parametrize("background", ["p(_) => fail."])
def test_syntax_that_would_be_misread_is_refused(given, background):
    with pytest.raises(proofwalk.Error, match=r"task.b:1: .* not supported"):
        given(background)


def test_a_target_is_not_called_undefined(given):
    model = given("q(b). p(a) :- t(b).", "t(X) :- q(X). t(X) :- h(X). h(X) :- p(X), t(b).")
    assert (verdicts(model, "a"), model.warnings) == (["yes"], [])
    model.close()
    assert verdicts(model, "a") == ["yes"]


@pytest.mark.parametrize(
    "body",
    [
        "G =.. [atom, X], call((G, true))",
        "set(noise, 1), C = atom, call(C, X)",
        "maplist([Y]>>atom(Y), [X])",
        "X = a, retract(atom(a)), assertz(atom(c)), atom(c)",
    ],
)
def test_an_export_renames_goals_that_are_passed_as_data(given, tmp_path, body):
    given(f"atom(a). p(X) :- {body}.").export(tmp_path / "out.pl")
    command = ["swipl", "-q", "-g", "\\+ t(b), t(a)", "-t", "halt", tmp_path / "out.pl"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
