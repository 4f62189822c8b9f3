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
