"""The file that keeps a schema beside a task that `init` wrote."""

from proofwalk.ilp.task.schema import Schema
from proofwalk.ilp.task.sources import Sources
from proofwalk.prolog.errors import Error


def schema_file(schema: Schema, stem: str) -> dict[str, str]:
    """The file that keeps a schema beside a task, by its name. One with no tables needs none."""
    import msgspec

    text = msgspec.json.format(msgspec.json.encode(schema)).decode()
    return {f"{stem}.schema.json": f"{text}\n"} if schema.tables else {}


def schema_beside(sources: Sources) -> Schema | None:
    """The schema of the data that `init` wrote this task from, if a file keeps one."""
    if not (text := sources.get(name := f"{sources.stem}.schema.json")):
        return None
    import msgspec

    try:
        return msgspec.json.decode(text, type=Schema)
    except msgspec.DecodeError as error:
        message = f"This is no schema: {error}. Correct or delete it."
        raise Error(message, sources.shown(name)) from None
