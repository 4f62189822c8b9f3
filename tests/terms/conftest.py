import pytest
from mpmath import mp


@pytest.fixture(autouse=True)
def precision():
    with mp.workdps(100):
        yield
