import pytest

LEMMAS = """
from proofcheck import Result
from setting import small

remark = Result("Remark 6", small)
remark.claim("x^2 <= x <= 1")
lemma = Result("Lemma 7", small)
lemma.claim("x <= x^2", erratum="reversed", id="eq1")
lemma.open_step(says="the rest", reason="needs more", id="eq2")
lemma.definition("x", id="eq3")
"""


@pytest.fixture
def project(pytester, monkeypatch):
    monkeypatch.delenv("PROOFCHECK_CACHE", raising=False)
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")
    setting = 'from proofcheck import Context\nsmall = Context("0 < x < 1")'
    pytester.makepyfile(**{"lemmas/__init__": "", "lemmas/setting": setting, "lemmas/paper": LEMMAS})
    return pytester


def run(project, *arguments):
    return project.runpytest_subprocess("-p", "proofcheck.pytest_plugin", "--proofcheck-fuzz=0", *arguments)


def test_each_link_is_a_test_and_keywords_select_a_result(project):
    run(project, "-k", "remark6", "lemmas/paper.py").assert_outcomes(passed=2, deselected=3)
    run(project, "--proofcheck-strict").assert_outcomes(passed=2, failed=2, skipped=1)


def test_under_xdist(project):
    run(project, "-p", "xdist", "-n", "2").assert_outcomes(passed=2, xfailed=2, skipped=1)


def test_a_mended_erratum_a_false_claim_and_a_raising_file_each_fail(project):
    code = 'from proofcheck import Result\nr = Result("B")\nr.claim("1 < 2", erratum="no")\nr.claim("y < 2")\n1/0'
    project.makepyfile(**{"lemmas/more": code})
    done = run(project)
    done.assert_outcomes(passed=2, xfailed=2, skipped=1, failed=3)
    done.stdout.fnmatch_lines(["*ZeroDivisionError*", "*on record as an erratum*", "*at: * y = *"])


def test_an_unrelated_project_is_left_alone(pytester, monkeypatch):
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")
    test = "import sys\ndef test_it(): assert 'proofcheck.terms' not in sys.modules"
    pytester.makepyfile(**{"lemmas/words": "raise SystemExit", "lemmas/test_words": test})
    run(pytester).assert_outcomes(passed=1)
