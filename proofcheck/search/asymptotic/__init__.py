"""The search for asymptotic claims: cheap proofs, a quick hunt for a family, then each of the two in earnest."""

from collections.abc import Iterator
from contextlib import suppress

from proofcheck.kernel import Certificate, Rejected
from proofcheck.search.budget import Budget
from proofcheck.search.hints import Hint
from proofcheck.terms import Obligation, TermError


def certificates(obligation: Obligation, budget: Budget, hints: tuple[Hint, ...]) -> Iterator[Certificate]:
    # Imported here so that leading terms can be used without the rest.
    from proofcheck.search.asymptotic.deciding import Search

    with suppress(Rejected, TermError, RecursionError):
        yield from Search(obligation, budget, hints).certificates()
