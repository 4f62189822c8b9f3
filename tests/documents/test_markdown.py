from proofcheck.terms import show

PAPER = r"""
# Title

It costs $5 or $6; `$0 > 1$` is code. <!-- $0 > 2$ -->

```
$0 > 3$
```

2.1 A bound

**Lemma 4.** Let $x > 0$. Then

$$x < 2x$$ (18)

$$\le 3x.$$ (19)

The next remark has $x \ne 1$.

*Proof of Lemma 4.*

1. Here $x < 4x$.

   $$x < 5x.$$

2. And $x \mathrel{\overset{\text{$a$}}{<}} 6x$. ∎

```math
x < 7x
```
"""


def test_formulas_numbers_and_regions(read):
    document = read(PAPER, "paper.md")
    rows = [
        (show(link.reading.term), link.label, [r.name for r in link.formula.region.lineage][:-3], len(link.givens))
        for link in document.links
    ]
    assert document.problems == []
    assert rows == [
        ("x > 0", "", ["Lemma 4"], 0),
        ("x < 2*x", "(18)", ["Lemma 4"], 1),
        ("2*x <= 3*x", "(19)", ["Lemma 4"], 1),
        ("x != 1", "", [], 0),
        ("x < 4*x", "", ["1", "Proof"], 1),
        ("x < 5*x", "", ["1", "Proof"], 1),
        ("x < 6*x", "", ["2", "Proof"], 1),
        ("x < 7*x", "", [], 0),
    ]
    assert document.labels["18"] is document.labels["19"]
    assert document.labels["2.1"].kind == "section"


def test_comments(claims):
    found = claims("<!-- proofcheck: assume $x > 0$ -->\n\n$$\\def\\c{2} \\c x > 0$$\n\nSo $\\c < x$.", "paper.md")
    assert found == {"2*x > 0": ["x > 0"], "2 < x": ["x > 0"]}


def test_an_unclosed_display_spoils_no_other(read):
    document = read("$$x < 1\n\nText.\n\n$$y < 1$$\n", "paper.md")
    assert [problem.place.line for problem in document.problems] == [1]
    assert [link.latex for link in document.links] == ["y < 1"]


def test_the_marks_of_a_quotation_are_no_relations(claims):
    assert list(claims("> $$\n> 2 + 5\n> = 7\n> > 1\n> $$\n", "paper.md")) == ["2 + 5 = 7", "7 > 1"]
    assert list(claims("$$\n2 + 5\n> 1\n$$\n", "paper.md")) == ["2 + 5 > 1"]


def test_front_matter_and_escapes(claims):
    text = "---\ntitle: $1 + 2 = 4$\n---\n\nFor $t\\_1 \\in \\\\{2, 3\\\\}$, $t\\_1^2 > 1$.\n"
    assert claims(text, "paper.md") == {"t_1^2 > 1": ["t_1 = 2 or t_1 = 3"]}


def test_fenced_theorems_and_proofs(claims):
    for theorem, proof, end in (("::: {.lemma #l}", "::: proof", ":::"), ("```{prf:lemma}", "```{prf:proof}", "```")):
        text = f"{theorem}\nLet $t > 2$.\n{end}\n\n{proof}\nThen $t^2 > 4$.\n{end}\n\nNow $t^3 > 8$.\n"
        assert claims(text, "paper.md") == {"t^2 > 4": ["t > 2"], "t^3 > 8": []}


def test_options_of_a_math_block_and_the_usual_macros(claims):
    text = "Let $m \\in \\Z$.\n\n```{math}\n:label: square\nm^2 \\ge m\n```\n"
    assert list(claims(text, "paper.md")) == ["m^2 >= m"]
