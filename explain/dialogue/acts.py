"""The dialogue acts: the kinds of move that the protocol, the JSON and the studies name."""

from enum import StrEnum


class Act(StrEnum):
    GLOBAL = "global"
    GROUP = "group"
    WHY = "why"
    WHY_NOT = "why-not"
    WHETHER = "whether"
    DRILL_DOWN = "drill-down"
    BACK = "back"
    PICTURE = "picture"
    DEFINE = "define"
    ALTERNATIVE = "alternative"
    WHAT_IF = "what-if"
    COUNTERFACTUAL = "counterfactual"
    NEAR_MISS = "near-miss"
    BECAUSE = "because"
    CONSTRAIN = "constrain"
    CORRECT = "correct"
    REVIEW = "review"
    ACCEPT = "accept"
    REJECT = "reject"
    HELP = "help"
    END = "end"
    UNCLEAR = "unclear"


EXPLAINING = (Act.WHY, Act.WHY_NOT, Act.DRILL_DOWN, Act.ALTERNATIVE)
