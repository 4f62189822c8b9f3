"""Finding instances of lemmas in a goal, and using them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from itertools import islice, permutations

from proofcheck.kernel import Goal, Proof
from proofcheck.search.isolation import boundaries
from proofcheck.search.proving import steps
from proofcheck.search.proving.abstraction import by_abstraction, flattened, is_whole_power, scalar_subterms
from proofcheck.search.proving.arithmetic import connected, solved
from proofcheck.search.proving.forms import ORDERS, Forms, slack
from proofcheck.search.proving.library import LIBRARY, Lemma
from proofcheck.search.proving.search import Search
from proofcheck.search.proving.steps import Prover
from proofcheck.search.proving.variables import apply_lemma
from proofcheck.search.sampling import looks_false
from proofcheck.terms import FUNCTIONS, INT, Term, conj, defined, eq, make, product, substitute, total, var
from proofcheck.terms.operators import fits

Binding = dict[Term, Term]
MAX_INSTANCES = 8


class Matcher:
    """Matches up to the order of sums and products, and solves for a last unbound variable. Matches are guesses."""

    def __init__(self, forms: Forms) -> None:
        self.forms = forms

    def all(self, patterns: Sequence[Term], nodes: Sequence[Term], binding: Binding) -> Iterator[Binding]:
        """Match each pattern with a different node that has the same head."""
        if not patterns:
            yield binding
            return
        for node in nodes:
            if node.op == patterns[0].op and is_whole_power(node) == is_whole_power(patterns[0]):
                for wider in self._each(patterns[0].args, node, binding):
                    yield from self.all(patterns[1:], [other for other in nodes if other is not node], wider)

    def _each(self, patterns: Sequence[Term], node: Term, binding: Binding) -> Iterator[Binding]:
        args = flattened(node)
        if node.op in ("add", "mul") and len(args) > len(patterns) == 2:
            args = (args[0], (total if node.op == "add" else product)(args[1:]))
        if len(args) == len(patterns) <= 4:
            for order in permutations(args) if node.op in ("add", "mul") else [args]:
                yield from self._pairs(list(zip(patterns, order, strict=True)), binding)

    def _pairs(self, pairs: list[tuple[Term, Term]], binding: Binding) -> Iterator[Binding]:
        if not pairs:
            yield binding
            return
        for wider in self.one(*pairs[0], binding):
            yield from self._pairs(pairs[1:], wider)

    def one(self, pattern: Term, term: Term, binding: Binding) -> Iterator[Binding]:
        self.forms.budget.spend(10)
        unbound = [v for v in pattern.free if v not in binding]
        if not unbound:
            if not self.forms.value(substitute(pattern, binding) - term).scale:
                yield binding
        elif pattern.op == "var":
            if fits(term.sort, pattern.sort):
                yield {**binding, pattern: term}
        elif pattern.op == term.op:
            yield from self._each(pattern.args, term, binding)
        elif len(unbound) == 1 and pattern.op in ("add", "mul", "div", "neg") and unbound[0].sort != INT:
            hole = var("#hole")
            for value, _ in boundaries(eq(substitute(pattern, {**binding, unbound[0]: hole}), term), hole)[:1]:
                yield {**binding, unbound[0]: self.forms.tidy(value)}


def matches(lemma: Lemma, forms: Forms) -> Iterator[Binding]:
    """Bindings under which the lemma's patterns occur in the claim."""
    nodes = [node for node in scalar_subterms(forms.goal.claim) if node.free]
    return Matcher(forms).all(lemma.patterns, nodes, {})


def _may_apply(lemma: Lemma, binding: Binding, forms: Forms) -> bool:
    premises = substitute(conj(*lemma.statement.facts), binding)
    known = forms.algebra.truth(premises)
    return known if known is not None else not looks_false(forms.goal.showing(premises), forms.budget)


def use(goal: Goal, lemma: Lemma, binding: Binding, search: Search, then: Prover) -> Proof | None:
    rest = apply_lemma(goal, lemma.statement, binding, search, then)
    proof = rest and lemma.proof
    return proof and steps.instance(lemma.statement, proof, binding, rest, lemma.name)


@lru_cache(maxsize=200)
def _heads(claim: Term) -> Counter[str]:
    """How many values of each function the claim holds."""
    nodes = [node for node in scalar_subterms(claim) if node.free and not is_whole_power(node)]
    return Counter(node.op for node in nodes if node.op == "pow" or node.op in FUNCTIONS)


def by_lemma(goal: Goal, search: Search) -> Proof | None:
    """The claim is an instance of a lemma, or follows at a glance from one that brings in no new function values."""
    # A lemma in one variable is quicker to prove again than to look for.
    library = [lemma for lemma in LIBRARY.values() if 2 + 2 * search.depth <= len(lemma.statement.variables)]
    if goal.claim in search.matched or len(goal.claim.free) < 2:
        library = []
    search.matched.add(goal.claim)
    counts = _heads(goal.claim)
    lemmas = search.lemmas + [lemma for lemma in library if _heads(lemma.statement.claim) <= counts]
    if not lemmas:
        return None
    forms = Forms(goal, search.budget)
    present = set(forms.generators(*dict(forms.core.factors)))
    for lemma in lemmas:
        for binding in islice(matches(lemma, forms), MAX_INSTANCES):
            conclusion = substitute(lemma.statement.claim, binding)
            gap = forms.undecided(forms.value(slack(conclusion))) if conclusion.op in ORDERS else None
            close = gap and len(lemma.patterns) > 1 and present.issuperset(forms.generators(*dict(gap.factors)))
            if (gap == forms.core or close or lemma in search.lemmas) and _may_apply(lemma, binding, forms):
                finish = partial(by_abstraction if lemma in search.lemmas else solved, budget=search.budget)
                if proof := use(goal, lemma, binding, search, finish):
                    return proof
    return None


def _replacing(goal: Goal, old: Term, new: Term, search: Search, then: Prover) -> Proof | None:
    """Given a bound between `old` and `new`: the claim with the one for the other, and from that the claim."""
    stronger = substitute(goal.claim, {old: new})

    def abstractly(last: Goal) -> Proof | None:
        return steps.generalize(last, [old, new], search.evident) or search.evident(last)

    rest = abstractly(goal.given(stronger))
    proof = rest and then(goal.showing(stronger))
    return proof and steps.having([(stronger, proof)], rest)


def by_bounding(goal: Goal, search: Search, *, named: bool = False) -> Proof | None:
    """Replace a subterm by a lemma's bound for it, if the claim then still seems true.

    The lemmas are the library's or, with `named`, those that the author names.
    """
    forms, attempts = Forms(goal, search.budget), 0
    nodes = [node for node in scalar_subterms(goal.claim) if node.free]
    for lemma in search.lemmas if named else LIBRARY.values():
        if lemma.statement.claim.op not in ORDERS or lemma.patterns != lemma.statement.claim.args[:1]:
            continue
        for binding in islice(matches(lemma, forms), MAX_INSTANCES):
            bound = substitute(lemma.statement.claim, binding)
            old, new = next((n for n in nodes if forms.value(n) == forms.value(bound.args[0])), None), bound.args[1]
            if old is None or not _may_apply(lemma, binding, forms) or not _plausible(goal, old, new, search):
                continue
            then = partial(steps.only, facts=goal.facts, prover=search.venture)
            replace = partial(_replacing, old=old, new=new, search=search, then=then)
            if proof := use(
                goal,
                lemma,
                binding,
                search,
                partial(steps.have, formula=make(bound.op, old, new), first=search.evident, then=replace),
            ):
                return proof
            if (attempts := attempts + 1) > 2:
                return None
    return None


def _plausible(goal: Goal, old: Term, new: Term, search: Search) -> bool:
    """Does the replacement seem to leave the claim defined and true, and to make it no easier?"""
    stronger = substitute(goal.claim, {old: new})
    tests = conj(defined(stronger), stronger, slack(stronger) <= slack(goal.claim))
    return not looks_false(goal.showing(tests), search.budget)


def by_rounding(goal: Goal, search: Search) -> Proof | None:
    """Replace floor and ceil by their arguments, shifted by 1 where needed."""
    roundings = [node for node in scalar_subterms(goal.claim) if node.op in ("floor", "ceil") and node.free]
    for node in roundings[:3]:
        x = node.args[0]
        for new in (x, x - 1 if node.op == "floor" else x + 1):
            stronger = substitute(goal.claim, {node: new})
            stronger = make(
                {"lt": "le", "gt": "ge"}.get(stronger.op, stronger.op) if new is not x else stronger.op, *stronger.args
            )
            if looks_false(goal.showing(conj(defined(stronger), stronger)), search.budget):
                continue
            last = goal.given(stronger)
            whole = [("discrete", *goal.claim.args)] if all(arg.sort == INT for arg in goal.claim.args) else []
            rest = solved(last, search.budget, whole, facts=connected(last)) or search.evident(last)
            if rest and (proof := search.venture(goal.showing(stronger))):
                return steps.having([(stronger, proof)], rest)
    return None
