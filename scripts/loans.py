"""Writes the synthetic loans example: python scripts/loans.py [FOLDER] [COUNT] [SEED]."""

import sys
from pathlib import Path
from random import Random
from typing import NamedTuple

EXAMPLE = Path(__file__).parents[1] / "proofwalk" / "examples" / "loans"
NAMES = ("maria", "tom", "aisha", "lars")
INCOMES = (1700, 2000, 2200, 2400, 2500, 2600, 2800, 3000, 3200)


class Applicant(NamedTuple):
    income: int
    job: str
    age: int
    account: bool
    home: str

    @property
    def approved(self) -> bool:
        """The bank's policy, which the learner never sees."""
        return (
            (self.income >= 2500 and self.job == "qualified")
            or (self.income >= 3000 and self.account)
            or (self.income >= 2000 and self.age <= 30)
        )


NAMED = (
    Applicant(2200, "unqualified", 35, False, "rented"),
    Applicant(2600, "qualified", 36, False, "rented"),
    Applicant(3200, "unqualified", 47, True, "owned"),
    Applicant(1700, "qualified", 52, True, "owned"),
)


def applicant(random: Random) -> Applicant:
    return Applicant(
        random.choice(INCOMES),
        random.choice(("qualified", "unqualified")),
        random.randint(22, 48),
        random.random() < 0.5,
        random.choice(("rented", "owned")),
    )


def main(folder: str | Path = EXAMPLE, count: str = "400", seed: str = "1") -> None:
    random = Random(int(seed))
    people = dict(zip(NAMES, NAMED, strict=True))
    people |= {f"a{n}": applicant(random) for n in range(len(people) + 1, int(count) + 1)}
    facts = ["% Synthetic applicants, written by scripts/loans.py."]
    for name, one in people.items():
        values = (
            f"{key}({name}, {getattr(one, key)})." for key in ("income", "job", "age", "home")
        )
        facts.append(" ".join([*values, *[f"account({name})."] * one.account]))
    files = {"applicants.pl": facts}
    for file, approved in (("task.f", True), ("task.n", False)):
        files[file] = [f"approved({n})." for n, one in people.items() if one.approved == approved]
    Path(folder).mkdir(parents=True, exist_ok=True)
    for file, lines in files.items():
        Path(folder, file).write_text("\n".join(lines) + "\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
