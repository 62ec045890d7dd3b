"""The English that finds fault with a model."""

from proofwalk.explain.dialogue.hearing import smallwords
from proofwalk.explain.dialogue.hearing.smallwords import any_of

ASKS = any_of(
    r"^((and|but|so|no|ok|well|actually|sorry) )*(why|what|how|who|whom|which|when|where|if|suppose"
    r"|is|are|does|did|would|show|tell|explain|i mean|i meant)",
    r"why|what if",
)
OF_THE_MODEL = any_of(
    r"rules?|model|nothing to do with|irrelevant|wrong|mistake|not matter|ignored?",
    r"^(actually|in fact)(?!.* (can|could|must|will|would|to|i) )",
)

CORRECTIONS = any_of(r"corrections?|(have|did) (i|we) correct(ed)?")
UNDOES = any_of(r"undo|remove|delete|drop|revert|withdraw|cancel|forget|retract|(take|roll) back")
ALL = any_of(r"all|every|both")
LATEST = any_of(r"that|this|latest|previous|recent|my correction")
NTH = any_of(rf"({'|'.join(smallwords.NUMBERS)}|\d{{1,6}}(?:st|nd|rd|th)?)")

RULE = any_of(rf"(?:(?:in|for|from|to) )?(?:the )?{smallwords.RULE.pattern}")
THIS_RULE = any_of(r"((in|for|from|to) )?(this|that) rule|here")
_WRONG = r"wrong|incorrect|mistaken|false|an? (mistake|error)|not (true|right|correct|so)|nonsense"
WRONG = any_of(
    rf"^(no |nope )?((that|this|it|you|the model|the \w+) (is|are|was) )?({_WRONG})",
    r"^(no|nope|actually|in fact|in reality|correction|i disagree|you got (it|that) wrong)",
    r"(?<=is )(actually|really|in fact)|actually(?= \S)",
)

FORBIDS = any_of(
    r"(has|have|had|is) (got )?(nothing|not anything) to do with|(not have|has no) (any\w* )?"
    r"(to do with|bearing( on)?|effect( on)?|influence( on)?)",
    r"irrelevant|unimportant|unrelated|spurious|(a )?(coincidence|red herring|shortcut|artefact)",
    r"not (matter|count$|relevant|important|be (used|considered|a factor)|a factor)",
    r"(should|must|ought to|can) be (ignored|disregarded|excluded|left out|dropped|forbidden)",
    r"(plays? no|not play an?y?) (role|part)|(makes? no|not make any?) difference",
    r"(not|never|stop) (us(e|ing)|mention(ing)?|(depend|rely)(ing)? on|look(ing)? at|consider)",
    r"ignore|disregard|leave out|forbid|ban|exclude|pay no attention to|forget about",
)
REQUIRES = any_of(
    r"((should|must) (also )?)?(requires?|check)( that)?|add (the|a) condition( that)?",
    r"(has|have|needs?|ought) to|must|should|only (if|when)|(is|are) (also )?(required|necessary)",
    r"(?<=also )needs?",
)
PERSONAL = any_of(r"^(i|we|you)(?!.* (requires?|check|condition))")
ALSO = any_of(r"also|too|as well|in addition|additionally")
SIGNS = {
    "at least": (">=", "<"),
    "at most": ("=<", ">"),
    **dict.fromkeys(("more than", "over", "above"), (">", "=<")),
    **dict.fromkeys(("less than", "fewer than", "under", "below"), ("<", ">=")),
}
"""The comparison, and the one that denies it."""
BOUND = any_of(rf"(?:of )?({'|'.join(SIGNS)}) (-?\d+(?:\.\d+)?)")

SHOULD = any_of(r"should|ought to")
FLIPS = any_of(r"mislabell?ed|misclassified|(labell?ed|classified) (wrongly|incorrectly)")
SIDE = any_of(
    r"(should|must)(?=( not)? be (an? )?(positive|negative|true|false|yes|no)( \w+)?$)",
    r"^(re)?(label|mark)(?= .* as )|(be|as|is) (an? )?(positive|negative)( example| case)?$",
    r"(be|as) (an? )?(true|false|yes|no)$",
    FLIPS.pattern,
)
NO = any_of(r"(negative|false|no)( example| case)?$")
ELLIPSIS = any_of(r"^(it|he|she|they) (is|are|does|do|has|have)( not)?$")
RATHER = any_of(r"rather than|instead of")
CONTRASTS = any_of(
    r"^\S+.* (is|are|has|have) (?!not ).+ (not|rather than|instead of) \S+",
    r"(is|are|has|have|does) not .+ (but|(he|she|it|they) (is|are|has|have)) \S+",
)
VERB = any_of(r"is|are|has|have|does|do")
HELPER = any_of(VERB.pattern, r"did|was|were|can|should|must|will|really|actually")
