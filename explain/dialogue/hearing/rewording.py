"""Turns of phrase, each with the plainer words that it comes to. No plainer words: it is padding.

In the plainer words, a digit stands for that group of the pattern.
"""

import re
from collections.abc import Callable, Container, Sequence

from proofwalk.explain.dialogue.hearing.smallwords import PADDING, any_of
from proofwalk.explain.dialogue.hearing.tokens import Token, split, spoken, stem

Rewordings = Sequence[tuple[re.Pattern[str], str]]


def _table(*pairs: tuple[str, str]) -> Rewordings:
    return [(any_of(pattern), plain) for pattern, plain in pairs]


_UNITS = (
    r"(?:year|month|week|day|hour|minute|min|second|dollar|euro|pound|kilo|kilogram|gram|degree|"
    r"metre|meter|kilometre|kilometer|mile|litre|liter|knot)s?|percent|kg|km h|kmh|km|mph|cm|mm|ml"
)
_BOUNDS = "more than|less than|over|under|above|below"
_WE = r"(?:we|i|you|someone|somebody)"
_NAME = r"(?:(?:the|an?|his|her|its|my) )?\S+"

ANYWHERE = (
    *_table((r"^(?:(?:no|sorry) )*i meant?(?= (?:the )?\S+$)", "and")),
    (PADDING, ""),
    *_table(
        (r"how (?:many|much)(?! (?:\w+ ){0,3}(?:would|will|must|should) )", "what"),
        (
            r"(?:allowed|permitted|entitled|authori[sz]ed|eligible|cleared|qualif(?:y|ies)) to",
            "can",
        ),
        (r"(?:likely|expected|predicted|meant|due|bound|said) to(?= be| have| get)", ""),
        (r"the (?:number|amount|level|quantity) of(?= [a-z])", "the"),
        (rf"(-?[\d.]+) (?:{_UNITS})(?: old| of| an? (?:month|year|week))?", "1"),
        (r"no longer|not any (?:more|longer)|(?:get|got|getting) rid of", "not"),
        (r"any ?more$|in the first place|in this case|in any way|in particular|specifically", ""),
        (r"(?:keep|block|hold|bar)(?:s|ing|ed)? (\S+(?: \S+)?) (?:back )?from", "stops 1"),
        (r"(?:is|was) holding (\S+) back|(?:holds|held) (\S+) back", "stops 1 2"),
        (
            r"^say(?: that)?(?= (?:we|he|she|they|i) | (?:the )?\S+ (?:had|were|was|did) )",
            "suppose",
        ),
        (r"what happens (?:when|once)|what about when|^in case|supposing that", "what if"),
        (r"^(?:but )?(?:even though|although|despite|in spite of)", "because"),
        (r"(?:thanks|owing|down) to(?= [a-z§])|on account of|(?:caused|explained) by", "due to"),
        (r"^since when", "why"),
        (r"^((?:why|how come) .+?) (?:even though|although|despite|given that) .+", "1"),
        (r"^((?:explain|what|why|tell) .+) in (?:plain|simple) (?:english|terms|language)$", "1"),
        (r"^(?:and |but )?had (he|she|it|they|i)(?= \S+(?:ed|en) )", "what if 1 had"),
        (r"^(would .+) had (he|she|it|they|i)(?= \S)", "1 if 2"),
        (r"^(?:and|what about|how about) at ([\d.]+)$", "what if it is 1"),
        (r"(?<=ed )for (being|having)", "because it 1"),
        (r"^why (does|did|is|was) (.+?) (?:not )?(matter|relevant|important)$", "1 2 3"),
        (r"^(?:would|will) (.*(?:er|more|less) \w+) help$", "how 1 would it need"),
        (r"^(?:would|will) (?:having )?((?!it |that |this ).+) help$", "what if it has 1"),
        (
            r"^(?:would|is) ((?!it |that |this ).+?) (?:be )?(?:enough|sufficient)$",
            "what if it has 1",
        ),
        (r"^why (?:are|were) (.+ and .+?) (?:\w+ed )?different(?:ly)?$", "compare 1"),
        (
            r"^what (?:does|do) (.+) have that (.+) (?:does not|do not|lacks?)(?: have)?$",
            "compare 1 and 2",
        ),
        # The value itself answers "does she earn over 2000?".
        (rf"^((?:does|is|was) (?!.*(?:any|some|every)).*[a-z§]\d*) (?:{_BOUNDS}) -?[\d.]+$", "1 X"),
        (r"(?<=does )(?:nobody|no one)|(?<=can )(?:nobody|no one)|(?<=is )nobody", "anyone not"),
        (r"(?<=example )(?:of|for) (?:that|this|the) rule", ""),
        (r"^i (?:had )?(?:expected|thought|assumed|was expecting)(?= .* why)", "but"),
    ),
)

# What a supposition does to a case, as the state that it leaves.
SUPPOSED = _table(
    (r"(?:went|goes|go|was|were|is|came|comes) (?:up|down) to(?= -?\d)|equall?(?:s|ed)", "is"),
    (r"(?:rose|rises|fell|falls|grew|grows|(?:dropp?|climb|jump)(?:ed|s)) to(?= -?\d)", "is"),
    (
        rf"^{_WE} (?:(?:rais|increas|decreas|reduc|chang)ed?|(?:lower|switch)(?:ed)?|set|cut) "
        r"(.+) to (.+)",
        "1 is 2",
    ),
    (r"(?:(?:rais|increas|decreas|reduc|chang)e[ds]|lowered|switched|set|moved?) to", "is instead"),
    (r"becomes?|became|turn(?:s|ed) into", "is"),
    (rf"^{_WE} (?:gave|give|got|get|bought) ({_NAME}) ((?:an?|the|some|\d+) .+)", "1 has 2"),
    (rf"^{_WE} (?:added|put) (.+) (?:to|in|into|on) (.+)", "2 also has 1"),
    (rf"^{_WE} (?:added|put in|included) (.+)", "it also has 1"),
    (
        rf"^{_WE} (?:removed|dropped|took|take) (.+?) (?:away from|from|out of|off) (.+)",
        "2 has no 1",
    ),
    (
        rf"^{_WE} (?:removed|dropped|skipped|omitted|(?:took|take|left|leave) (?:out|away)) (.+)",
        "it has no 1",
    ),
    (rf"^{_WE} (?:took|take|left|leave) (.+) (?:out|away)$", "it has no 1"),
    (rf"^{_WE} (?:replaced?|swap(?:ped)?) (.+) (?:with|for|by) (.+)", "it has 2 instead of 1"),
    (rf"^{_WE} (?:made|make) ({_NAME}) (.+)", "1 is 2"),
    (rf"^(?:we|you|someone|somebody) (\w+ed) ({_NAME})$", "2 is 1"),
    (r"(?:lost|loses) (?:his|her|its|their|the)|lack(?:s|ed)|gave up (?:his|her|its)", "has no"),
    (r"(?:was|were|is) (?:given|issued|granted)|gain(?:s|ed)|receive[sd]|obtain(?:s|ed)", "has"),
    (r"^there (?:was|were|is|are|had been)", "it has"),
    (r"(?<=[se] )(?:served|kept|left|sold|made)(?= \S+$)", ""),
)

MEASURES = {
    "age": "old|young",
    "height": "tall|high",
    "weight": "heavy",
    "length": "long",
    "width": "wide",
    "size": "big|large",
    "price": "expensive|cheap",
    "speed": "fast",
    "distance": "far",
    "temperature": "hot|warm|cold",
}


def for_task(known: Container[str], case: str, outcome: str) -> Rewordings:
    """ANYWHERE, and more for a task with the `known` stems.

    `case` is its noun for a thing that has a class. `outcome` is what one that has none may get.
    """
    pairs = [
        pair
        for noun, adjectives in MEASURES.items()
        if stem(noun) in known
        for pair in (
            (rf"how (?:{adjectives}) (?:is|was)", f"what is the {noun} of"),
            (rf"how (?:{adjectives})(?= would| must| should)", f"what {noun}"),
            (rf"(?:is|was|were) ([\d.]+)(?: \w+)? (?:{adjectives})", f"has a {noun} of 1"),
        )
    ]
    if case:
        pairs.append((rf"(when is|makes|why is|why would) an? {re.escape(case)}", "1 X"))
    if outcome:
        asks = "why|would|will|does|did|can|could|how"
        pairs.append((rf"^((?:{asks}) (?!you ).+) get (?:it|one)", f"1 {outcome}"))
    return [*_table(*pairs), *ANYWHERE]


def reworded(
    tokens: Sequence[Token], table: Rewordings, is_own: Callable[[Sequence[Token]], bool]
) -> list[Token]:
    """`tokens` in plainer words, but for the phrases of which `is_own` says the task uses them.

    Padding leaves a mark, so that words which were apart stay apart.
    """
    tokens = [*tokens]
    for pattern, plain in table:
        words, text = spoken(tokens)
        for found in reversed([*pattern.finditer(text)]):
            whole, *groups = (
                slice(words[text.count(" ", 0, a)], words[text.count(" ", 0, z)] + 1)
                if a >= 0
                else slice(0)
                for a, z in found.regs
            )
            kept = [token for group in groups for token in tokens[group]] if plain else []
            if pattern is PADDING or not is_own([t for t in tokens[whole] if t not in kept]):
                parts = (
                    tokens[groups[int(word) - 1]] if word.isdigit() else split(word)
                    for word in plain.split()
                )
                tokens[whole] = [token for part in parts for token in part] or [Token("·", "")]
    return tokens
