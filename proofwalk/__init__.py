"""Learn readable logic rules from relational data, and question them.

>>> model = proofwalk.learn("beings/task")
>>> model.why("tracks_down(bobby, dandelion)")
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from proofwalk.api import Error, Model, Step, Task, Verdict, check, cv, learn, load

__all__ = ["Error", "Model", "Step", "Task", "Verdict", "check", "cv", "learn", "load"]


def __getattr__(name: str) -> Any:
    """Import on first use, so that `proofwalk --help` waits for nothing."""
    if name not in __all__:
        raise AttributeError(f"module 'proofwalk' has no attribute {name!r}")
    _refuse_shadows()
    return getattr(import_module("proofwalk.api"), name)


def __dir__() -> list[str]:
    return __all__


def _refuse_shadows() -> None:
    from importlib.util import find_spec
    from pathlib import Path

    for package in ("prolog", "ilp", "media", "explain", "webui"):
        spec = find_spec(package)
        if spec and spec.origin and Path(spec.origin).parents[1] != Path(__file__).parents[1]:
            raise ImportError(f"{spec.origin} hides proofwalk's package `{package}`. Rename it.")
