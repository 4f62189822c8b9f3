import pytest

from proofcheck.reading.errors import ReadError
from proofcheck.reading.latex.formulas import read_latex
from proofcheck.reading.latex.notation import Notation
from proofcheck.reading.latex.setting import Setting
from proofcheck.terms import make, show, var


def reading(latex, *entries):
    return show(read_latex(latex, Setting(notation=Notation(entries))).term)


DISTANCE = (r"\rho_{H}(#1,#2)", lambda a: make("abs", a.term(1) - a.term(2)))


def test_a_pattern_takes_any_spelling_and_an_exponent():
    assert reading(r"2\rho^2_H\left(a+1, b\right)", DISTANCE) == "2*abs(a + 1 - b)^2"
    assert reading(r"\rho_K(a, b)", DISTANCE) == r"\rho_K(a,b)"


def test_a_term_stands_for_a_symbol():
    assert reading(r"\widetilde{\varepsilon}_{n}^{2}", (r"\tilde\varepsilon_n", var("y"))) == "y^2"


def test_a_last_placeholder_takes_the_rest_of_the_product_and_may_bind():
    at_one = (r"\operatorname{at}_{#1} #2", lambda a: a.term(2, {a.name(1): var("one")}))
    assert reading(r"\operatorname{at}_t 2 t^2 + t", at_one) == "2*one^2 + t"


def test_a_repeated_placeholder_matches_the_same_thing():
    square = (r"\langle #1, #1 \rangle", lambda a: a.term(1) ** 2)
    assert reading(r"\langle u, u\rangle + \langle u, v\rangle", square) == r"u^2 + \langle u,v\rangle"


def test_a_relation_matches_a_whole_link():
    assert reading(r"a + 1 \prec b", (r"#1 \prec #2", lambda a: a.term(1) < a.term(2))) == "a + 1 < b"


def test_a_meaning_may_decline_and_a_placeholder_must_be_read():
    assert reading(r"\rho_H(a, b)", (DISTANCE[0], lambda a: None)) == r"\rho_H(a,b)"
    with pytest.raises(ReadError):
        reading(r"\rho_H(\unknown, b)", DISTANCE)
