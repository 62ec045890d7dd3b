"""Small synthetic tasks, and learning them."""

import proofwalk

# The positives are 1 to 4. `wide` holds of them all and of a negative, `narrow` of two of them.
TRADE_OFF = """
:- modeh(1, t(+n)). :- modeb(1, wide(+n)). :- modeb(1, narrow(+n)).
:- determination(t/1, wide/1). :- determination(t/1, narrow/1).
wide(1). wide(2). wide(3). wide(4). wide(5). narrow(1). narrow(2).
"""
FAMILY = """
:- modeh(1, t(+person)). :- modeb(*, parent(+person, -person)). :- modeb(1, tall(+person)).
:- determination(t/1, parent/2). :- determination(t/1, tall/1).
parent(1, a). parent(a, x). parent(2, b). parent(b, y). parent(3, c). parent(c, z).
tall(x). tall(y).
"""


def learn(background, positives, negatives, progress=None, **settings):
    examples = ([f"t({each})" for each in side] for side in (positives, negatives))
    task = proofwalk.Task(background, *examples)
    with proofwalk.learn(task, strategy="aleph", settings=settings, progress=progress) as model:
        return model


def rules(model):
    return ["".join(rule.clause.split()).rstrip(".") for rule in model.rules]


def reasons(model):
    return {one.example: one.reason for one in model.uncovered}
