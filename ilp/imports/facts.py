"""Prolog facts, with their examples in files of any name."""

import re
from pathlib import Path

from ilp.imports import Options
from ilp.modelfile import Contents
from ilp.sources import Sources, read_text
from prolog.errors import Error
from prolog.terms import encode


def read(path: Path, options: Options) -> Contents:
    sources = Sources.find(path, options.allowed)
    if options.id or options.target or sources.is_pack or sources.reader != "ilp.reader":
        raise Error("This task names its own examples. Leave out --target, --id, --pos and --neg.")
    for suffix, file in (("f", options.pos), ("n", options.neg)):
        if file:
            text = re.sub(r"(?m)^(\w+\(.*\))[ \t]*$", r"\1.", read_text(Path(file)))
            name = sources.add(Path(file).name, text)
            sources.texts[f"{sources.stem}.{suffix}"] = f":- [{encode(name)}].\n"
    return Contents(sources)
