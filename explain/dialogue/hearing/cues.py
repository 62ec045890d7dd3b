"""The English that signals each act of a plain question."""

import re
from dataclasses import dataclass
from typing import Literal, get_args

from explain.dialogue.hearing import openings, smallwords
from explain.dialogue.hearing.smallwords import any_of
from explain.dialogue.moves import Act

Topic = Literal["nothing", "goal", "thing", "predicate", "reason", "rule"]


@dataclass(frozen=True)
class Cue:
    """Words that signal an act, which depends on what the rest of the line is about.

    The words `along` may come with the cue and add nothing.
    """

    pattern: re.Pattern[str]
    along: str
    acts: dict[Topic, Act]
    in_words: bool = False
    afresh: bool = False


_EXPLAIN = "explain explanation show describe understand why how what more detail go reason learn"
_WHY: dict[Topic, Act] = {
    "nothing": Act.DRILL_DOWN,
    "reason": Act.DRILL_DOWN,
    "goal": Act.WHY,
    "thing": Act.WHY,
    "predicate": Act.DEFINE,
    "rule": Act.GLOBAL,
}
_MEANING: dict[Topic, Act] = {"predicate": Act.DEFINE, "rule": Act.GLOBAL}

AGAIN = Cue(
    any_of(r"(what|how) about|^and|^(the )?same (question )?for|^now( do(?= \S+$))?|too$|as well$"),
    "try",
    {"thing": Act.WHETHER, "goal": Act.WHETHER, "reason": Act.DRILL_DOWN, **_MEANING},
)

# The first cue that accounts for the whole line wins.
CUES = (
    Cue(
        any_of(
            r"bye|goodbye|quit|exit|stop|end|finish|finished|done|enough|farewell|see you|leave",
            r"(that is|that will be|that was) (all|it)|no (more|further|other) questions|^q$|ciao",
            r"nothing (else|more)|good night|(have|got|need) to (go|run)|gotta go|close|all set",
        ),
        "good later all today chat conversation session dialogue no help soon time helpful",
        {"nothing": Act.END},
    ),
    Cue(
        any_of(
            r"(what|which|anything) (\w+ )?((should|can|do) (i|we) |(i|we) should |to )"
            r"(need to )?(check|review|look at)|^review",
            r"suspicious|doubtful|mislabelled|mislabeled",
        ),
        "what which any anything show list example label rule model data look likely first",
        {"nothing": Act.REVIEW},
    ),
    Cue(
        any_of(
            r"help|commands?|options|instructions|usage|menu|lost|confused|stuck|hints?|suggestion"
            r"s",
            r"what (else |(kinds?|sorts?|types?) of \w+ |\w+ )?(can|could|should|may|do) (i|you|we)"
            r" (ask|do|say|type|answer|try|understand)",
            r"how (do|can|should) i (use|start|begin|ask|talk)|how does this"
            r"( \w+)? work|how to use",
            r"(who|what) are you|^(hi|hello|hey)( there)?$|what (to (ask|do|say|type)|now|next)",
            r"i do not (understand|get it|know)|capabilities",
        ),
        "what which how show list available use work next tool chat start not sure kind",
        {"nothing": Act.HELP},
    ),
    Cue(
        any_of(r"(start|begin) (all )?(over|again|afresh)|restart|reset|the (start|beginning)"),
        "go back take return start over chat conversation dialogue everything",
        {"nothing": Act.BACK},
        afresh=True,
    ),
    Cue(
        any_of(r"(an?|another|some|any|one|more|other|next|for) (examples?|instances?)|^examples?"),
        "show walk through explain how what one concrete",
        {"nothing": Act.WHY, "thing": Act.DEFINE, "rule": Act.GLOBAL},
        afresh=True,
    ),
    Cue(
        any_of(r"back|up|previous|return|undo|before|earlier|zoom out|backtrack|go higher"),
        "go take step level move where what last come bring head never way show reason jump "
        "explanation answer point parent goal",
        {"nothing": Act.BACK},
    ),
    Cue(
        any_of(
            r"words|text|textual|verbally|writing|(no|without|hide|stop|enough)( more| the)?"
            r" (pictures?|images?|drawings?|diagrams?)"
        ),
        f"{_EXPLAIN} back switch instead only plain put use prefer rather mode version",
        dict.fromkeys(("nothing", "goal", "reason"), Act.PICTURE),
        in_words=True,
    ),
    Cue(
        any_of(
            r"pictures?|images?|photos?|photographs?|pics?|diagrams?|drawings?|graphs?|figure",
            r"draw|sketch|illustrate|illustration|visual|visually|visuali[sz]e|visuali[sz]ation",
            r"graphically|graphic|depict|plot|looks? like|semantic net",
        ),
        f"{_EXPLAIN} display instead switch use make prefer rather view look form proof mode",
        dict.fromkeys(get_args(Topic), Act.PICTURE),
    ),
    Cue(
        any_of(
            r"other|another|alternatives?|alternatively|else|different|differently|additional",
            r"(more|further) (reasons|proofs|ways|explanations)|only "
            r"(reason|way|proof|explanation)",
            r"(?<=there a )second|next (proof|explanation)|besides",
        ),
        f"{_EXPLAIN} way proof prove anything something hold rule route argument try derive "
        "evidence justification reach apply cover find path derivation support exist",
        dict.fromkeys(("nothing", "goal"), Act.ALTERNATIVE),
    ),
    Cue(
        any_of(
            r"rules?|theory|hypothesis|learn|learned|learnt|overview|summary|summari[sz]e|overall",
            r"global|globally|criteria|big picture|patterns?|generally|in general|clauses|concept",
            r"how (does|do) (the model|you|it) (work|decide|classify)",
            r"(explain|describe|about|show( me)?|what is) (the|this|your) (whole )?model",
        ),
        f"{_EXPLAIN} which all list use find found whole general main display print when come up "
        "behind make data far define look mean work follow someone something else",
        {"nothing": Act.GLOBAL, "goal": Act.WHY, **_MEANING},
    ),
    Cue(
        any_of(
            r"what is (wrong|the (problem|matter)) with|rejected|excluded|ruled out",
            r"declined|refused|denied|turned down",
            r"what(?= .*(missing|lacks?|lacking))|missing|lacking|lacks?$",
        ),
        _EXPLAIN,
        dict.fromkeys(("nothing", "thing", "goal"), Act.WHY_NOT),
    ),
    Cue(
        any_of(r"(part|bit|point|step|condition)($| about| on| where| with)"),
        f"{_EXPLAIN} elaborate expand open",
        {"thing": Act.WHY, "goal": Act.WHY},
    ),
    Cue(
        any_of(
            r"mean|means|meant|meaning|define|defined|definition|stands? for|describe",
            r"what (counts|qualifies) as",
            r"what (exactly |actually )?(is|are)(?! (the|your) (reason|evidence))",
            r"(?<!more )(?<!what )(?<!how )about|(what|who)(?= .*(is|are)$)|what "
            r"(kind|sort|type) of",
        ),
        "what how explain understand word term relation predicate someone something else another "
        "other information info more anything everything",
        {"nothing": Act.DRILL_DOWN, "reason": Act.DRILL_DOWN, "thing": Act.DEFINE, **_MEANING},
    ),
    Cue(any_of(r"who (exactly )?is(?! an? )"), "", {"thing": Act.DEFINE}),
    Cue(
        any_of(
            r"when|conditions?|circumstances|it takes?|required|needed|takes|characteri[sz]es",
            r"(has|have|needs?) to|must",
        ),
        "what which under someone something else another other make hold must satisfy meet",
        {"goal": Act.WHY, **_MEANING},
    ),
    Cue(
        any_of(
            r"why|how( come| so)?(?! about| many| much)|reasons?|reasoning|justify|justification",
            r"what (makes?|made|causes?|caused|leads?|led|supports?|shows?|proves?)|grounds|basis",
            r"proof|prove|evidence|based on|(walk|take|talk) me through|convince|rationale",
            r"^y($|(?= not| is| do))|what is so(?= .* about)",
            r"because( of what)?$|what( is)?(?= stop| prevent)|says who|who says",
            r"what is it( about)?(?= .*(makes?|made|causes?) )",
        ),
        f"{_EXPLAIN} hold come conclusion behind sure follow someone something else another which "
        "work out arrive reach derive happen way supposed determine recognise recognize identify "
        "make end up answer result apply fire use",
        _WHY,
    ),
    Cue(
        any_of(
            r"explain|explanation|more|elaborate|expand|deeper|details?|detailed|further|continue",
            r"drill( down)?|dig|(go|carry|keep) (on|going)|unpack|clarify|zoom in|open|^and$",
            r"break (\w+ )?down|go into|where (does|did)(?= .*come from)|specific",
            r"i (still )?do not (understand|get|follow)",
        ),
        f"{_EXPLAIN} into down level step part point come information info look take",
        _WHY | {"thing": Act.DEFINE},
    ),
    Cue(
        any_of(r"show|display|see(?<!^i see)|view|look"),
        "what take",
        {**dict.fromkeys(get_args(Topic), Act.PICTURE), **_MEANING},
    ),
    Cue(
        any_of(
            r"no|nope|nah|wrong|incorrect|disagree|reject|nonsense|false|cancel|never mind|discard",
            r"not (really |quite )?"
            r"(right|true|correct|convinced|convincing|agree|accept|believe|buy)",
            r"(not make|makes no) sense|not think so|not good|unconvinced|doubt|rubbish|^n$",
        ),
        "sound seem look answer explanation way change",
        {"nothing": Act.REJECT},
    ),
    Cue(
        any_of(
            r"yes|yeah|yep|yup|sure|ok|okay|fine|good|great|correct|right|agree|agreed|accept|cool",
            r"makes? (perfect )?sense|got it|i see|understood|understand|thanks|thank|perfect|nice",
            r"alright|fair"
            r"( enough)?|convinced|convincing|clear|go ahead|keep|helpful|cheers|get it",
            r"exactly|indeed|reasonable|helps|explains it|excellent|^(that is )?true$",
        ),
        "sound seem look answer explanation very all change",
        {"nothing": Act.ACCEPT},
    ),
    AGAIN,
)
NO_CUE = Cue(
    any_of(),
    "hold list all correct yes else start begin",
    {"goal": Act.WHETHER, "thing": Act.DEFINE, "reason": Act.DRILL_DOWN, **_MEANING},
)

_PATTERNS = [
    *(smallwords.PADDING, smallwords.CHOICE, smallwords.RULE, smallwords.REASON),
    *openings.PROPOSALS.values(),
    *(cue.pattern for cue in CUES),
]
WORDS = frozenset(
    re.findall(
        r"(?<![\\\]])\b[a-z]{2,}\b(?!\[)",
        " ".join(
            [smallwords.FILLER_WORDS, *smallwords.PRONOUNS, *smallwords.REFLEXIVES, "never fail"]
            + [*smallwords.ASKERS, *smallwords.ANYTHING]
            + [pattern.pattern for pattern in _PATTERNS]
            + [pattern.pattern.replace("s?", "") for pattern in _PATTERNS]
            + [cue.along for cue in CUES]
        ),
    )
)
