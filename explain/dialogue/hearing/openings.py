"""The English that marks a proposal, and the words at which such a line falls into parts."""

from explain.dialogue.hearing.smallwords import any_of
from explain.dialogue.moves import Act

# These are recognised whatever else the line holds.
PROPOSALS = {
    Act.COUNTERFACTUAL: any_of(
        r"what (would|will|does|must|should|needs?|has) .*(change|changed|different|differ)",
        r"what (\w+ )?(would|will|does|do|must|should) (\S+ ){1,2}(need|have to do)",
        r"what (could|can|should) \S+ (do|have done) differently",
        r"what would (make|it take|stop|prevent|flip|turn)",
        r"(would|will) .*(have|need) to|counterfactuals?",
        r"(smallest|minimal|least|fewest) changes?|flip|how (could|can|might) .* (become|made)",
        r"(how|what) (could|can|might|would) (\w+ )?change (it|that|this|the \w+)$",
    ),
    Act.WHAT_IF: any_of(
        r"what if|^(and |but |now )?(if|suppose|supposing|imagine|assume|assuming|pretend)",
        r"(would|will|happens?|still) (.* )?(if|without)|if .* (were|had|would)|hypothetically",
        r"let us (say|suppose|assume|imagine|pretend)|(what|how) about (if|without)",
        r"^(and |but |now )?without(?! (the )?(pictures?|images?|drawings?|diagrams?))",
        r"^(and |but |now )?(add|remove) §|^(would|will) (?!you).* with",
    ),
    Act.NEAR_MISS: any_of(
        r"near (miss|misses)|rather than|instead of|as opposed to|counterexamples?|borderline",
        r"(similar|closest|nearest|close|contrasting) (\w+ )?(examples?|cases?|negatives?|one)",
        r"why .+ (but|and) (.+ )?not|almost|nearly|compare|contrast|difference between|differ from",
        r"(similar|closest|nearest)(?= to|$)|most (similar|like)|(someone|anyone|somebody) like",
    ),
    Act.BECAUSE: any_of(
        r"because(?= \S)|due to|(does|did) .* matter|is .* (the reason|relevant)$|is that why",
        r"(anything|something) to do with|depend on (?=\S)",
        r"^(does|did|is|was) .* (plays? an? (role|part)|makes? (a|any) difference|a factor)",
        r"^(does|did) (it|that|this) depend on|^(is|was) .* important$",
    ),
    Act.CONSTRAIN: any_of(
        r"nothing to do with|irrelevant|(does|should) not matter|not (relevant|important)",
        r"(do|should|must) not (use|mention|depend|rely)|never use|stop using|ignore|leave out",
        r"^(?!wh|how).*((has|have|needs?) to|must( also| not)?) (be|have|use)|forbid",
    ),
    Act.CORRECT: any_of(
        r"(wrong|incorrect|mistake|mistaken|not (true|right|correct)) "
        r"(?!that).*(is|does|has|not) .+",
        r"^(no|nope|actually) "
        r"(?!i |that |it is not|why|what|how|who|is |does ).*(is|does|has|not) .+",
        r"^(?!(.* )?(why|how) |what|is |does )\S+ (is|has) .+ not .+",
        r"should (not )?be (a )?(positive|negative)|mislabell?ed|relabel",
    ),
}

HOW_COULD = any_of(
    r"how (could|can|might|would|do|does) (?!you)\S+",
    r"what (else )?(could|can|should|must) (?!you)\S+ do",
)
SUPPOSE = any_of(
    "if|suppose|supposing|imagine|assume|assuming|pretend|hypothetically|without|add|remove",
    r"(?<=let us )say|with(?= §| an? )",
)
LEADS = {word: word for word in ("with", "without", "add", "remove")}
WOULD = any_of(r"(?<!he )(?<!\bi )(would|will)(?! (be|have|not) )")
ASKS = any_of(r"^(is|are|was|does|do|did|can|could|would|will|what|why|how)")
AUXILIARY = any_of(r"^(is|are|was|were|does|do|did)")
IN_PLACE_OF = any_of(r"instead of|rather than")
VERSUS = any_of(r"rather than|instead of|as opposed to|(but|and)( not)?|differs? from")
BECAUSE = any_of(
    r"because( of)?|due to|(anything|something) to do with|depends? on|matter (that|if|whether)"
)
MATTERS = any_of(
    r"matters?|the reason|relevant|important|a factor|that why",
    r"plays? an? (role|part)|makes? (a|any) difference",
)

# Words that add nothing to a question about an outcome, a change, a likeness or a cause.
OF_OUTCOME = """
    outcome result decision verdict answer happen decline reject refuse deny hold change different
    instead
"""
OF_CHANGE = """
    what how take make differ need must smallest minimal least fewest flip turn become order show
    counterfactual else around differently
"""
OF_LIKENESS = """
    what which who why how show find near miss similar closest nearest close contrasting negative
    counterexample borderline almost nearly compare contrast difference between differ most other
    someone anyone somebody opposite where go way
"""
OF_DEGREE = "high low old young big small large much many enough not"
