"""The English that signals each act of a plain question."""

import re
from dataclasses import dataclass, field
from typing import Any, Literal, get_args

from proofwalk.explain.dialogue.acts import Act
from proofwalk.explain.dialogue.hearing import openings, rewording, smallwords
from proofwalk.explain.dialogue.hearing.smallwords import any_of

Topic = Literal["nothing", "goal", "thing", "predicate", "reason", "rule"]


@dataclass(frozen=True)
class Cue:
    """Words that signal an act, which depends on what the rest of the line is about.

    The words `along` may come with the cue and add nothing. The request gets the `flags`.
    """

    pattern: re.Pattern[str]
    along: str
    acts: dict[Topic, Act]
    flags: dict[str, Any] = field(default_factory=dict)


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

WHY = Cue(
    any_of(
        r"why|how( come| so)?(?! about| many| much)|reasons?|reasoning|justify|justification",
        r"what (makes?|made|causes?|caused|leads?|led|supports?|shows?|proves?)|grounds|basis",
        r"proof|prove|evidence|based on|(walk|take|talk) me through|convince|rationale",
        r"are you (sure|certain)|^is (that|this) (certain|right|correct|so)$|^really$",
        r"^y($|(?= not| is| do))|what is (so|special)(?=( .*)? about)",
        r"^what for$|because( of what)?$|what( is)?(?= stop| prevent)|says who|who says",
        r"what is it( about)?(?= .*(makes?|made|causes?) )",
    ),
    f"{_EXPLAIN} hold come conclusion behind sure follow someone something else another which "
    "work out arrive reach derive happen way supposed determine recognise recognize identify "
    "make end up answer result apply fire use assign choose calculate compute",
    _WHY,
)
WHEN = Cue(
    any_of(
        r"when|conditions?|circumstances|it takes?|required|needed|takes|characteri[sz]es",
        r"(has|have|needs?) to|must",
    ),
    "what which under someone something else another other make hold must satisfy meet",
    {"goal": Act.WHY, **_MEANING},
)
OTHER = Cue(
    any_of(
        r"other|another|alternatives?|alternatively|else|different|differently|additional",
        r"(more|further) (reasons|proofs|ways|explanations)|only "
        r"(reason|way|proof|explanation)",
        r"(?<=there a )second|next (proof|explanation)|besides",
    ),
    f"{_EXPLAIN} way proof prove anything something hold rule route argument try derive "
    "evidence justification reach apply cover find path derivation support exist "
    "suggestion option offer idea possibility",
    dict.fromkeys(("nothing", "goal"), Act.ALTERNATIVE),
)

# The first cue that accounts for the whole line wins.
CUES = (
    Cue(
        any_of(
            r"bye|goodbye|quit|exit|stop|end|finish|finished|done|enough|farewell|see you|leave",
            r"(that is|that will be|that was) (all|it|everything)|that will do|over and out",
            r"no (more|further|other) questions|^q$|ciao",
            r"nothing (else|more)|good night|(have|got|need) to (go|run)|gotta go|close|all set",
        ),
        "good later all today chat conversation session dialogue no help soon time helpful",
        {"nothing": Act.END},
    ),
    Cue(
        any_of(
            r"(what|which|anything) (\w+ )?((should|can|do) (i|we) |(i|we) should |to )"
            r"(need to )?(double )?(check|review|look at|verify|worry about)|^review",
            r"suspicious|suspect|doubtful|dubious|questionable|mislabelled|mislabeled",
            r"misclassified|outliers?",
            r"(labels?|examples|data) (\w+ ){0,3}(wrong|incorrect|off|odd|noisy)|contradicts?",
            r"(?<=where )(it|the model) (is wrong|fails)",
            r"(get|gets|got) wrong|(wrong|bad|noisy|incorrect) (labels?|examples)|errors|mistakes",
            r"(poorly|weakly|thinly|badly) supported|weak|weakest|shaky|unreliable|little support",
            r"worth (checking|reviewing|a second look)|problems (in|with) the data",
        ),
        "what which where any anything show list example label rule model data look likely first "
        "seem training make row most",
        {"nothing": Act.REVIEW},
    ),
    Cue(
        any_of(
            r"how (accurate|good|reliable|well|often)|accuracy|error rate|performance",
            r"(accurate|reliable|trustworthy|any good)$|trust",
        ),
        "what how much rule work perform fit data training test example overall score correct",
        {"nothing": Act.GLOBAL},
        {"scores": True},
    ),
    Cue(
        any_of(
            r"help|commands?|options|instructions|usage|menu|lost|confused|stuck|hints?",
            "suggestions",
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
        {"afresh": True},
    ),
    Cue(
        any_of(
            r"negative (examples?|cases?)|some(one|thing) (who|that) (is|was) (refused|rejected)"
        ),
        "show walk through explain another other",
        {"nothing": Act.WHY},
        {"afresh": True, "denied": True},
    ),
    Cue(
        any_of(r"(an?|another|some|any|one|more|other|next|for) (examples?|instances?)|^examples?"),
        "show walk through explain how what one concrete",
        {"nothing": Act.WHY, "thing": Act.DEFINE, "rule": Act.GLOBAL},
        {"afresh": True},
    ),
    Cue(
        any_of(r"back|up|previous|return|undo|before|earlier|zoom out|backtrack|go higher|rewind"),
        "go take step level move where what last come bring head never way show reason jump "
        "explanation answer point parent goal",
        {"nothing": Act.BACK},
    ),
    Cue(
        any_of(
            r"repeat|rephrase|say (that|it) again|more simply|simpler|plain english|^pardon",
            r"words|text|textual|verbally|writing",
            r"(no|without|hide|stop|enough|not show)( me| more| the)?"
            r" (pictures?|images?|drawings?|diagrams?)",
        ),
        f"{_EXPLAIN} back switch instead only plain put use prefer rather mode version",
        dict.fromkeys(("nothing", "goal", "reason"), Act.PICTURE),
        {"in_words": True},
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
    OTHER,
    Cue(
        any_of(r"thresholds?|cut ?offs?|rules? (uses?|mentions?|involves?|tests?|depends? on)"),
        "what which where use",
        dict.fromkeys(("nothing", "predicate", "thing"), Act.GLOBAL),
    ),
    Cue(
        any_of(
            r"rules?|theory|hypothesis|learn|learned|learnt|overview|summary|summari[sz]e|overall",
            r"global|globally|criteria|big picture|patterns?|generally|in general|clauses|concept",
            r"how (does|do) (the model|you|it) (work( out)?|decide|classify|tell|determine)",
            r"what (does|do) (the )?\w+ (look (at|for)|consider|care about|go by)$",
            r"what (decides|determines)|(what|which) (factors|features|columns)|the logic|policy",
            r"(explain|describe|about|show( me)?|what is) (the|this|your) (whole )?model",
        ),
        f"{_EXPLAIN} which all list use find found whole general main display print when come up "
        "behind make data far define look mean work follow someone something else who "
        "apply cover fire match matter important",
        {"nothing": Act.GLOBAL, "goal": Act.WHY, "thing": Act.WHY, **_MEANING},
    ),
    Cue(
        any_of(
            r"what (is|went) (wrong|the (problem|matter|issue))( with|$)",
            r"rejected|excluded|ruled out",
            r"declined|refused|denied|turned down|(they |you )?(say|said) no( to)?",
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
            r"what (counts|qualifies|do you (class|count|regard)) as",
            r"what (exactly |actually )?(is|are)(?! (the|your) (reason|evidence))",
            r"(?<!more )(?<!what )(?<!how )about|(what|who)(?= .*(is|are)$)|what "
            r"(kind|sort|type) of",
        ),
        "what how explain understand word term relation predicate someone something else another "
        "other information info more anything everything",
        {"nothing": Act.DRILL_DOWN, "reason": Act.DRILL_DOWN, "thing": Act.DEFINE, **_MEANING},
    ),
    Cue(any_of(r"who (exactly )?is(?! an? )"), "", {"thing": Act.DEFINE}),
    WHEN,
    WHY,
    Cue(
        any_of(
            r"explain|explanation|more|elaborate|expand|deeper|details?|detailed|further|continue",
            r"drill( down)?|dig|(go|carry|keep) (on|going)|unpack|clarify|zoom in|open|^and$",
            r"break (\w+ )?down|go into|where (does|did)(?= .*come from)|specific|source",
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
            r"(right|true|correct|convinced|convincing|agree|accept|believe|buy|fair)",
            r"not (sound|seem|look|feel|be) (right|correct|true)|not (so |too )?sure about|no way",
            r"(sounds?|seems?|looks?) (odd|off|strange|weird|fishy)|s[ck]eptical|hard to believe",
            r"(not make|makes no) sense|not think so|not good|unconvinced|doubt|rubbish|^n$",
        ),
        "sound seem look answer explanation way change",
        {"nothing": Act.REJECT},
    ),
    Cue(
        any_of(
            r"yes|yeah|yep|yup|sure|ok|okay|fine|good|great|correct|right|agree|agreed|accept|cool",
            r"makes? (perfect )?sense|got it|i see|understood|understand|thanks|thank|perfect|nice",
            r"alright|fair( enough)?|convinced|convincing|clear|go ahead|keep|helpful|cheers",
            "get it",
            r"sensible|logical|plausible|interesting|noted|gotcha|aha|awesome|brilliant|follow",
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
    *(smallwords.CHOICE, smallwords.RULE, smallwords.REASON),
    *(*openings.PROPOSALS.values(), openings.AMENDS),
    *(pattern for pattern, _ in (*rewording.ANYWHERE, *rewording.SUPPOSED)),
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
