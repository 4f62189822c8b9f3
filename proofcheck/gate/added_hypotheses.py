"""Hypotheses that a revision puts on a tied claim. The lemma files lack them, so they are read as in a scan."""

from collections.abc import Container

from proofcheck.claims.cache import Cache
from proofcheck.claims.deciding import Task, answer
from proofcheck.claims.workers import Workers, backstop
from proofcheck.gate.history import History
from proofcheck.gate.passages import Passage
from proofcheck.scan.checks import check_of
from proofcheck.terms import FALSE, Obligation

SECONDS = 0.5


def _newly_contradict(before: Obligation, after: Obligation, cache: Cache) -> bool:
    def contradict(obligation: Obligation) -> bool:
        return answer(Task(Obligation(FALSE, obligation.assumptions), SECONDS, cache)).verdict == "vacuous"

    return contradict(after) and not contradict(before)


def harmful_hypotheses(
    history: History, tied: Container[Passage], workers: Workers, cache: Cache
) -> dict[Passage, str]:
    """Each new or rewritten hypothesis with no tie that undoes the proof of a tied claim, and how."""
    untied = (each for each in history.passages if each not in tied and each.role != "claim")
    fresh = {each.place: each for each in untied if each.link and history.is_rewritten(each)}
    harmful: dict[Passage, str] = {}
    questions: dict[object, tuple[Passage, Obligation, Obligation]] = {}
    for passage in history.ancestors if fresh else ():
        link = passage.link
        if not link or passage not in tied or not (added := [given for given in link.givens if given.place in fresh]):
            continue
        if link.rebound and (own := [given for given in added if given.origin == "formula"]):
            harmful[fresh[own[0].place]] = 'its "for all" frees a tied claim from a hypothesis'
        before = check_of(link, [given for given in link.givens if given.place not in fresh]).obligation
        if before and (after := check_of(link).obligation):
            questions.setdefault(after.assumptions, (fresh[added[0].place], before, after))
    for culprit, before, after in questions.values():
        workers.submit(culprit, _newly_contradict, before, after, cache, seconds=backstop(2 * SECONDS))
    for culprit, contradicts in workers.results():
        if contradicts is True:
            harmful[culprit] = "it contradicts the other hypotheses of a tied claim"
    return harmful
