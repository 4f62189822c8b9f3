import random

import pytest

from proofcheck.reading.documents import read_document
from proofcheck.reading.errors import ReadError
from proofcheck.terms import show

PAPER = r"""
\documentclass{article}
\usepackage{amsmath,local}
\newcommand{\be}{\begin{equation}}\newcommand{\ee}{\end{equation}}
\newenvironment{steps}{\begin{align}}{\end{align}}
\title{On $0 > 1$}
\begin{document}
Café: \(a < \half\), 5\% of \$3. % $0 > 2$
\be b \le c \label{eq:first} \ee
\input{parts/é two}
\begin{steps}
  d &\le e_1 \label{eq:row} \\
    &= f \tag{7}
\end{steps}
\iffalse $0 > 3$ \fi \verb|$0 > 4$|
\begin{verbatim}
$0 > 5$
\end{verbatim}
\begin{tabular}{cc} $g < 1$ & $h < 2$ \end{tabular}
\end{document}
$0 > 6$
"""
OTHERS = {"local.sty": r"\def\two@{2}\def\half{\frac1{\two@}}", "parts/é two.tex": "\n\nSo\n$$ u \\ge v $$"}


def outline(document):
    return [(show(k.reading.term), k.place.file.rpartition("/")[2], k.place.line, k.label) for k in document.links]


def test_every_formula_is_found_with_its_place(read):
    document = read(PAPER, others=OTHERS)
    assert document.problems == []
    assert outline(document) == [
        ("a < 1/2", "paper.tex", 7, ""),
        ("b <= c", "paper.tex", 8, "eq:first"),
        ("u >= v", "é two.tex", 2, ""),
        ("d <= e_1", "paper.tex", 11, "eq:row"),
        ("e_1 = f", "paper.tex", 11, "(7)"),
        ("g < 1", "paper.tex", 18, ""),
        ("h < 2", "paper.tex", 18, ""),
    ]
    assert document.links[0].place.column == 9


def test_crlf_and_a_byte_order_mark_change_nothing(read, tmp_path):
    clean = read(PAPER, others=OTHERS)
    for path in (tmp_path / "paper.tex", tmp_path / "parts/é two.tex"):
        path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
    saved = read_document(tmp_path / "paper.tex")
    assert (outline(saved), [k.id for k in saved.links]) == (outline(clean), [k.id for k in clean.links])


def test_a_chain_runs_across_displays(claims):
    found = claims(r"\[ a \le b \] \[ \qquad + c \] \[ = d, \] which we bound by \[ \le f. \] This is at most $g$.")
    assert list(found) == ["a <= b + c", "b + c = d", "d <= f", "f <= g"]


def test_ids_survive_respelling_and_moving(read):
    before = read(r"\section{One} $x^{2}\leq y$ \begin{equation} a < b < c \label{eq} \end{equation}")
    after = read("\\section{One}\n\n\\begin{equation} a<b<2c \\label{eq} \\end{equation} So $ x^2 \\le y $.")
    assert sorted(link.id for link in before.links) == sorted(link.id for link in after.links)
    assert [link.id for link in before.links][1:] == ["eq.1", "eq.2"]


@pytest.mark.parametrize(
    ("fault", "words"),
    [
        (r"\def\loop{x\loop} $\loop < 1$", "recursive"),
        (r"\input{paper}", "cycle"),
        (r"\include{absent}", "`absent` is missing"),
        (r"\input{../secret}", "outside the project"),
        (r"$\frac{1}{2 < 1$", "`{` is never closed"),
        (r"\textbf{bold", "`{` is never closed"),
        (r"\newcommand{\x}{1", "`{` is never closed"),
        (r"a stray $ sign", "formula is never closed"),
        (r"\begin{equation} x < 1", "formula is never closed"),
        (r"\begin{lemma}", "`lemma` is never ended"),
        (r"% proofcheck: asume $x > 0$", "starts with one of"),
        (r"% proofcheck: assume $x >$", "is not followed"),
        (r"% proofcheck: assume $x > 0$ or $x < -1$", "`or` is not understood"),
        (r"% proofcheck: end", "no case to end"),
        (r"% proofcheck: claim using eq:renamed", "`eq:renamed`"),
    ],
)
def test_a_fault_has_its_place_and_stops_nothing_else(read, fault, words):
    document = read(f"$a < b$\n\n{fault}\n\n$c < d$", "project/paper.tex", {"secret.tex": "$s < t$"})
    assert [(words in problem.message, problem.place.line) for problem in document.problems] == [(True, 3)]
    assert [show(link.reading.term) for link in document.links if link.reading] == ["a < b", "c < d"]


def test_a_link_out_of_the_project_is_not_followed(read, tmp_path):
    read("$s < t$", "secret.tex")
    (tmp_path / "project").mkdir()
    (tmp_path / "project/inner.tex").symlink_to(tmp_path / "secret.tex")
    document = read(r"\input{inner} \input{" + str(tmp_path / "secret") + "}", "project/paper.tex")
    assert (len(document.problems), len(document.sources), document.links) == (2, 1, [])
    assert len(read_document(tmp_path / "project/paper.tex", root=tmp_path).links) == 2


def test_what_is_no_manuscript_is_refused(read, tmp_path):
    with pytest.raises(ReadError, match=r"\.tex or \.md"):
        read("$a < b$", "paper.pdf")
    (tmp_path / "wide.tex").write_text("$a < b$", encoding="utf-16")
    with pytest.raises(ReadError, match="UTF-8"):
        read_document(tmp_path / "wide.tex")


@pytest.mark.parametrize("name", ["paper.tex", "paper.md"])
def test_a_damaged_manuscript_never_crashes(read, name):
    more = "\nLet $x>0$, $f(t) := t^2$.\n% proofcheck: case $x<1$\n"
    more += "<!-- proofcheck: claim -->\n\nLemma 1.\n\n1. $$f(x)<1$$ (2)\n"
    text, draw, found = PAPER.replace("\\be b", more + "\\be b"), random.Random(2), 0
    for _ in range(150):
        damaged = text
        for _ in range(6):
            at = draw.randrange(len(damaged))
            damaged = damaged[:at] + draw.choice(["", *"${}\\,=&%\n"]) + damaged[at + draw.randrange(4) :]
        found += len(read(damaged, name).links)
    assert found > 300


def test_a_link_out_of_the_project_is_named_as_such(read, tmp_path):
    (tmp_path / "outside.tex").write_text("$1 + 2 = 4$")
    (tmp_path / "inner").mkdir()
    (tmp_path / "inner" / "part.tex").symlink_to(tmp_path / "outside.tex")
    document = read("\\input{part}", "inner/paper.tex")
    assert document.links == []
    assert ["outside the project" in problem.message for problem in document.problems] == [True]


def test_a_flood_of_unclosed_arguments_is_refused(read):
    with pytest.raises(ReadError, match="more than 100 arguments"):
        read("\\label{" * 200)
