"""Random labels get no rule, by any of the searches."""

from random import Random

import pytest

import proofwalk
from proofwalk.ilp.learn.selection.chance import program_beats_chance


def noise(seed, count=30):
    """So few cases and so many flags that a few of Aleph's rules fit any labels."""
    random = Random(seed)
    lines = [":- modeh(1, good(+case))."]
    for flag in range(12):
        lines += [f":- modeb(1, f{flag}(+case)).", f":- determination(good/1, f{flag}/1)."]
        lines += [f"f{flag}(c{n})." for n in range(count) if random.random() < 0.5]
    goals = [f"good(c{n})" for n in range(count)]
    return proofwalk.Task("\n".join(lines), goals[: count // 3], goals[count // 3 :])


def has_rules(task, **options):
    with proofwalk.learn(task, **options) as model:
        return bool(model.rules)


def test_random_labels_rarely_get_a_rule():
    assert sum(has_rules(noise(seed)) for seed in range(10)) <= 1


def test_small_tasks_and_exact_fits_are_exempt():
    assert has_rules(noise(0), settings={"noise": 0})
    assert has_rules(noise(0, count=21))


@pytest.mark.parametrize(
    ("p", "n", "literals", "passes"),
    [(15, 0, 3, True), (15, 0, 12, False), (9, 2, 1, False)],
)
def test_a_program_must_pay_for_its_literals(p, n, literals, passes):
    assert program_beats_chance(15, 15, p, n, literals) is passes
