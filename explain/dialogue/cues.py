"""The English that signals each act, and the words that signal nothing.

Patterns are matched against a line's words in lower case, with contractions opened and no marks.
"""

import re
from dataclasses import dataclass
from typing import Literal, get_args

from explain.dialogue.moves import Act
from explain.dialogue.tokens import stems

Topic = Literal["nothing", "goal", "thing", "predicate", "reason", "rule"]


def _any(*patterns: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\S)(?:{'|'.join(patterns)})(?!\S)")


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


FILLER_WORDS = """
    a an the is are was were be been am do does did can could would will should shall i me my we us
    our you your it its that this these those there here of to for in on at by with as about from
    and but so then now well also too just really actually exactly indeed still even again please
    kindly ok okay oh ah hm hmm um uh er hey hi hello thanks thank sorry right alright great cool
    tell say said know think believe claim want like wish need wonder curious ask question let give
    get see check confirm verify whether model system computer program according predict prediction
    classify classified classed considered consider count regard label labelled labeled deemed call
    conclude decide true case fact one thing example quick quickly briefly bit little some any may
    might possible maybe perhaps anyway basically simply mind able have cheers though however yet
    already currently honestly actual marked flagged rated
"""
FILLER = stems(FILLER_WORDS)
NEGATIONS = stems("not never no non fail false untrue stop prevent")
PRONOUNS = ("he", "she", "him", "her", "his", "they", "them", "their")
POINTERS = ("it", "its", "this", "that")
REFLEXIVES = ("himself", "herself", "itself", "themselves")
ASKERS = ("who", "whom", "whose", "what", "which", "where")
ANYTHING = ("something", "anything", "someone", "anyone", "somebody", "anybody")

# Turns of phrase whose words would otherwise be read as a negation, a pronoun or a cue.
PADDING = _any(
    r"(is it|it is)(?= (not |really |actually )?(true|the case|so|correct|right|false) \S)",
    r"two (people|things|persons)",
    r"(?<=why )is it(?= that)|(?<=how )is it(?= that)",
    r"(?<=is it )(correct|right)(?= \S)",
    r"i (still )?(do|can) not (quite |really )?(understand|get|see|know)(?= (why|how|what|if))",
    r"i (still )?(do|can) not (quite |really )?(understand|get|follow)( it| that)?(?= why| how)",
    r"^(no|nope)(?= (i mean|why|what|who|how|show|tell|go))|(?<=^no )i meant?|^i meant?(?= )",
    r"or not|yes or no|true or false|by any chance|by the way|on earth|the (hell|heck)",
    r"(going|manage[sd]?|(happen|seem)(s|ed)?|turn(s|ed)? out) to(?= \S)",
    r"((?<=he )|(?<=it )|(?<=they ))at least(?= [a-z])",
    r"out of (curiosity|interest)|excuse me|if (you can|possible|you do not mind)|i guess",
    r"(?<=tell me )if|(?<=know )if|(?<=check )if|(?<=wonder )if|(?<=wondering )if|(?<=see )if",
    r"(?<=decide )if|(?<=determine )if|(?<=predict )if|(?<=judge )if",
    r"(?<=ask )if|(?<=say )if|(?<=confirm )if|(?<=curious )if|find out( if)?|at all|hold on|wait",
    r"help me (to )?(?=understand|see)\w+|good (morning|afternoon|evening)|so much|very much|a lot",
    r"(?<= )(?<!why )(is|does) (not (he|she|it)|(he|she|it) not)$",
)

_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth"
_CARDINALS = "one two three four five six seven eight nine ten"
NUMBERS = {
    word: number
    for words in (_ORDINALS, _CARDINALS)
    for number, word in enumerate(words.split(), 1)
} | {"former": 1, "latter": -1, "last": -1, "final": -1, "middle": -2}
_NTH = rf"{_ORDINALS.replace(' ', '|')}|former|latter|last|final|middle|\d{{1,6}}(?:st|nd|rd|th)"
_N = rf"{_CARDINALS.replace(' ', '|')}|\d{{1,6}}"


def _numbered(nouns: str, *others: str) -> re.Pattern[str]:
    """The number is in the one group that matches."""
    return _any(rf"({_NTH}) (?:{nouns})", rf"(?:{nouns}) (?:number |no )?({_N})", *others)


_BARE = r"^(\d{1,6})(?: please)?$"
CHOICE = _numbered("option|choice|suggestion", _BARE)
RULE = _numbered("rule|clause")
REASON = _numbered(
    "reason|point|step|condition|premise|part|item|fact|line|statement|bullet|claim|number|thing",
    rf"({_NTH})(?: one| of (?:those|these|them)(?: reasons)?|$|(?= please| hold| true))",
    _BARE,
)
YES_NO = _any(
    r"^(is|are|was|were|does|do|did|has|can|could|will|would) (?!you )\S+",
    r"(is|are|does|do) (it|he|she|they)",
)
OBJECTION = _any(r"(?<=\S )(so |then )?why not( then)?$")
THE_OTHER = _any("the other (reason|one)")
ANEW = _any("same|now")
HOW_MANY = _any("how (many|much)")

# These are recognised whatever else the line holds.
PROPOSALS = {
    Act.COUNTERFACTUAL: _any(
        r"what (would|will|does|must|should|needs?|has) .*(change|changed|different|differ)",
        r"what would (make|it take|stop|prevent|flip|turn)",
        r"(would|will) .*(have|need) to|counterfactuals?",
        r"(smallest|minimal|least|fewest) changes?|flip|how (could|can|might) .* (become|made)",
    ),
    Act.WHAT_IF: _any(
        r"what if|^(and |but |now )?(if|suppose|supposing|imagine|assume|assuming|pretend)",
        r"(would|will|happens?|still) (.* )?(if|without)|if .* (were|had|would)|hypothetically",
        r"let us (say|suppose|assume|imagine|pretend)",
    ),
    Act.NEAR_MISS: _any(
        r"near (miss|misses)|rather than|instead of|as opposed to|counterexamples?|borderline",
        r"(similar|closest|nearest|close|contrasting) (\w+ )?(examples?|cases?|negatives?|one)",
        r"why .+ (but|and) (.+ )?not|almost|nearly|compare|contrast|difference between|differ from",
    ),
    Act.BECAUSE: _any(
        r"because(?= \S)|due to|(does|did) .* matter|is .* (the reason|relevant)$|is that why",
        r"(anything|something) to do with|depend on (?=\S)",
    ),
    Act.CONSTRAIN: _any(
        r"nothing to do with|irrelevant|(does|should) not matter|not (relevant|important)",
        r"(do|should|must) not (use|mention|depend|rely)|never use|stop using|ignore|leave out",
        r"^(?!wh|how).*((has|have|needs?) to|must( also| not)?) (be|have|use)|forbid",
    ),
    Act.CORRECT: _any(
        r"(wrong|incorrect|mistake|mistaken|not (true|right|correct)) "
        r"(?!that).*(is|does|has|not) .+",
        r"^(no|nope|actually) "
        r"(?!i |that |it is not|why|what|how|who|is |does ).*(is|does|has|not) .+",
        r"^(?!(.* )?(why|how) |what|is |does )\S+ (is|has) .+ not .+",
        r"should (not )?be (a )?(positive|negative)|mislabell?ed|relabel",
    ),
}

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
    _any(r"(what|how) about|^and|^(the )?same (question )?for|^now( do(?= \S+$))?|too$|as well$"),
    "try",
    {"thing": Act.WHETHER, "goal": Act.WHETHER, "reason": Act.DRILL_DOWN, **_MEANING},
)

# The first cue that accounts for the whole line wins.
CUES = (
    Cue(
        _any(
            r"bye|goodbye|quit|exit|stop|end|finish|finished|done|enough|farewell|see you|leave",
            r"(that is|that will be|that was) (all|it)|no (more|further|other) questions|^q$|ciao",
            r"nothing (else|more)|good night|(have|got|need) to (go|run)|gotta go|close|all set",
        ),
        "good later all today chat conversation session dialogue no help soon time helpful",
        {"nothing": Act.END},
    ),
    Cue(
        _any(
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
        _any(r"(start|begin) (all )?(over|again|afresh)|restart|reset|the (start|beginning)"),
        "go back take return start over chat conversation dialogue everything",
        {"nothing": Act.BACK},
        afresh=True,
    ),
    Cue(
        _any(r"(an?|another|some|any|one|more|other|next|for) (examples?|instances?)|^examples?"),
        "show walk through explain how what one concrete",
        {"nothing": Act.WHY, "thing": Act.DEFINE, "rule": Act.GLOBAL},
        afresh=True,
    ),
    Cue(
        _any(r"back|up|previous|return|undo|before|earlier|zoom out|backtrack|go higher"),
        "go take step level move where what last come bring head never way show reason jump "
        "explanation answer point parent goal",
        {"nothing": Act.BACK},
    ),
    Cue(
        _any(
            r"words|text|textual|verbally|writing|(no|without|hide|stop|enough)( more| the)?"
            r" (pictures?|images?|drawings?|diagrams?)"
        ),
        f"{_EXPLAIN} back switch instead only plain put use prefer rather mode version",
        dict.fromkeys(("nothing", "goal", "reason"), Act.PICTURE),
        in_words=True,
    ),
    Cue(
        _any(
            r"pictures?|images?|photos?|photographs?|pics?|diagrams?|drawings?|graphs?|figure",
            r"draw|sketch|illustrate|illustration|visual|visually|visuali[sz]e|visuali[sz]ation",
            r"graphically|graphic|depict|plot|looks? like|semantic net",
        ),
        f"{_EXPLAIN} display instead switch use make prefer rather view look form proof mode",
        dict.fromkeys(get_args(Topic), Act.PICTURE),
    ),
    Cue(
        _any(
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
        _any(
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
        _any(
            r"what is (wrong|the (problem|matter)) with|rejected|excluded|ruled out",
            r"what(?= .*(missing|lacks?|lacking))|missing|lacking|lacks?$",
        ),
        _EXPLAIN,
        dict.fromkeys(("nothing", "thing", "goal"), Act.WHY_NOT),
    ),
    Cue(
        _any(r"(part|bit|point|step|condition)($| about| on| where| with)"),
        f"{_EXPLAIN} elaborate expand open",
        {"thing": Act.WHY, "goal": Act.WHY},
    ),
    Cue(
        _any(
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
    Cue(_any(r"who (exactly )?is(?! an? )"), "", {"thing": Act.DEFINE}),
    Cue(
        _any(
            r"when|conditions?|circumstances|it takes?|required|needed|takes|characteri[sz]es",
            r"(has|have|needs?) to|must",
        ),
        "what which under someone something else another other make hold must satisfy meet",
        {"goal": Act.WHY, **_MEANING},
    ),
    Cue(
        _any(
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
        _any(
            r"explain|explanation|more|elaborate|expand|deeper|details?|detailed|further|continue",
            r"drill( down)?|dig|(go|carry|keep) (on|going)|unpack|clarify|zoom in|open|^and$",
            r"break (\w+ )?down|go into|where (does|did)(?= .*come from)|specific",
            r"i (still )?do not (understand|get|follow)",
        ),
        f"{_EXPLAIN} into down level step part point come information info look take",
        _WHY | {"thing": Act.DEFINE},
    ),
    Cue(
        _any(r"show|display|see(?<!^i see)|view|look"),
        "what take",
        {**dict.fromkeys(get_args(Topic), Act.PICTURE), **_MEANING},
    ),
    Cue(
        _any(
            r"no|nope|nah|wrong|incorrect|disagree|reject|nonsense|false|cancel|never mind|discard",
            r"not (really |quite )?"
            r"(right|true|correct|convinced|convincing|agree|accept|believe|buy)",
            r"(not make|makes no) sense|not think so|not good|unconvinced|doubt|rubbish|^n$",
        ),
        "sound seem look answer explanation way change",
        {"nothing": Act.REJECT},
    ),
    Cue(
        _any(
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
    _any(),
    "hold list all correct yes else start begin",
    {"goal": Act.WHETHER, "thing": Act.DEFINE, "reason": Act.DRILL_DOWN, **_MEANING},
)

_PATTERNS = [PADDING, CHOICE, RULE, REASON, *PROPOSALS.values(), *(cue.pattern for cue in CUES)]
WORDS = frozenset(
    re.findall(
        r"(?<![\\\]])\b[a-z]{2,}\b(?!\[)",
        " ".join(
            [FILLER_WORDS, *PRONOUNS, *REFLEXIVES, *ASKERS, *ANYTHING, "never fail"]
            + [pattern.pattern for pattern in _PATTERNS]
            + [pattern.pattern.replace("s?", "") for pattern in _PATTERNS]
            + [cue.along for cue in CUES]
        ),
    )
)
