from xml.etree import ElementTree

import pytest

from proofcheck.reading.plain import read_term
from proofcheck.reading.problem import read_problem
from proofcheck.report.mathml import mathml
from proofcheck.terms import var


def flat(term):
    marks = {"mfrac": "/", "msup": "^", "msub": "_"}

    def text(node):
        inner = marks.get(node.tag, "").join(map(text, node)) or node.text or ""
        return f"[{inner}]" if node.tag in marks else inner

    return text(ElementTree.fromstring(f"<p>{mathml(term).replace('<wbr>', '')}</p>"))


@pytest.mark.parametrize(
    ("formula", "printed"),
    [
        ("0 < gamma <= d1", "0<γ≤[d_1]"),
        ("a - (b - c)", "a−(b−c)"),
        ("(a + b)*c", "(a+b)c"),
        ("a*(-b)", "a(−b)"),
        ("2*3", "2⋅3"),
        ("2*(1/2)", "2⋅[1/2]"),
        ("(x + 1)*2", "(x+1)2"),
        ("(-x)^2", "[(−x)^2]"),
        ("(a/b)^c", "[([a/b])^c]"),
        ("(a^b)^c", "[([a^b])^c]"),
        ("abs(eps) <~ log(n)", "|ε|≲log(n)"),
    ],
)
def test_brackets_keep_the_meaning(formula, printed):
    assert flat(read_term(formula)) == printed


def test_a_name_stays_text():
    assert flat(var("<script>")) == "<script>"


def test_expectations_and_probabilities_are_not_written_as_integrals():
    drawn = mathml(read_problem("P(X >= 1) <= E(X^2)", ["X: random variable"]).claim)
    assert "𝔼" in drawn and "∫" not in drawn and "{" not in drawn
