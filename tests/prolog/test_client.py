"""The typed client, the modules' export lists, and their plunit tests in units/."""

import re
import subprocess
import typing
from pathlib import Path

import pytest

from proofwalk.prolog import client, replies
from proofwalk.prolog.bridge import find_swipl
from proofwalk.prolog.supposing import Supposing
from proofwalk.prolog.terms import compound
from proofwalk.prolog.worker import Worker

SOURCES = sorted(Path(client.__file__).resolve().parent.glob("*/*.pl"))
UNITS = sorted(Path(__file__).with_name("units").glob("*.plt"))


def swipl(*goals):
    """What a plain swipl prints. Any error or warning fails the test."""
    options = ["-f", "none", "-q", "--on-error=status", "--on-warning=status", "-t", "halt"]
    command = [find_swipl(), *options, *(part for goal in goals for part in ("-g", goal))]
    done = subprocess.run(command, capture_output=True, text=True, check=False, timeout=120)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def exported():
    """Each `module:name/arity`. Loading them all also shows that none calls an undefined goal."""
    listing = f"""forall(
        ( member(M, {[path.stem for path in SOURCES]}), module_property(M, exports(All)),
          member(N/A, All), functor(H, N, A), \\+ predicate_property(M:H, imported_from(_)) ),
        format("~w:~w/~w~n", [M, N, A]))"""
    loading = (f"use_module('{path}', [])" for path in SOURCES)
    return set(swipl(*loading, "list_undefined", listing).split())


def test_every_declared_call_is_exported_with_that_arity(exported):
    declared = {
        f"{module.__name__.lower()}:{name}/{len(typing.get_args(call)[0]) + 1}"
        for module in client.Module.__subclasses__()
        for name, call in typing.get_type_hints(
            module, {**vars(client), "replies": replies}
        ).items()
    }
    assert "questions:verdicts/2" in declared
    assert declared - exported == set()


def test_no_module_names_a_private_predicate_of_another(exported):
    public = {each.rpartition("/")[0] for each in exported}
    qualified = re.compile(rf"\b({'|'.join(path.stem for path in SOURCES)}):([a-z]\w*)")
    assert [
        (path.name, found[0])
        for path in SOURCES
        for found in qualified.finditer(path.read_text())
        if found[1] != path.stem and found[0] not in public
    ] == []


def test_every_exported_predicate_opens_with_its_modes(exported):
    documented = {
        f"{path.stem}:{name}"
        for path in SOURCES
        for name in re.findall(r"(?m)^%!  (\w+)", path.read_text())
    }
    assert {each.rpartition("/")[0] for each in exported} - documented == set()


def test_an_undeclared_predicate_is_no_attribute():
    with Worker() as worker, pytest.raises(AttributeError, match="asked"):
        worker.questions.asked("t")


def test_a_call_in_a_supposed_world_leaves_the_worker_as_it_was(given):
    worker, a, b = given("p(a).").explainer.model.worker, compound("p", "a"), compound("p", "b")
    supposed = Supposing(worker, (b,), (a,))
    assert [supposed.changes.is_stated(fact) for fact in (a, b)] == [False, True]
    assert [worker.changes.is_stated(fact) for fact in (a, b)] == [True, False]


@pytest.mark.parametrize("unit", UNITS, ids=lambda path: path.stem)
def test_plunit(unit):
    root, helper = SOURCES[0].parent.parent, unit.with_name("fixture.pl")
    swipl(
        f"assertz(file_search_path(proofwalk, '{root}'))",
        f"use_module('{helper}'), load_files('{unit}', [])",
        f"run_tests({unit.stem})",
    )
