"""Print the word classes: `python scripts/word_classes.py /usr/share/wordnet` (WordNet 3.0)."""

import re
import sys
import textwrap
from collections import Counter, defaultdict
from pathlib import Path

PARTS_OF_SPEECH = {"1": "noun", "2": "verb", "3": "adjective", "4": "adverb", "5": "adjective"}
# WordNet's lexicographer files, by number.
NOUNS = {18: "person", 27: "stuff", 7: "attribute", 23: "attribute"} | dict.fromkeys(
    (5, 6, 8, 17, 20, 25), "thing"
)


def main(folder: Path) -> None:
    uses: defaultdict[str, Counter[str]] = defaultdict(Counter)
    nouns: defaultdict[str, Counter[str]] = defaultdict(Counter)
    counts = (folder / "cntlist.rev").read_text()
    for word, part, file, count in re.findall(
        r"^([a-z]{3,})%(\d):(\d+)\S* \d+ (\d+)", counts, re.M
    ):
        uses[word][PARTS_OF_SPEECH[part]] += int(count)
        if part == "1":
            nouns[word][NOUNS.get(int(file), "noun")] += int(count)
    # The counted corpus is small, so add the animals and shapes that can be nothing else.
    others = "".join((folder / f"index.{part}").read_text() for part in ("verb", "adj"))
    taken = set(uses) | set(re.findall(r"^\w+", others, re.M))
    data = (folder / "data.noun").read_text()
    for word in set(re.findall(r"^\d+ (?:05|25) n \w+ ([a-z]{4,9}) ", data, re.M)) - taken:
        uses[word]["noun"] = nouns[word]["thing"] = 1

    classes = defaultdict(list)
    for word, parts in sorted(uses.items()):
        usual = parts.most_common(1)[0][0]
        classes[nouns[word].most_common(1)[0][0] if usual == "noun" else usual].append(word)
        if usual != "verb" and parts["verb"] * 10 >= parts.total():
            classes["also verb"].append(word)
    print("# English words by their commonest use. Made by scripts/word_classes.py from WordNet.")
    for line in re.findall(r"^  \d+ (.*?) *$", data, re.M):
        print(f"# {line}".strip())
    for name, words in sorted(classes.items()):
        print(f"\n{name}:\n{textwrap.fill(' '.join(words), 100)}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
