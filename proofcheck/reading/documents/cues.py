"""What the words of a sentence say about its formulas."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple

from proofcheck.reading.documents.model import Formula, Link
from proofcheck.reading.documents.sentences import Sentence
from proofcheck.reading.latex.names import is_bare_symbol, name_of

Mood = Literal["asserts", "since", "binds", "defines", "supposes", "if", "for", "where", "some", "as"]
"""A formula is asserted; asserted as a reason; or not asserted, in one of the other ways."""

_NOUN = (
    r"(?: (?:an?|the|any|all|every|each|some|almost|two|fixed|given|arbitrary|sufficiently|large|small|positive|"
    r"non-?negative|real|natural|numbers?|integers?|reals|constants?|parameters?|exponents?|primes?|values? of|"
    r"margin|"
    r"\w+ly|again|also|now|first|next|"
    r"further|furthermore|moreover|instead|that|us|in addition|without loss of generality|"
    r"for contradiction|to the contrary|on the contrary))*[:,]?"
)
_NEGATED = r"(?:never|cannot|do not|don't) have|it is (?:false|not true|not the case) that"
_CUES: tuple[tuple[Mood, str], ...] = (
    ("some", rf"(?:{_NEGATED}|for some|for a suitable|there (?:exists?|is|are)|(?:suitable|absolute|some) constants?)"),
    ("defines", r"(?:define[ds]?(?: as| by| to be)?|(?<!\bthe )(?<!\ba )set(?:ting)?|put(?:ting)?|writ(?:e|ing)|"
                r"denot(?:e|ing)(?: by)?|notation|abbreviat\w+)"),
    ("binds", r"(?:let(?:ting)?|fix(?:ing)?|pick(?:ing)?|choos(?:e|ing)|tak(?:e|ing)|consider)"),
    ("supposes", r"(?:(?:suppos|assum)(?:e|e then|ing)|wlog|"
                 r"(?<!this )(?<!that )(?<!which )(?<!each )(?<!either )(?<!any )(?<!first )(?<!second )"
                 r"case(?: \w{1,3}[:.]?)?(?: when| where| of)?)"),
    ("if", r"(?:if|when(?:ever)?|provided|as (?:long|soon) as|once|"
           r"(?:in|on|over|into) the (?:\w+ )?(?:regime|(?:sub)?range|region|interval|event)s?)"),
    ("for", r"(?:for|given|an arbitrary|find all|^every|^each|^any)"),
    ("where", r"(?:where|with|such that|so that|satisf(?:y|ying)|subject to|conditions?)"),
    ("since", r"(?:assumptions?|hypothesis|since|because|using|recall(?:ing)?|we (?:have )?used?(?: the fact)?)"),
    ("as", r"as"),
)  # fmt: skip
_ENDING = re.compile(rf"\b(?:{'|'.join(f'({cue})' for _, cue in _CUES)}){_NOUN}$")
_LISTED = re.compile(
    r"(?:(?:be|is|are) (?:(?!\b(?:then|we|so)\b)[^,;])*)?"
    r"(?:,|,? ?and(?: let)?)(?: (?:an?|all|any|every|each)(?: \w+){0,2})?|"
)
_STILL_CONDITION = re.compile(r"(?:(?!\b(?:then|we|so|hence|thus)\b)[^,;])*\band")
_OPEN_CONDITION = re.compile(r"\b(if|suppose|assume)\b(?:(?!\b(?:then|we|so|not|false|fails)\b)[^,;])*$")
_MAIN_CLAUSE_FOLLOWS = re.compile(r",|and\b|then\b|we\b|one\b|it\b|there\b")
_NEW_CLAUSE = re.compile(r"\b(?:and|but|while|whereas|then|so|otherwise|hence|thus)\b|;")
_DENIED = re.compile(r",? ?(?:or|fails?|do(?:es)? not|(?:is|were) (?:false|not|violated))\b")
_PICKS = re.compile(r"\b(?:tak|choos|pick|consider|setting|putting|letting)")
_HEDGES = re.compile(
    r"\b(?:not|no|never|cannot|false|fails?|wrong\w*|incorrect\w*|erroneous\w*|mistake\w*|typo\w*|whether|unless|either|"
    r"or|otherwise|would|contradict\w*|absurd\w*|impossible|convention\w*|formally|heuristic\w*|roughly|approximately|"
    r"solv\w+|solutions?|roots?|equations?|say|called|means?|violat\w+|only if|iff|equivalent|"
    r"(?:wants?|needs?|requires?)(?! to (?:show|prove|check|verify))|precisely|ignoring|neglecting|up to constants|"
    r"tempt\w+|na[iï]ve\w*|might|disprove|pretend\w*|smallest|largest|(?:min|max)imal|unique)\b|n't",
    re.IGNORECASE,
)
_RETRACTS = re.compile(
    r"(?:but |however, |of course,? )?(?:(?:this|that|which|it) (?:is|gives|yields) (?:\w+ )?|we \w+ (?:\w+ )?|an? )?"
    r"(?:contradiction|absurd|impossible|false|wrong|nonsense)\b|(?:but )?(?:this|that|which) contradicts\b",
    re.IGNORECASE,
)
_SOLVED = re.compile(
    r"\b(?:agree|coincide|intersect|cross|meet|balanc|optimi[sz]|equat[ei]|equali[sz]|critical|stationary|fixed point|"
    r"curve|threshold|equality (?:holds|at|occurs))\w*",
    re.IGNORECASE,
)
_NO_UNIT = re.compile(
    r"\Z|[^\w\s%]|(?:and|so|but|or|we|which|where|while|that|the|this|it|one|an?|is|are|was|holds?|in|for|by|as|if|to|"
    r"since|because|when|then|thus|hence|with|from|on|at|gives?|implies|shows?|yields?|here|again|too|REF)\b|[A-Z][a-z]{2}"
)


class Cue(NamedTuple):
    mood: Mood
    trails: bool = False
    """Does it also qualify what the sentence has just asserted?"""


def cues_of(sentence: Sentence) -> list[Cue]:
    cues: list[Cue] = []
    exists = follows_display = False
    for formula in sentence.formulas:
        cues.append(_cue(formula, cues[-1] if cues else None, exists, follows_display))
        exists, follows_display = exists or cues[-1].mood == "some", formula.display
    return cues


@lru_cache(maxsize=4096)
def _mood(words: str) -> Mood | None:
    found = _ENDING.search(words)
    return _CUES[found.lastindex - 1][0] if found and found.lastindex else None


def _cue(formula: Formula, last: Cue | None, exists: bool, follows_display: bool) -> Cue:
    before = formula.before.lower()
    tail = re.sub(r"[()]", "", before[-90:]).strip()
    mood = _mood(tail)
    if mood == "where" and exists:
        mood = "some"
    is_loose = tail.endswith("so that") or (formula.display and not tail.endswith(("such that", "satisfying")))
    if mood == "where" and is_loose and (not last or last.mood in ("asserts", "since")) and not _is_naming(formula):
        mood = None
    if mood == "where" and last and last.mood not in ("asserts", "since"):
        return last if last.mood != "defines" else Cue("where")
    if mood == "as" and not any(relation.head == "\\to" for clause in formula.clauses for relation in clause.relations):
        mood = "since" if tail == "as" or tail.endswith(", as") else None
    if mood:
        is_bound = mood in ("if", "for", "where", "as", "since", "some") or tail.endswith("assuming")
        follows = last is not None and (last.trails or last.mood in ("asserts", "since"))
        return Cue(mood, follows and is_bound and (not _NEW_CLAUSE.search(before) or bool(last and last.trails)))
    if re.match(r",? ?(?:this |which )?(?:implies|gives|yields)\b", formula.after) and _is_simple(formula):
        return Cue("if")
    if last and last.mood != "asserts" and _LISTED.fullmatch(before) and _is_listed(formula, last, follows_display):
        return last
    if not formula.display and (opening := _OPEN_CONDITION.search(tail)):
        return Cue("if" if opening[1] == "if" else "supposes")
    in_condition = last and last.mood in ("if", "binds", "supposes") and not last.trails and not formula.display
    if last and in_condition and _STILL_CONDITION.fullmatch(before) and _is_simple(formula):
        return last
    return Cue("asserts")


def _is_listed(formula: Formula, last: Cue, follows_display: bool) -> bool:
    """After "for x > 0," comes either another condition or the assertion."""
    lasting = last.mood in ("binds", "defines", "supposes")
    if formula.display:
        if not formula.before:
            return follows_display and (lasting or last.mood == "some")
        if formula.before != "," and last.mood != "since" and re.match(r",? ?(?:then|we|one)\b", formula.after):
            return True
        return lasting or (formula.before != "," and (last.mood == "some" or (last.mood == "if" and not last.trails)))
    if formula.before != "," or lasting:
        return bool(formula.before)
    if not _is_simple(formula):
        return False
    return last.trails or bool(_MAIN_CLAUSE_FOLLOWS.match(formula.after))


def _is_naming(formula: Formula) -> bool:
    """Is this of the form `x = ...`?"""
    first = formula.clauses[0] if formula.clauses else None
    return bool(first and first.relations and first.relations[0].head == "=" and first.sides[0].items) and _is_simple(
        formula
    )


def _is_simple(formula: Formula) -> bool:
    return any(is_bare_symbol(item) for clause in formula.clauses for side in clause.sides for item in side.items)


def is_alternative(formula: Formula) -> bool:
    """Is a condition only one of several, or denied, as in "if x > 0 or ..." and "suppose that x > 0 fails"?"""
    before = formula.before[-60:].lower()
    return bool(_DENIED.match(formula.after) or re.search(rf"(?:only if| or|even if|{_NEGATED})$", before))


_UNIVERSAL = re.compile(r"(?:\bfor (?:all|every|each|any)|\\forall)(?: (?:real|integer|number)s?)*$")


def quantified_in(links: list[Link]) -> list[str]:
    """The names that a range such as `x > a` or `0 < x < a` is for, if "for all" comes just before it."""
    if not links:
        return []
    first = links[0]
    lead = [node.text or node.head for node in first.formula.nodes if node.place.start < first.place.start]
    if not _UNIVERSAL.search(" ".join(" ".join([first.formula.before[-40:], *lead[-4:]]).lower().split())):
        return []
    sides = (first.right, first.left) if links[1:] else (first.left, first.right)
    names = ([name_of(item[0]) for item in side.items if is_bare_symbol(item)] for side in sides)
    return next(filter(None, names), [])


def is_lasting(definition: Link) -> bool:
    """While "define c = 2" and "let y = 2x" name something, "let n = 2" and "taking t = x" pick a passing value."""
    if (definition.relation and definition.relation.head != "=") or definition.formula.region.kind in (
        "theorem",
        "definition",
    ):
        return True
    before = definition.formula.before[-40:].lower()
    has_variables = definition.reading is not None and len(definition.reading.term.free) > 1
    return "defin" in before or (has_variables and not _PICKS.search(before))


def hedge_in(sentence: Sentence) -> str:
    """Why the sentence may not simply assert its formulas."""
    if found := _HEDGES.search(sentence.text):
        return f'the sentence has the word "{found.group()}"'
    if found := _RETRACTS.match(sentence.sequel):
        return f'the text goes on with "{found.group()}"'
    return "the sentence is a question" if sentence.asks else ""


def solved_in(sentence: Sentence) -> str:
    """Why an equation in the sentence may be one to solve, and no identity."""
    found = _SOLVED.search(sentence.text)
    return f'the sentence has the word "{found.group()}"' if found else ""


_BOUNDED = re.compile(
    r"\b(?:the (?:right[- ]hand side|rhs)|this|which|that|it) is (?:then |therefore |thus )?"
    r"(at most|bounded (?:above )?by|at least|bounded below by|equal to):?$",
    re.IGNORECASE,
)


def spoken_relation(formula: Formula) -> str:
    """The sign for words such as "the right-hand side is at most", just before the formula."""
    if not (found := _BOUNDED.search(formula.before[-80:])):
        return ""
    return {"at least": "\\ge", "bounded below by": "\\ge", "equal to": "="}.get(found[1].lower(), "\\le")


def unit_after(formula: Formula) -> str:
    """A word that may be the unit of the last number, as in "$60 \\cdot 60 = 1$ hour"."""
    return "" if formula.display or _NO_UNIT.match(formula.after) else formula.after.split()[0]
