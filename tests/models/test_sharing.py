import pytest

from proofcheck.kernel.constants import Undecided
from proofcheck.kernel.measure.models.evaluation import Model
from proofcheck.reading.problem import read_problem
from proofcheck.search.measure.models import sharing
from proofcheck.search.measure.models.sharing import SharingModel

DOUBLE = read_problem("integral(x in [0, 1], integral(y in [0, 1], |x - y|)) = 1/3").claim.args[0]


def attempt(allowance):
    model = SharingModel(())
    model.cells.allowance = allowance
    try:
        return model.value(DOUBLE, {}).rational, model.cells.work
    except Undecided:
        return None, model.cells.work


@pytest.mark.parametrize("earlier", [5, 30, 10**5])
@pytest.mark.parametrize("allowance", [20, 10**5])
def test_neither_value_nor_work_depends_on_earlier_searches(earlier, allowance):
    sharing._trial.cache_clear()
    alone = attempt(allowance)
    assert alone[0] == (None if allowance == 20 else Model({}, {}).value(DOUBLE, {}).rational)
    sharing._trial.cache_clear()
    attempt(earlier)
    assert attempt(allowance) == alone
    assert sharing._trial.cache_info().hits == 1
