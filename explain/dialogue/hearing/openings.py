"""The English that marks a proposal, and the words at which such a line falls into parts."""

from proofwalk.explain.dialogue.acts import Act
from proofwalk.explain.dialogue.hearing.smallwords import any_of

_MATTERS = (
    r"(the|an?) (\w+ )?(reason|cause|factor|problem|issue|culprit|explanation)( why| for| behind)?",
    r"(matter|affect|influence|contribute|cause)s?|relevant|(un)?important|that why|to blame",
    r"(used|considered|looked at)(?=$| here| by| in)",
    r"irrelevant|responsible|decisive|significant|taken into account|count (against|for)",
    r"plays? (an?|any|no) (\w+ )?(role|part)|makes? (a|any|no|the) (\w+ )?difference",
    r"(have|has|had) (an|any|no) (\w+ )?(effect|impact|influence|bearing)",
    r"(anything|something|nothing) to do with(?= (it|this|that|the (outcome|result|decision))$)",
)
_USES = r"^(does|do|did) (it|you|(the|any) (model|rules?)) (use|consider|look at|care about)(?= \S)"
_YES_NO = r"^((and|but|so|ok|then) )*(does|did|do|is|was|are|were|has|could it be)"

# These are recognised whatever else the line holds.
PROPOSALS = {
    Act.COUNTERFACTUAL: any_of(
        r"what (would|will|does|must|should|needs?|has) .*(change|changed|different|differ)",
        r"what (\w+ ){0,2}(would|will|does|do|must|should) (\S+ ){1,3}(need|have to do)",
        r"what (could|can|should) \S+ (do|have done) differently|what (can|could) \S+ change",
        r"what (\w+ ){0,2}(would|could|might) "
        r"(make|it take|stop|prevent|flip|turn|let|allow|enable|help|get|have prevented)",
        r"(would|will) .*(have|need) to|counterfactuals?|what (is|would be) (needed|required)$",
        r"(smallest|minimal|minimum|least|fewest|easiest|simplest|quickest) (changes?|way|fix)",
        r"flip|how (could|can|might) .* (become|made|avoided|prevented|fixed|changed|reversed)",
        r"(how|what) (could|can|might|would|do) (\w+ )?(change|fix|reverse|improve|overturn) "
        r"(it|that|this|the \w+)$",
        r"(what|which) (circumstances|conditions|situation|scenario) (would|could)",
        r"^how (close|far off|far away|near) (is|was|are|were|am)",
        r"^when would|^is there (any|a) way|^is there anything \S+ (can|could) (do|change)",
        r"^how (?!come)(\w+ ){1,4}((would|will|must|should) .*(need|be)|does .*(need|have) to)",
    ),
    Act.WHAT_IF: any_of(
        r"what if|^(and |but |now )?(if|suppose|supposing|imagine|assume|assuming|pretend)",
        r"(would|will|happens?|still) (.* )?(if|without)|if .* (were|had|would)|hypothetically",
        r"let us (say|suppose|assume|imagine|pretend)|(what|how) about (if|without)",
        r"^(and |but |now )?without(?! (the )?(pictures?|images?|drawings?|diagrams?))",
        r"^(and |but |now )?(add|remove) §|^(would|will) (?!you).* with",
        r"^(could|can|does|is) (?!you).* (if|without)(?= \S)|^(and|what about|how about) with",
        r"^with .* (would|will)|^would .* have \w+ .*at \d+",
    ),
    Act.NEAR_MISS: any_of(
        r"near (miss|misses)|rather than|instead of|as opposed to|counterexamples?|borderline",
        r"(close|contrasting) (\w+ )?(examples?|cases?|negatives?|one)",
        r"why .+ (but|and|while|whereas|when|yet) (.+ )?not|almost|nearly|compared?|contrast",
        r"differen(t|ces?) between|(differs?|different) from|distinguish(es)?|separates",
        r"sets .+ apart",
        r"^how (do|does|are) .+ (differ|different)$|versus|vs",
        r"similar|comparable|closest|nearest(?! rule)|most like|(some|any)(one|body|thing) like",
    ),
    Act.BECAUSE: any_of(
        r"because(?= \S)|due to|is that why|(anything|something) to do with|depend on(?= \S)",
        rf"{_YES_NO} (?!there |(that|this|it) the only).*({'|'.join(_MATTERS)})",
        _USES,
        r"^(so|then) .* (nothing to do with|not matter|irrelevant)",
        r"^(what (role|part) (does|did) .+ play|how (important|relevant) (is|was))",
        r"^how does .+ affect",
    ),
}
GUESS = any_of(r"^((and|but|so|or) )*(is|was) it (just |only )?(?=the|his|her|its|my|their)\w+")
AMENDS = any_of(
    r"nothing to do with|irrelevant|(does|should) not matter|not (relevant|important)",
    r"(do|should|must) not (use|mention|depend|rely)|never use|stop using|ignore|leave out",
    r"^(?!wh|how).*((has|have|needs?) to|must( also| not)?) (be|have|use)|forbid",
    r"(wrong|incorrect|mistake|mistaken|not (true|right|correct)) "
    r"(?!that).*(is|does|has|not) .+",
    r"^(no|nope|actually) "
    r"(?!i |that |it is not|why|what|how|who|is |does ).*(is|does|has|not) .+",
    r"^(?!(.* )?(why|how) |what|is |does )\S+ (is|has) .+ not .+",
    r"should (not )?be (a )?(positive|negative)|mislabell?ed|relabel",
    r"rule \S+ (is|seems|looks) (wrong|incorrect|bad)|^(delete|remove|drop|change|fix) rule",
)
"""A correction or a constraint, which is read elsewhere if it can be."""

HOW_COULD = any_of(
    r"how (could|can|might|would|do|does) (?!you)\S+",
    r"what (else )?(could|can|should|must) (?!you)\S+ do",
    r"what (are|were) .*options|any (hope|chance)",
)
SUPPOSE = any_of(
    "if|suppose|supposing|imagine|assume|assuming|pretend|hypothetically|without|add|remove",
    r"(?<=let us )say|with(?= §| an? | no | \d)|(?<=^and )with|(?<=about )with",
)
LEADS = {word: word for word in ("with", "without", "add", "remove")}
WOULD = any_of(r"(?<!he )(?<!\bi )(would|will)(?! (be|have|not) )")
ASKS = any_of(r"^(is|are|was|does|do|did|can|could|would|will|what|why|how)")
AUXILIARY = any_of(r"^(is|are|was|were|does|do|did)")
IN_PLACE_OF = any_of(r"instead of|rather than")
VERSUS = any_of(
    r"rather than|instead of|as opposed to|(but|and)( not)?|while|whereas|when|yet|versus|vs|from"
)
BECAUSE = any_of(
    r"because( of)?|due to|(any|some|no)thing to do with|depends? on|matter (that|if|whether)",
    _USES,
    r"matter(?= (where|what|which|who|how))",
)
MATTERS = any_of(*_MATTERS, r"play(?=$| in| here)")
REFUSAL = any_of(r"refused|rejected|declined|denied|turned down")
MERELY = any_of(r"(?<!the )only")
WHAT_AMOUNT = any_of(r"^(what|how much) (does|do|would|will|must) \S+ (need|have) to \w+$")
NEEDED = any_of(
    r"(have|has|needs?) to( be| go| get| drop| rise| fall)?|needs?|be(?=$| for)",
    r"(?<!what )(?<!else )would(?= make| let| get| stop| prevent| flip| change)",
)

# Words that add nothing to a question about an outcome, a change, a likeness or a cause.
OF_OUTCOME = """
    outcome result decision verdict answer happen decline reject refuse deny hold change different
    instead help enough
"""
OF_CHANGE = """
    what how take make differ need must smallest minimal least fewest flip turn become order show
    counterfactual else around differently let allow enable help fix reverse improve overturn way
    easiest simplest quickest minimum circumstance condition situation scenario under which when
    anything require close far off away near option hope chance
"""
OF_LIKENESS = """
    what which who why how show find near miss similar closest nearest close contrasting negative
    counterexample borderline almost nearly compare contrast difference between differ most other
    someone anyone somebody opposite where go way comparable distinguish separate set apart
    different something anything another
"""
OF_DEGREE = """
    high low old young big small large much many few little enough not strong weak long short far
    heavy fast slow good bad poor lack higher lower older younger bigger smaller more less longer
"""
OF_CAUSE = "both what where which who how main mainly partly role part"
