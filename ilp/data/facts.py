"""Prolog facts, with their examples in files of any name."""

import re
from pathlib import Path

from proofwalk.ilp.data.options import Options
from proofwalk.ilp.model.record import ModelRecord
from proofwalk.ilp.task.sources import Sources, read_text
from proofwalk.prolog.errors import Error
from proofwalk.prolog.terms import encode


def read(path: Path, options: Options) -> ModelRecord:
    sources = Sources.find(path, options.allowed)
    if (
        options.id
        or options.target
        or sources.is_pack
        or sources.reader != "proofwalk.ilp.task.reader"
    ):
        raise Error("This task names its own examples. Leave out --target, --id, --pos and --neg.")
    for suffix, file in (("f", options.pos), ("n", options.neg)):
        if file:
            text = re.sub(r"(?m)^(\w+\(.*\))[ \t]*$", r"\1.", read_text(Path(file)))
            name = sources.add(Path(file).name, text)
            sources.texts[f"{sources.stem}.{suffix}"] = f":- [{encode(name)}].\n"
    return ModelRecord(sources)
