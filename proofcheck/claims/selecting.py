"""Which steps a selector on the command line means."""

from collections.abc import Callable, Sequence

from proofcheck.claims.plan import Plan
from proofcheck.claims.result import squeezed
from proofcheck.claims.sources import ClaimError, Place, near_miss
from proofcheck.claims.steps import Step


def select(plan: Plan, selectors: Sequence[str]) -> list[str]:
    """The ids that any selector matches, in the paper's order; all of them if there is none."""
    chosen = {id for selector in selectors for id in _matches(plan, selector)}
    return [id for id in plan.steps if id in chosen or not selectors]


def _matches(plan: Plan, selector: str) -> list[str]:
    word = squeezed(selector)

    def numbered(step: Step) -> bool:
        return step.result.name.lower().split()[-1:] == [word]

    # The first reading that matches wins, so that `remark1` does not bring in Remark 10, nor `2` Section 2.
    readings: list[Callable[[Step], bool]] = [
        lambda step: word in (squeezed(step.result.name), squeezed(step.result.id)),
        lambda step: numbered(step) and not step.result.name.lower().startswith("sec"),
        numbered,
        lambda step: step.statement.id == selector or f"{step.id}.".startswith(f"{selector}."),
        lambda step: bool(selector) and step.id.lower().startswith(selector.lower()),
    ]
    for reading in readings:
        if found := [id for id, step in plan.steps.items() if reading(step)]:
            return found
    names = list(dict.fromkeys(step.result.name for step in plan.steps.values()))
    advice = near_miss(selector, [*names, *plan.steps]) or f"; the results are {', '.join(names) or 'none'}"
    if selector.endswith((".tex", ".md")):
        advice = "; for a manuscript, use `proofcheck scan` or `proofcheck gate`"
    elif selector.endswith(".py") or "/" in selector or selector == "lemmas":
        advice = f"; give a folder with --lemmas, and select a result by its name: {', '.join(names) or 'none'}"
    raise ClaimError(f"nothing matches `{selector}`{advice}", Place())
