import random

import pytest

from proofcheck.reading import plain
from proofcheck.reading.errors import ReadError
from proofcheck.reading.latex.formulas import read_latex
from proofcheck.reading.problem import read_links, read_problem, read_term
from proofcheck.reading.scope import Scope
from proofcheck.terms import show


def reading(latex, macros=""):
    return show(read_latex(latex, None, [macros]).term)


READINGS = {
    r"{x}_{k} + 1 > {x}_{k}": "x_k + 1 > x_k",
    r"\eta(1-\eta) \le 1/4": "eta*(1 - eta) <= 1/4",
    r"\kappa(-y)": r"\kappa(-y)",
    r"\log n \log\log n": "log(n)*log(log(n))",
    r"\frac 1q - \frac12": "1/q - 1/2",
    r"x^2_1 = x^2_2": "x_1^2 = x_2^2",
    r"0.036 2^{-u}": "9/250*2^(-u)",
    r"\frac65 < A, B < \frac74": "6/5 < A and 6/5 < B and A < 7/4 and B < 7/4",
    r"x > 0, y, z \ge 1": "x > 0 and y >= 1 and z >= 1",
    r"1/100d": "1/(100*d)",
    r"a/b \cdot c": "a/b*c",
    r"\frac1n \sum_{i} a_i + b_i - c": r"1/n*{\sum_i a_i+b_i} - c",
    r"\int f + g\,dx + 1": r"{\int f+gdx} + 1",
    r"\sin 2x = 2\sin x\cos x": "sin(2*x) = 2*sin(x)*cos(x)",
    r"\log^3 N / \log 2": "log(N)^3/log(2)",
    r"\log 1/\delta": "log(1/delta)",
    r"\log_2 n^2": "log(n^2)/log(2)",
    r"\sin^{-1} x + \cos^2(x)": "asin(x) + cos(x)^2",
    r"e^{-x^2/2\sigma^2}": "exp(-x^2/(2*sigma^2))",
    r"\sqrt[4]{x} \le \sqrt2 x": "x^(1/4) <= sqrt(2)*x",
    r"{n \choose k} \le {n^k \over k!}": "binomial(n, k) <= n^k/factorial(k)",
    r"||x|-|y|| \le 2|x||y|": "abs(abs(x) - abs(y)) <= 2*abs(x)*abs(y)",
    r"|A+B| \ge |A|": "|A+B| >= |A|",
    r"||x||_2^2 = \lVert x \rVert^2_2": r"\|x\|_2^2 = \|x\|_2^2",
    r"(a - b)_+ \le a \vee b": "max(a - b, 0) <= max(a, b)",
    r"\min\left\lbrace 1, x\right\rbrace^2": "min(1, x)^2",
    r"T(n) \le 2T(n/2) + c(n+1)": "T(n) <= 2*T(n/2) + c*(n + 1)",
    r"f^2(x) + f^{-1}(x)": "f(x)^2 + f^{-1}(x)",
    r"\theta^{(t+1)} = x'^2 + x^{2n}": r"\theta^{(t+1)} = x'^2 + x^(2*n)",
    r"10{,}000 < 10\,001": "10000 < 10001",
    r"\frac{d}{d+1} \le \frac{dy}{dx}": r"d/(d + 1) <= \frac{dy}{dx}",
    r"5/12 = 0.4167\ldots": "abs(5/12 - 0.4167) < 0.0001",
    r"f = g + O(h)": "f - g ≲ abs(h)",
    r"u = v + O(a) = v + O(b)": "u - v ≲ abs(a) and abs(a) ≲ abs(b)",
    r"1 - O(h) \le u": "min(u - 1, 0) ≲ abs(h)",
    r"2^{u(n+1)}": "2^(u*(n + 1))",
    r"u \gg n": "n ≲ u",
    r"x^2 \le x \quad \text{for all $x \in [0, 1)$}": "implies(0 <= x < 1, x^2 <= x)",
    r"\forall x > 0: x + 1/x \ge 2": "implies(x > 0, x + 1/x >= 2)",
    r"x < 1 \quad (y > 0)": "implies(y > 0, x < 1)",
    r"0 < x \implies x \ne 0": "implies(0 < x, x != 0)",
    r"a &= b \\ &\quad + c && \text{(by symmetry)} \\ &\overset{(i)}{\le} d.": "a = b + c <= d",
    r"a &= b, & c &= d \\ -x &\le y": "a = b and c = d and -x <= y",
    r"a &<& \left( b \right. \\ && \left. + c \right) d": "a < (b + c)*d",
    r"\underbrace{a b}_{\text{first}} \boxed{\le} γ²": "a*b <= gamma^2",
    r"\begin{cases} x & \text{if } x > 0 \\ 0 & \text{otherwise} \end{cases}": "ite(x > 0, x, 0)",
}


@pytest.mark.parametrize("latex", READINGS)
def test_reading(latex):
    assert reading(latex) == READINGS[latex]


@pytest.mark.parametrize(
    ("latex", "culprit"),
    [
        (r"2x \ge x(1+x", "("),
        (r"1 + \unknown{x} = 1", r"\unknown"),
        (r"\frac{1}{2 \le 1", "{"),
        (r"x \le y}", "}"),
        (r"2\frac12 < 3", r"2\frac12"),
        (r"1/2 x < 3", "/2 x"),
        (r"\log x y < 3", r"\log x y"),
        (r"\log(1+x)^n < 3", r"\log(1+x)^n"),
        (r"\cos \pi/4 < 1", r"\cos \pi/"),
        (r"{a+b}/c < 3", "{a+b}"),
        (r"x^23 > 0", "x^23"),
        (r"1,000 > 999", "000"),
        (r"a + b \vee c > 0", r"\vee"),
        (r"e^{i x} = 1", "i x"),
        (r"x^T A x \ge 0", "x^T A"),
        (r"|2|x|-1| > 0", "|"),
        (r"u(n-1) > 0", "u(n-1)"),
        (r"1 + \dots + n > 0", r"\dots"),
        (r"x = \pm 1", r"\pm"),
        (r"7 = 2 \pmod 5", r"\pmod 5"),
        (r"x \le y \text{ except rarely}", r"\text{ except rarely}"),
        (r"x \le y \quad (a + b)", "(a + b)"),
        (r"a \le b, c \le d", "c"),
        (r"x^2 > x, \quad x > 1", "x > 1"),
        (r"X \sim N(0,1)", r"\sim"),
        (r"\mathbf{x} = \mathbf{y}", r"\mathbf{x}"),
    ],
)
def test_what_is_unclear_is_refused_at_its_place(latex, culprit):
    with pytest.raises(ReadError) as caught:
        read_latex(latex)
    assert latex[caught.value.start : caught.value.end] == culprit


@pytest.mark.parametrize(
    ("macros", "latex", "expected"),
    [
        (r"\newcommand{\sq}[2][2]{(#2)^{#1}}", r"\sq{a+b} - \sq[3]c", "(a + b)^2 - c^3"),
        (r"\def\ratio#1/#2;{\frac{#1}{#2}}", r"\ratio a+b/c;", "(a + b)/c"),
        (r"\DeclareMathOperator*{\rk}{rank}", r"\rk(A)", r"\mathrm{rank}(A)"),
        (r"\DeclarePairedDelimiter\up{\lceil}{\rceil}", r"\up*{x} + \up[\big]{y}", "ceil(x) + ceil(y)"),
        (r"\let\old\le \renewcommand{\le}{\old} \let\eps=\varepsilon", r"\eps \le 1", "varepsilon <= 1"),
        (r"\newcommand{\lo}[1]{\mathcal{L}{#1}}", r"\lo(\alpha)^2", r"\mathcal{L}(\alpha)^2"),
        (r"\def\l{\left}\def\r{\right}", r"\l(a+b\r)^2", "(a + b)^2"),
        (r"\NewDocumentCommand{\half}{O{2} m}{\frac{#2}{#1}}", r"\half{x}", "x/2"),
        (r"\newif\ifbig \bigtrue \def\c{\ifbig 9\else 1\fi}", r"\c x", "9*x"),
        (
            r"\def\each#1{\ifx\each#1\else\one{#1}\expandafter\each\fi}"
            r"\def\one#1{\expandafter\def\csname h#1\endcsname{#1/2}} \each ab\each",
            r"\ha + \hb",
            "a/2 + b/2",
        ),
        (r"\def\c{1} {\def\c{2}}", r"\c", "1"),
        (r"\newcommand{\pi}{3}", r"\pi", "3"),
    ],
)
def test_macros(macros, latex, expected):
    assert reading(latex, macros) == expected


@pytest.mark.parametrize(
    ("macros", "latex"),
    [
        (r"\def\a{\a}", r"\a"),
        (r"\def\a{\b x}\def\b{\a\a}", r"\a"),
        (r"\def\a#1{\a{#1#1}}", r"\a x"),
        ("", "(" * 20_000 + "x" + ")" * 20_000),
        ("", "{" * 5_000 + "x" + "}" * 5_000),
        ("", r"\log " * 5_000 + "x"),
        ("", r"\sqrt" * 5_000 + "x"),
        ("", "x" + "/x" * 5_000),
        ("", "9" * 10_000),
        ("", " "),
    ],
    ids=lambda text: text[:20],
)
def test_runaway_input_is_refused(macros, latex):
    with pytest.raises(ReadError):
        read_latex(latex, None, [macros])


def test_nested_calls_and_bars_take_no_exponential_work():
    latex = "f(|" * 15 + r"\unknown" + "|)" * 15
    assert read_latex(latex).term.op == "var"


def test_names_are_those_of_plain_formulas():
    scope = Scope()
    assert read_term(r"\gamma + d_{1} + \varepsilon_n'", scope) is plain.read_term("γ + d_1 + varepsilon_n'")
    assert read_term(r"$γ + gamma + d_1$", scope) is plain.read_term("gamma + gamma + d_1")
    problem = read_problem(r"d_{1} \le \gamma", ["γ >= d_1"], integer=["d_{1}"])
    assert problem.claim.free == problem.premises[0].free[::-1]


def test_each_link_has_its_span():
    text = r"2xy \le x^2+y^2 \le (x+y)^2"
    assert [text[link.start : link.end] for link in read_links(text, Scope())] == [text[:15], text[8:]]


PIECES = r"""
x y 1 2 0.5 + - / ^ _ { } ( ) [ ] | \| , . ! ' = < \le \in \to : & \\ \frac \sqrt \log \sin \max \sum \left
\right \text{and} \text{for} \quad \dots \cdot \over \hat \mathrm \mathbb O e \pi \infty \implies \{ \} $
\begin{cases} \end{cases} \label \overset \lfloor \rfloor \forall \approx \sim \operatorname #1 \def \vee
"""


def test_any_soup_of_tokens_is_read_or_refused():
    draw, read = random.Random(5), 0
    for _ in range(6000):
        try:
            read_latex(" ".join(draw.choices(PIECES.split(), k=draw.randint(1, 7))))
            read += 1
        except ReadError:
            continue
    assert 50 < read < 3000
