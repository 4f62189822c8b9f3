"""An author's hints, read into terms."""

from proofcheck.claims.settings import Setting, placing
from proofcheck.claims.sources import ClaimError, Place, near_miss
from proofcheck.claims.statements import Advice
from proofcheck.reading.problem import read_names
from proofcheck.search import hints
from proofcheck.terms import Obligation, var


def read_hints(advice: Advice, setting: Setting, obligation: Obligation) -> list[hints.Hint]:
    """All but the lemmas, which may be other claims."""
    found: list[hints.Hint] = []
    for source in advice.substitute:
        with placing(source, setting.context):
            found += [hints.Substitute(var(name), setting.term(source)) for name in read_names([source.id])]
    found += [hints.Split(setting.formula(source)) for source in advice.split]
    found += [hints.Via(setting.formula(source)) for source in advice.via]
    variables = {variable.name: variable for variable in obligation.variables}
    values = {}
    for source in advice.example:
        with placing(source, setting.context):
            for name in read_names([source.id]):
                if name not in variables:
                    raise ClaimError(f"the example gives `{name}`, which is not a variable of the claim", source.place)
                values[variables[name]] = setting.term(source)
    return [*found, hints.Example(tuple(values.items()))] if values else found


def library_lemma(name: str, place: Place) -> hints.Use:
    from proofcheck.search.proving.library import LIBRARY

    if name not in LIBRARY:
        advice = near_miss(name, LIBRARY) or f"; the library has {', '.join(LIBRARY)}"
        raise ClaimError(f"no lemma or claim is called `{name}`{advice}", place)
    return hints.Use(name)
