"""How answers look in a notebook. `explain` lies below the pages, so it is told from here."""

from proofwalk.explain.dialogue.reply import Reply
from proofwalk.explain.proofs.step import Step


def _show(answer: Step | Reply) -> str:
    from proofwalk.webui import report

    return report.step_html(answer) if isinstance(answer, Step) else report.reply_html(answer)


def install() -> None:
    Step._repr_html_ = Reply._repr_html_ = _show  # type: ignore[attr-defined]
