"""Learn readable logic rules from relational data, and question them.

>>> model = proofwalk.learn("beings/task")
>>> model.why("tracks_down(bobby, dandelion)")
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from proofwalk.api import Error, Model, Step, Task, Verdict, check, cv, learn, load
    from proofwalk.classifier import RuleClassifier as RuleClassifier
    from proofwalk.surrogates import surrogate

__all__ = ["Error", "Model", "Step", "Task", "Verdict", "check", "cv", "learn", "load"]
__all__ += ["surrogate"]  # RuleClassifier stays out, so that `import *` needs no extra.


def __getattr__(name: str) -> Any:
    """Import on first use, so that `proofwalk --help` waits for nothing."""
    if name not in (*__all__, "RuleClassifier"):
        raise AttributeError(f"module 'proofwalk' has no attribute {name!r}")
    if name == "RuleClassifier":
        with import_module("proofwalk.ilp.extras").needing("tables"):
            return import_module("proofwalk.classifier").RuleClassifier
    return getattr(
        import_module(f"proofwalk.{'surrogates' if name == 'surrogate' else 'api'}"), name
    )


def __dir__() -> list[str]:
    return __all__
