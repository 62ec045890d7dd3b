"""The words that signal no act: filler, pronouns, numbers and other ways to point.

Patterns are matched against a line's words in lower case, with contractions opened and no marks.
"""

import re

from proofwalk.explain.dialogue.hearing.tokens import stems


def any_of(*patterns: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\S)(?:{'|'.join(patterns)})(?!\S)")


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
    already currently honestly actual marked flagged rated remind definitely
    precisely truly ever wow huh anyhow
"""
FILLER = stems(FILLER_WORDS)
IDLE = FILLER | stems("not no use rule all any anywhere everywhere")
NEGATIONS = stems("not never no non fail false untrue stop prevent avoid lose")
PRONOUNS = ("he", "she", "him", "her", "his", "they", "them", "their")
POINTERS = ("it", "its", "this", "that")
REFLEXIVES = ("himself", "herself", "itself", "themselves")
ASKERS = ("who", "whom", "whose", "what", "which", "where")
BEFORE_A_NOUN = ("a", "an", "which", "what", "do", "are", "similar", "closest", "nearest")
ANYTHING = ("something", "anything", "someone", "anyone", "somebody", "anybody")

# Turns of phrase whose words would otherwise be read as a negation, a pronoun or a cue.
PADDING = any_of(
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
    return any_of(rf"({_NTH}) (?:{nouns})", rf"(?:{nouns}) (?:number |no )?({_N})", *others)


_BARE = r"^(\d{1,6})(?: please)?$"
CHOICE = _numbered("option|choice|suggestion", _BARE)
RULE = _numbered("rule|clause")
REASON = _numbered(
    "reason|point|step|condition|premise|part|item|fact|line|statement|bullet|claim|number|thing",
    rf"({_NTH})(?: one| of (?:those|these|them)(?: reasons)?|$|(?= please| hold| true))",
    _BARE,
)
YES_NO = any_of(
    r"^(is|are|was|were|does|do|did|has|can|could|will|would) (?!you )\S+",
    r"(is|are|does|do) (it|he|she|they)",
)
QUESTION = any_of(r"^((and|but|so) )?(is|are|was|were|does|did|would|should)(?= \S+ \S)")
WHO = any_of(r"^(who|which)")
OBJECTION = any_of(r"(?<=\S )(so |then )?why not( then)?$")
THE_OTHER = any_of("the other (reason|one)")
GENERIC = any_of(
    r"do|are|something|anything|someone|anyone|things?|some|(is|makes?|does) an?|generally",
    r"in general|assigned|decided|determined|chosen|calculated|computed",
)
ANEW = any_of("same|now")
FIRST_PERSON = any_of(
    r"i(?! (would like|want|wonder|was wondering|see|mean|understand|ask|know|think|said|meant|"
    r"added|removed|gave|put|left|took|replaced|swapped|dropped|raised|lowered|changed|set))",
    r"my(?! question)|(?<=for )me|(?<=about )me|(?<=give )me(?= the)|(?<=get )me|(?<=make )me",
    r"(?<=like )me|(?<=to )me|(?<=stop )me|(?<=not )me|(?<=than )me|(?<=with )me",
)
CLASS = any_of(r"class|category|label|prediction|classification")
CLASSED_AS = any_of(
    r"(classed|classified|labell?ed|predicted) (as|to be)|(belongs?|falls?) (to|in|into)$"
)
