import pytest

from proofcheck.reading.errors import ReadError


@pytest.mark.parametrize(
    ("text", "given"),
    [
        (r"Let $x > 0$. Then $2x > x$.", ["x > 0"]),
        (r"For all $0 \le x < \infty$, \[ 2x > x. \]", ["0 <= x"]),
        (r"We have $2x > x$ for $x \in (0, 1]$.", ["0 < x <= 1"]),
        (r"\[ 2x > x \quad\text{for all } x > 1. \]", ["x > 1"]),
        (r"If $x > y$ and $y > 0$, then $2x > x$.", ["x > y", "y > 0"]),
        (r"Let $x$ be a positive integer. Then $2x > x$.", ["x an integer, x > 0"]),
        (r"Since $x \ge 4$, $2x > x$.", ["x >= 4"]),
        (r"$x \ge 4$ implies $2x > x$.", ["x >= 4"]),
        ("Define $x := y^2$.\n\n\\section{Later} $2x > x$.", ["x = y^2"]),
        ("Let $x = y$.\n\nLet $x = y^2$.\n\n$2x > x$.", ["x = y^2"]),
        ("Let $x = 2$. Then $2x > x$.", ["x = 2"]),
        ("Let $x = 2$.\n\nIn general $2x > x$.", []),
        ("Taking $x = y$ ends the proof.\n\nIn general $2x > x$.", []),
        (r"If $x > 0$ or $y > 0$, then $2x > x$.", []),
        (r"Suppose that $x > 0$ fails. Then $2x > x$.", []),
        (r"If the graph of $f$ is closed and $x > 0$, then $2x > x$.", ["x > 0"]),
        (r"Let $y > 0$. Then $2x > x$.", []),
        (r"If $x > 0$ we are done. Now $2x > x$.", []),
        (r"We know $x > 0$. Now $2x > x$.", []),
        (r"We have $x = y^2$. Now $2x > x$.", []),
        ("Suppose $x > 0$.\n\nNow $2x > x$.", []),
        (r"If $x < 0$ then $y = 1$, and if $x > 0$ then $2x > x$.", ["x > 0"]),
        (r"If $x > 0$ then $2x > x$, and if $x < 0$ then $y = 1$.", ["x > 0"]),
        (r"Take the case $x \le 1$. It is easy. We turn to the case $x \ge 1$. Then $2x > x$.", ["x >= 1"]),
        (r"Assume $x > 0$. Assume also $x < 1$. Then $2x > x$.", ["x < 1", "x > 0"]),
        ("Case 1: $x < y$.\n\nCase 2: $x > 1$.\n\nHere $2x > x$.", ["x > 1"]),
        (r"Set $x := 3$. \begin{lemma} Let $x > 0$. Then $2x > x$. \end{lemma}", ["x > 0"]),
        (r"\begin{lemma} Let $x > 0$. \end{lemma} \begin{proof} $2x > x$ \end{proof}", ["x > 0"]),
        (r"\begin{lemma} Let $x > 0$. \end{lemma} $2x > x$", []),
        (r"\begin{lemma} If $x > 0$, A. If $x < 0$, B. \end{lemma} \begin{proof} $2x > x$ \end{proof}", []),
        (
            r"\begin{lemma}\label{a} Let $x > 0$. \end{lemma} \begin{lemma} Let $x < 0$. \end{lemma}"
            r"\begin{proof}[Proof of \ref{a}] $2x > x$ \end{proof}",
            ["x > 0"],
        ),
        (
            "% proofcheck: assume $x > y$, $y > 0$\n% proofcheck: assume $z > 0$\n\\section{A} $2x > x$",
            ["x > y", "y > 0"],
        ),
        ("\\begin{proof}\n% proofcheck: assume $x > 0$\n\\end{proof} $2x > x$", []),
        ("\\begin{lemma}\n% proofcheck: integer $x$\n\\end{lemma}\\begin{proof}$2x > x$\\end{proof}", ["x an integer"]),
        ("% proofcheck: case $x < 1$\n% proofcheck: assume $x < 0$\n% proofcheck: case $x > 1$\n$2x > x$", ["x > 1"]),
        ("% proofcheck: case $x < 1$\n% proofcheck: end\n$2x > x$", []),
        ("\\[ x > 3 \\label{a} \\]\n% proofcheck: claim using a\n\\[ 2x > x \\]", ["x > 3"]),
        (
            "\\[ x^2 > 3, \\quad x > 2. \\label{a} \\]\n% proofcheck: claim using a\n$2x > x$",
            ["implies(x > 2, x^2 > 3)"],
        ),
        ("% proofcheck: let $g(t) = 2t$\n$g(x) > x$", []),
    ],
)
def test_what_is_assumed(claims, text, given):
    assert claims(text)["2*x > x"] == given


def test_roles(read):
    document = read(
        r"Let $a = b + b = 2b$ and suppose $c < 1$. Put $d := 1$. There is $k$ such that $k > 1$. So $c = d$."
    )
    assert [link.role for link in document.links] == [
        "definition",
        "claim",
        "hypothesis",
        "definition",
        "hypothesis",
        "claim",
    ]


@pytest.mark.parametrize(
    "introduction",
    [
        r"Let $A$ and $B$ be square matrices.",
        r"Let $A, B$ be $n \times n$ matrices.",
        r"Consider the operators $A$, $B$.",
        r"Let $A, B \in \mathbb{R}^{n \times n}$, with $A > 0$ and $B > 0$.",
        r"Let $A \subseteq B$.",
        r"Let $A \in \mathbb{C}$.",
        r"Let $G$ be a finite group and $A, B \in G$.",
    ],
)
def test_only_real_numbers_are_read(claims, introduction):
    assert "A*B = B*A" not in claims(f"{introduction}\n\nThen $AB = BA$.")
    assert "A*B = B*A" not in claims(f"We show $AB = BA$.\n\n{introduction}")
    assert "A*B = B*A" in claims(rf"{introduction} \begin{{lemma}} Let $A, B > 0$. Then $AB = BA$. \end{{lemma}}")


def test_the_text_says_what_is_a_function(claims):
    assert "u*(x + y) > 0" in claims(r"Let $u > 0$. Then $u(x+y) > 0$.")
    assert "u(x+y) > 0" in claims(r"Let $u: X \to \mathbb{R}$. Then $u(x+y) > 0$.")
    assert "c(x+y) > 0" in claims("% proofcheck: function $c$\n$c(x+y) > 0$")
    assert "e^2 > 0" in claims("Let $e > 0$. Then $e^2 > 0$.")


SETTINGS = r"""
assume = ['\gamma > 0']
log_base = 2

[[at]]
label = "eq:b"
assume = ['$x > 1$']
claim = true

[[at]]
formula = 'y\leq 1'
skip = "cited"
"""


def test_a_settings_file_says_the_same_as_comments(read, claims):
    text = r"\[ \gamma \log x > 0 \label{eq:b} \] and $x < \gamma$, so $y \le 1$."
    others = {"proofcheck.toml": SETTINGS}
    assert claims(text, others=others) == {
        "gamma*(log(x)/log(2)) > 0": ["gamma > 0", "x > 1"],
        "x < gamma": ["gamma > 0"],
        "y <= 1": [],
    }
    assert [(link.marked, link.skip) for link in read(text).links] == [(True, None), (False, None), (False, "cited")]
    (problem,) = read(text.replace("eq:b", "eq:renamed")).problems
    assert ("`eq:b`" in problem.message, problem.place.line) == (True, 5)


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ('assume = ["\\gamma > 0"]', "single quotes"),
        ('assume = ["\\beta > 0"]', "single quotes"),
        ("asume = 1", "`asume`"),
    ],
)
def test_a_bad_settings_file_is_refused(read, settings, words):
    with pytest.raises(ReadError, match=rf"proofcheck\.toml:1: .*{words}"):
        read("$x < 1$", others={"proofcheck.toml": settings})
