"""Notation as authors type it, where a literal reading would be wrong."""

import pytest

from proofcheck.reading.errors import ReadError
from proofcheck.reading.latex.formulas import read_latex
from proofcheck.terms import show

SAME = {
    r"y_{\rm top} + \pi^{\rm e}": r"y_{\mathrm{top}} + \pi^e",
    r"\mathopen{}\left(u-v\right)\mathclose{}^3": "(u-v)^3",
    r"4*m - 7 * 2": r"4 \cdot m - 7 \cdot 2",
    r"0{,}375 + 2{,}5 + 2{,}500": "0.375 + 2.5 + 2500",
    r"u =^{(2)} v": "u = v",
    r"u - \\ - v = \\ = w": "u - v = w",
    r"u - -v": "u - (-v)",
    r"\log_+ t + \log^+ s": r"\log\max(t, 1) + \log\max(s, 1)",
    r"t \in \mathbb{R} \setminus \{2\}": r"t \ne 2",
    r"m^3 = \omega(m)": "m = o(m^3)",
    r"u = v + O(s) + O(t)": "u = v + O(|s| + |t|)",
    r"G^2(m+1)": r"G^2 \cdot (m+1)",
    r"2[u + v] + \left[\frac uv\right]^2": r"2(u+v) + (u/v)^2",
    r"\begin{array}{rcl} u &<& v \\ &=& w \end{array} \eqno(3)": "u < v = w",
    r"\sqrt{HSAT}": r"\sqrt{H S A T}",
    r"25\%": "25/100",
    r"\begin{cases} t & t>1 \\ 1 & t \le 1 \end{cases}": r"\begin{cases} t & t>1 \\ 1 & \text{else} \end{cases}",
    r"0 \le u \wedge v \le u": r"0 \le \min(u, v) \le u",
    r"\sqrt[3]{8}": "8^{1/3}",
}
READINGS = {
    r"ALG \le 2 OPT": "ALG <= 2*OPT",
    r"\sigma(u t + b)": r"\sigma(ut+b)",
    r"\Omega(ab) = \Omega(a) + \Omega(b)": r"\Omega(ab) = \Omega(a) + \Omega(b)",
    r"r = \omega(m)": r"r = \omega(m)",
    r"t \notin [2, 3]": "not 2 <= t <= 3",
    r"N_a(t-1) \le t": "N_a(t-1) <= t",
    r"2e + 1": "2*exp(1) + 1",
}
REFUSED = {
    r"t = 3e-4": "power of ten",
    r"e^-t": "braces",
    r"[t] \le t": "integer part",
    r"[m/3] + 1": "integer part",
    r"\left[\frac{m}{q}\right]": "integer part",
    r"2\{m/q\}": "fractional part",
    r"\{t + 1/3\} < 1": "fractional part",
    r"u < 1 \wedge v < 2": "two statements",
    r"u \le 0 \lor u \ge 3": "two statements",
    r"\cos \frac{\pi}{3} t": "how far",
    r"t/\log t (1 + u)": "under the fraction bar",
    r"m^{\underline{r}}": "not a power",
    r"\xi^0 + 1": "index",
    r"u = v + O_{\le}(t)": "variant",
    r"u = \Omega_\pm(t)": "variant",
    r"3/4 = 0,75": "decimal point",
    r"w \to 1 - w": "not a limit",
    r"32 \times 32 \to 16": "not a limit",
    r"m^{-u \wedge 1}": "minus sign",
    r"f * g": "not read",
    r"t^3 \le 1, \quad |t| \le 1": "condition",
    r"u =^{(d)} v": "script",
    r"\begin{cases} t & t > 1 \\ 1 & t < 1 \end{cases}": "otherwise",
}


@pytest.mark.parametrize("latex", SAME)
def test_same_as_the_plainer_spelling(latex):
    assert read_latex(latex).term is read_latex(SAME[latex]).term


@pytest.mark.parametrize("latex", READINGS)
def test_reading(latex):
    assert show(read_latex(latex).term) == READINGS[latex]


@pytest.mark.parametrize("latex", REFUSED)
def test_refused(latex):
    with pytest.raises(ReadError, match=REFUSED[latex]):
        read_latex(latex)
