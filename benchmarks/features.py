"""Times each feature through each interface, on a small and a large synthetic task."""

import argparse
import compileall
import json
import os
import random
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from statistics import median, quantiles
from time import clock_gettime, perf_counter, process_time, sleep
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

import psutil
from running import print_header, print_row

import proofwalk

COMMAND = [sys.executable, "-m", "proofwalk"]
PEOPLE, PAGES_EACH, PAUSE = 20, 8, 1.0
MODES = """\
:- modeh(1, delayed(+ship)).
:- modeb(*, carries(+ship, -crate)).
:- modeb(1, contents(+crate, #goods)).
:- modeb(1, sealed(+crate)).
:- modeb(1, port(+ship, #harbour)).
:- modeb(1, age(+ship, -years)).
"""
# A feature's command, its question in the chat, and its own page if it has one.
QUESTIONS = {
    "predict": ("predict {yes}", "{yes}?", ""),
    "why": ("why {yes}", "why {yes}?", "why?goal={yes}"),
    "why_not": ("why-not {no}", "why not {no}?", "why?goal={no}"),
    "what_if": ("what-if {no} --add {fact}", "what if {fact}?", ""),
    "counterfactuals": ("counterfactuals {no}", "what would change {no}?", ""),
    "near_miss": ("near-miss {no}", "near miss for {no}", ""),
    "because": ("because {yes} sealed", "is {yes} because of sealed?", ""),
    "arguments": ("arguments {yes}", "", "arguments.json?goal={yes}"),
    "review": ("review", "", "?"),
}
Case = dict[str, str]


def write_task(folder: Path, ships: int) -> list[Case]:
    """Ships with crates, two rules for a delay, and five pairs of cases to ask about."""
    draw, facts, sides = random.Random(ships), [], {True: [], False: []}
    for ship in (f"s{n}" for n in range(ships)):
        port, age = draw.choice(["north", "south", "east", "west"]), draw.randrange(40)
        facts += [f"port({ship},{port})", f"age({ship},{age})"]
        delayed = port == "north" and age >= 25
        for crate in (f"{ship}c{n}" for n in range(draw.randint(1, 4))):
            goods, sealed = draw.choice(["fruit", "ore", "wool", "tools"]), draw.random() < 0.6
            facts += [f"carries({ship},{crate})", f"contents({crate},{goods})"]
            facts += [f"sealed({crate})"] * sealed
            delayed |= sealed and goods == "fruit"
        sides[delayed].append(f"delayed({ship})")
    for suffix, lines in (("b", sorted(facts)), ("f", sides[True]), ("n", sides[False])):
        text = MODES * (suffix == "b") + "".join(f"{line}.\n" for line in lines)
        (folder / f"task.{suffix}").write_text(text)
    pairs = zip(sides[True][:5], sides[False][:5], strict=True)
    return [{"yes": yes, "no": no, "fact": f"carries({no[8:-1]},s0c0)"} for yes, no in pairs]


def timed(action: Callable[..., object], *args: object) -> float:
    start = perf_counter()
    action(*args)
    return 1000 * (perf_counter() - start)


def spent(action: Callable[..., object], *args: object) -> float:
    """Milliseconds of CPU, here and in every process below. Linux gives each process a clock."""
    clocks = [~child.pid << 3 | 2 for child in psutil.Process().children(recursive=True)]
    start = sum(map(clock_gettime, clocks), process_time())
    action(*args)
    return 1000 * (sum(map(clock_gettime, clocks), process_time()) - start)


def repeated(action: Callable[[Case], object], cases: list[Case]) -> str:
    first, *later = (spent(action, case) for case in cases)
    return f"{median(later):.0f} ({first:.0f})"


def command(*words: object) -> str:
    """Milliseconds of CPU."""
    before = sum(os.times()[2:4])
    subprocess.run([*COMMAND, *map(str, words)], capture_output=True, check=True)
    return f"{1000 * (sum(os.times()[2:4]) - before):.0f}"


def in_python(model: proofwalk.Model, feature: str, case: Case) -> str:
    _, *words = QUESTIONS[feature][0].format(**case).split()
    args = [words[0], words[2:]] if feature == "what_if" else words
    return repr(getattr(model, feature)(*args))


class Browser:
    def __init__(self, address: str) -> None:
        self._address, self._opener = address, build_opener(ProxyHandler({}), HTTPCookieProcessor())
        self._token = json.loads(self.get("chat.json"))["token"]

    def get(self, page: str, form: bytes | None = None) -> bytes:
        with self._opener.open(self._address + page, form, timeout=120) as response:
            return response.read()

    def say(self, line: str) -> None:
        reply = self.get("chat.json", urlencode({"line": line, "token": self._token}).encode())
        assert json.loads(reply)["act"] != "unclear", (line, reply)

    def use(self, feature: str, case: Case) -> object:
        _, line, page = (text.format(**case) for text in QUESTIONS[feature])
        return self.get(page) if page else self.say(line)


@contextmanager
def served(model: Path) -> Iterator[str]:
    words = [*COMMAND, "serve", str(model), "--port", "0"]
    with subprocess.Popen(
        words, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    ) as server:
        try:
            yield next(w for line in server.stdout for w in line.split() if w.startswith("http"))
        finally:
            server.terminate()


def crowd(address: str, cases: list[Case], features: list[str]) -> str:
    """The 95th percentile by the clock, while everybody uses `features` at once."""
    browsers = [Browser(address) for _ in range(PEOPLE)]

    def browse(seed: int) -> list[float]:
        draw, times = random.Random(seed), []
        for _ in range(PAGES_EACH):
            sleep(draw.uniform(0, PAUSE))
            times.append(timed(browsers[seed].use, draw.choice(features), draw.choice(cases)))
        return times

    with ThreadPoolExecutor(PEOPLE) as threads:
        times = [time for its in threads.map(browse, range(PEOPLE)) for time in its]
    return f"{quantiles(times, n=20)[-1]:.0f}"


def measure(folder: Path, ships: int) -> dict[str, list[str]]:
    """For each feature: the command line, Python and the web."""
    cases, path, task = write_task(folder, ships), folder / "model", folder / "task"
    rows = {"--help": [command("--help"), "–", "–"]}
    rows["learn"] = [command("learn", task, "-o", path), "–", "–"]
    rows["open, rules"] = [command("rules", path), "–", "–"]
    with proofwalk.load(path) as model, served(path) as address:
        browser = Browser(address)
        for feature, (words, _, _) in QUESTIONS.items():
            name, *rest = words.format(**cases[0]).split()
            rows[name] = [
                command(name, path, *rest),
                repeated(partial(in_python, model, feature), cases),
                repeated(partial(browser.use, feature), cases),
            ]
        chat, line = model.chat(), "why {yes}?"
        rows["chat"] = [
            "–",
            repeated(lambda case: chat.ask(line.format(**case)), cases),
            repeated(lambda case: browser.say(line.format(**case)), cases),
        ]
        rows["examples"] = ["–", "–", repeated(lambda _: browser.get("examples"), cases)]
        picture, goal = folder / "proof.svg", cases[0]["yes"]
        rows["export a proof"] = [
            command("export", path, goal, "-o", picture),
            repeated(lambda case: model.export(picture, case["yes"]), cases),
            "–",
        ]
        pages = [name for name, (_, _, page) in QUESTIONS.items() if page]
        asked = [name for name in QUESTIONS if name != "what_if"]  # It needs a case in focus.
        rows[f"{PEOPLE} browsing"] = ["–", "–", crowd(address, cases, pages)]
        rows[f"{PEOPLE} browsing and asking"] = ["–", "–", crowd(address, cases, asked)]
    return rows


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ships", type=int, nargs="*", default=[60, 2000], help="each task's size")
    results, sizes = [], parser.parse_args().ships
    for package in ("proofwalk", "prolog", "ilp", "explain", "media", "webui"):  # as pip does
        compileall.compile_dir(Path(proofwalk.__file__).parents[1] / package, quiet=1)
    for ships in sizes:
        with tempfile.TemporaryDirectory() as folder:
            results.append(measure(Path(folder), ships))
    columns = (f"{face}, {ships:,}" for ships in sizes for face in ("Command", "Python", "Web"))
    print_header("|".join(["Feature", *columns]))
    for feature in results[0]:
        print_row(feature, *(cell for rows in results for cell in rows[feature]))


if __name__ == "__main__":
    main()
