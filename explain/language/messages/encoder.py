"""What a dialogue says when it has no encoder to read free wording with."""

from collections.abc import Sequence

PLAIN_ONLY = "For now I understand only the choices and plain questions."


def turned_off(setting: str) -> str:
    return f"{PLAIN_ONLY} To ask in your own words, unset {setting} and start again."


def not_fetched(name: str, setting: str) -> str:
    return (
        f"{PLAIN_ONLY} Your own words need the encoder {name}, which could not be downloaded."
        f" Start again when online, or set {setting} to a folder that holds it."
    )


def unreadable(folder: str, name: str, files: Sequence[str]) -> str:
    return (
        f"{PLAIN_ONLY} The encoder in {folder} could not be read."
        f" Put {' and '.join(files)} of {name} there, and start again."
    )
