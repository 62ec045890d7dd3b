"""Measures how well the dialogue understands labelled questions, and prints a Markdown table.

    python benchmarks/understanding.py [FILE]... [-v]

With no FILE it reads those in questions/. A file begins with `task: NAME`, where NAME is a shipped
example or a path from the file's folder; a table's path is followed by its target and id columns.
Blank lines part the dialogues, and `#` begins a comment.
Each other line is `ACT | GOAL | what the reader types`. GOAL is Prolog text, `-` for none, or a
"word" that the reply must hold. Where two acts or goals are right, ` or ` stands between them.

A miss is confidently wrong unless the reply is `unclear`. After a miss the dialogue is replayed
with a plain form of the missed line, so that the next line has the context that it was written for.
"""

import argparse
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from time import perf_counter

import proofwalk
from proofwalk.explain.dialogue.acts import Act
from proofwalk.explain.dialogue.reply import Reply

QUESTIONS = Path(__file__).with_name("questions")
EXAMPLES = Path(proofwalk.__file__).with_name("examples")
COLUMNS = "Questions on|Asked|Right act and goal|Confidently wrong|Median (ms)|Worst (ms)"
PLAIN = {
    Act.GLOBAL: "show the rules",
    Act.WHY: "why {}",
    Act.DRILL_DOWN: "why {}",
    Act.WHY_NOT: "why not {}",
    Act.WHETHER: "{}?",
    Act.BACK: "go back",
    Act.ALTERNATIVE: "any other reason?",
}  # the other acts leave the focus where it is


@dataclass(frozen=True)
class Question:
    number: int
    acts: list[Act]
    goals: list[str]
    line: str

    def answered_by(self, reply: Reply) -> bool:
        return reply.act in self.acts and any(is_about(reply, goal) for goal in self.goals)


@dataclass(frozen=True)
class Result:
    question: Question
    reply: Reply
    milliseconds: float

    @property
    def right(self) -> bool:
        return self.question.answered_by(self.reply)


def is_about(reply: Reply, goal: str) -> bool:
    if goal.startswith('"'):
        return goal.strip('"').casefold() in reply.text.casefold()
    return normal(goal) == normal(reply.goal or "-")


def normal(goal: str) -> str:
    """`goal` with no layout and no names for its variables; quoted atoms stay as they are."""
    tokens = re.findall(r"'(?:\\.|[^'])*'|\w+|\S", goal)
    return "".join("_" if re.match("[A-Z_]", token) else token for token in tokens)


def read(file: Path) -> tuple[Path, dict[str, str], list[list[Question]]]:
    """The file's task, the options to learn it with, and its dialogues."""
    name, columns = "", list[str]()
    dialogues: list[list[Question]] = [[]]
    for number, row in enumerate(file.read_text(encoding="utf-8").splitlines(), 1):
        if not row:
            dialogues.append([])
        elif row.startswith("task:"):
            name, *columns = row.removeprefix("task:").split()
        elif not row.startswith("#"):
            acts, goals, line = (field.strip() for field in row.split("|", 2))
            expected = [Act(act) for act in acts.split(" or ")]
            dialogues[-1].append(Question(number, expected, goals.split(" or "), line))
    task = EXAMPLES / name if (EXAMPLES / name).is_dir() else file.parent / name
    return task, dict(zip(("target", "id"), columns, strict=False)), dialogues


def converse(model: proofwalk.Model, dialogue: list[Question]) -> Iterator[Result]:
    chat = model.chat()
    said = []
    for question in dialogue:
        start = perf_counter()
        reply = chat.ask(question.line)
        result = Result(question, reply, 1000 * (perf_counter() - start))
        yield result
        if result.right:
            said.append(question.line)
            continue
        if plain := PLAIN.get(question.acts[0]):
            said.append(plain.format(question.goals[0]))
        chat = model.chat()
        for line in said:
            chat.ask(line)


def table_row(name: str, results: list[Result]) -> str:
    right = sum(result.right for result in results)
    wrong = sum(not result.right and result.reply.act != Act.UNCLEAR for result in results)
    shares = "|".join(f"{count} ({count / len(results):.1%})" for count in (right, wrong))
    times = [result.milliseconds for result in results]
    return f"|{name}|{len(results)}|{shares}|{median(times):.1f}|{max(times):.0f}|"


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("files", nargs="*", type=Path, default=sorted(QUESTIONS.glob("*.txt")))
    parser.add_argument("-v", "--verbose", action="store_true", help="list the misses")
    options = parser.parse_args()
    print(f"|{COLUMNS}|\n|{'---|' * len(COLUMNS.split('|'))}")
    everything, misses = [], []
    for file in options.files:
        task, columns, dialogues = read(file)
        with proofwalk.learn(task, **columns) as model:
            results = [result for lines in dialogues if lines for result in converse(model, lines)]
        print(table_row(file.stem, results), flush=True)
        everything += results
        misses += [(file, result.question, result.reply) for result in results if not result.right]
    print(table_row("all", everything))
    for file, question, reply in misses if options.verbose else ():
        print(f"\n{file.name}:{question.number}: {question.line}")
        print(f"  wanted {' or '.join(question.acts)}: {' or '.join(question.goals)}")
        print(f"  got {reply.act}: {reply.goal or '-'}: {reply.text[:100]!r}")


if __name__ == "__main__":
    main()
