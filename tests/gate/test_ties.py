"""The gate with lemma files that are tied to the manuscript."""

from pathlib import Path

import pytest

LEMMAS = """
r = Result("R", {"range": "0 < t <= 1", "big": "M >= 1"}, let={"s": "M*t", "g(u)": "u^2"})
r.chain("g(t)", "<= t", "<= s", id="chain")
r.claim("s*(M + 1) <= t*(M + 1)", id="slip", erratum="it drops M")
r.claim("tends(t/(t + n), 0)", limit="n -> oo", fixed="t, M", id="limit")
r.cited("K <= 2*M", source="[1]", opaque={"K": "a constant"}, id="known")
r.definition("the class", id="class")
functions = Result("F", declare={"f": "real -> [0, 1]"}, let={"dx": "lebesgue on [0, 1]"})
functions.claim("integral(x in real, f(x)^2, dx) <= integral(x in real, f(x), dx)", id="mass")
"""
TIES = r"""
ties = [
  { at = "lem:main", links = 2, assumption = "range" },
  { find = 'M', assumption = "big" },
  { find = '\sigma', definition = "s" },
  { find = 'g', definition = "g" },
  { at = "eq:chain", claim = "chain" },
  { after = "eq:chain", claim = "slip" },
  { find = '\frac{t_0}{t_0+n}', side = "left", claim = "limit", part = "t/(t + n)" },
  { find = 'K', claim = "known" },
  { find = '\mathcal{F}', pin = "class" },
  { at = "(7)", claim = "mass" },
]

[notation]
't_0' = "t"
'\sigma' = "s"
'\int_0^1 #1 dx' = "integral(x in real, #1, dx)"
"""
SLIP = r"It follows that $\sigma (M+1) \le t_0 (M+1)$."
CHAIN = r"\begin{equation}\label{eq:chain} g(t_0) \le t_0 \le \sigma. \end{equation}"
MASS = r"\begin{equation} \int_0^1 f(x)^2 \,dx \le \int_0^1 f(x) \,dx \tag{7} \end{equation}"
PAPER = rf"""
\begin{{lemma}}\label{{lem:main}}
Let $0 < t_0 \le 1$ and $M \ge 1$, and put $\sigma := M t_0$ and $g(u) := u^2$. Then
{CHAIN}
\end{{lemma}}
{SLIP} Also $\frac{{t_0}}{{t_0+n}} \to 0$, and by [1] we have $K \le 2M$.

The class is $\mathcal{{F}} := C([0,1])$. For its members,
{MASS}
"""


@pytest.fixture
def tied(project, lemmas):
    (lemmas(claims=LEMMAS) / "ties.toml").write_text(TIES)
    return project.accept(PAPER)


def test_each_tied_claim_equals_the_manuscript(tied):
    run = tied.gate()
    assert (run.status, run.data["rechecked"]) == (0, 0)
    assert {each["tie"] for each in run.claims.values() if "tie" in each} == {"equal"}
    assert run.data["coverage"] == {"claims": 6, "context": 5, "scanned": 0, "pinned": 1, "unheld": 0}
    assert (run.claims["slip"]["verdict"], run.claims["slip"]["file"], run.claims["slip"]["line"]) == (
        "refuted",
        "paper.tex",
        6,
    )


@pytest.mark.parametrize(
    "edit",
    [
        (r"f(x)^2 \,dx \le", r"f\left(x\right)^{2} \mathrm{d}x \leq"),
        (r"\mathcal{F} := C([0,1])", r"\mathcal F \coloneqq C\bigl([0, 1]\bigr)"),
        (r"\tag{7}", r"\tag{8}", "eq:chain", "eq:other"),
        (MASS, "", r"\begin{lemma}", MASS + r" \begin{lemma}"),
        (SLIP, "Here $a = a$ and $b \\le b$. " + SLIP),
        (r"g(t_0) \le", r"g(t_0)/2 \le"),
        (r"\le t_0 \le \sigma", r"\le t_0 \le \sqrt{M} t_0 \le \sigma"),
        (r"\le \int_0^1 f(x)", r"\le 2\int_0^1 f(x)"),
        (r"\le t_0 (M+1)", r"\le t_0 M + t_0"),
        (r"\le t_0 (M+1)", r"\le t_0 M (M+1)"),
        (r"M \ge 1", r"M = 1"),
        (r"M \ge 1$", r"M \ge 1$ and $t_0 > 1/2$"),
        (r"0 < t_0 \le 1", r"t_0 \in (0,1]"),
        (r"\sigma := M t_0", r"M t_0 =: \sigma"),
        (r"g(u) := u^2", r"u^2 =: g(u)"),
        (r"M \ge 1", r"M \ge 2"),
        (":= u^2", ":= u^3"),
        (r"K \le 2M", r"K \le 3M"),
        (r"K \le 2M", r"K \le 2M \text{ if } M > 2"),
        (r"M \ge 1$", r"M \ge 1 \text{ and } M < 9$"),
        (r"t_0 \le \sigma.", r"t_0 \le \sigma \le 2\sigma."),
    ],
)
def test_harmless_edits_pass(tied, edit):
    run = tied.edit(*edit).gate()
    assert (run.status, run.errors) == (0, {})


@pytest.mark.parametrize(
    ("edit", "errors"),
    [
        ((r"t_0 \le \sigma.", r"t_0 \le \sigma/2."), {"chain.link2": "new refutation"}),
        ((r"\le \int_0^1 f(x)", r"\le \int_0^1 f(x)^3"), {"mass": "new refutation"}),
        ((r"{t_0+n}", r"{t_0+1/n}"), {"limit": "new refutation"}),
        ((r"\le t_0 (M+1)", r"\le t_0 (M+2)"), {"slip": "new refutation"}),
        ((r"t_0 \le 1", r"t_0 \le 2"), {"chain.link1": "new refutation"}),
        ((r"0 < t_0 \le 1", r"t_0 \in (0,2]"), {"chain.link1": "new refutation"}),
        ((r"\sigma := M t_0", r"M t_0^2 =: \sigma"), {"chain.link2": "new refutation"}),
        ((":= M t_0", ":= M t_0^2"), {"chain.link2": "new refutation"}),
        ((":= u^2", ":= 2u^2"), {"chain.link1": "new refutation"}),
        ((r"K \le 2M", r"K \le M"), {"known": "changed and not proved"}),
        ((r"\,dx \le \int", r"\,dx := \int"), {"mass": "lost proof"}),
        ((MASS, ""), {"mass": "dangling tie"}),
        ((r" and $M \ge 1$", ""), {"big": "dangling tie"}),
        ((r"\le \int_0^1", r"\le \int_0^2"), {"mass": "not read"}),
        ((r"\le \int_0^1 f(x)", r"\le \int_0^1 f(x"), {"mass": "not read"}),
        ((r"\to 0", r"\to 1"), {"limit": "not read"}),
        (("C([0,1])", "C([0,2])"), {"class": "not read"}),
        ((r"M \ge 1$", r"M \ge 1 \text{ or } M = 0$"), {"big": "not read"}),
        ((r"M \ge 1$", r"M \ge 1$ or $M = 0$"), {"big": "not read"}),
        ((r" and $M \ge 1$", r" or $M \ge 1$"), {"big": "not read"}),
        ((r"M \ge 1$", r"M \ge 1 \text{ if } t_0 = 1$"), {"big": "not read"}),
        ((r"\le 2M$", r"\le 2M \iff M > 2$"), {"known": "not read"}),
        ((". Then", r". Now put $\sigma := t_0/2$. Then"), {"s": "not read"}),
        (("g(u) := u^2", "g(v) := v^2"), {"g": "not read"}),
    ],
)
def test_regressions_fail_until_they_are_accepted(tied, edit, errors):
    run = tied.edit(*edit).gate()
    assert (run.status, run.errors) == (1, errors)
    assert tied.accept().gate().status == 0


@pytest.mark.parametrize("edit", [(r"\le \sigma.", r"\le \sigma \le 1."), (r" g(t_0) \le", r" 1 \le g(t_0) \le")])
def test_a_link_added_to_a_tied_chain_must_be_proved(tied, edit):
    run = tied.edit(*edit).gate()
    assert (run.status, list(run.errors.values())) == (3, ["new and not proved"])
    assert tied.accept().gate().status == 0


def test_ties_follow_an_interval_and_a_definition_back_again(tied):
    edits = (r"0 < t_0 \le 1", r"t_0 \in (0,1]", r"\sigma := M t_0", r"M t_0 =: \sigma")
    assert tied.edit(*edits).accept().edit(*edits[::-1]).gate().status == 0


@pytest.mark.parametrize(
    "edit",
    [
        (r"M \ge 1$", r"M \ge 1$ and $t_0 > 2$"),
        (". Then", r". Suppose also that $M < t_0$. Then"),
        (r"\le \sigma.", r"\le \sigma \quad \text{for all } t_0 > 0."),
    ],
)
def test_a_hypothesis_with_no_tie_may_not_undo_a_tied_proof(tied, edit):
    run = tied.edit(*edit).gate()
    assert (run.status, list(run.errors.values())) == (1, ["lost proof"])
    assert tied.accept().gate("--full").status == 0


def test_contradictory_hypotheses_prove_nothing(tied):
    run = tied.edit(r"t_0 \le 1", r"t_0 \le -1").gate()
    assert run.status == 1 and run.claims["chain.link1"]["verdict"] == "vacuous"


def test_an_accepted_revision_is_the_new_baseline(tied):
    run = tied.edit(r"\le t_0 (M+1)", r"\le t_0 M (M+1)").gate()
    assert (run.claims["slip"]["change"], run.data["rechecked"]) == ("mended", 1)
    assert tied.accept().gate().data["rechecked"] == 0
    assert tied.edit(r"t_0 M (M+1)", r"t_0 (M+1)").gate().errors == {"slip": "new refutation"}


def test_a_true_equation_that_becomes_a_definition_is_a_lost_proof(project, lemmas):
    folder = lemmas(claims='Result("R").claim("x + x = 2*x")')
    (folder / "ties.toml").write_text('ties = [{ find = "x", claim = "r" }]')
    assert project.accept("So $x + x = 2x$.").edit(" = ", " := ").gate().errors == {"r": "lost proof"}


def test_a_transcription_that_differs_is_found_at_once(project, lemmas):
    folder = lemmas(claims='Result("R").claim("2*x*y <= x^2 + y^2")')
    (folder / "ties.toml").write_text('ties = [{ find = "3", claim = "r" }]')
    project.path.write_text(r"So $3xy \le x^2 + y^2$.")
    run = project.gate()
    assert (run.status, run.errors, run.claims["r"]["tie"]) == (1, {"r": "new refutation"}, "revised")


def test_what_is_spelt_out_does_not_follow_a_changed_definition(project, lemmas):
    folder = lemmas(claims='Result("R", "x > 0", let={"a": "2*x"}).claim("a < 3*x")')
    (folder / "ties.toml").write_text('ties = [{ find = "a", definition = "a" }, { find = "2", claim = "r" }]')
    assert project.accept("Put $a := 2x$. So $2x < 3x$.").edit(":= 2x", ":= 4x").gate().status == 0


@pytest.mark.parametrize(
    ("edit", "status"),
    [
        (("a+1", "1+a"), 0),
        (("p dx", r"p\,\mathrm{d}x"), 0),
        ((r"\frac{r}{2}", "r/2"), 0),
        (("a+1", "a-1"), 1),
        (("{ij}", "{ji}"), 1),
        (("{2}", "{3}"), 1),
    ],
)
def test_a_pin_sees_through_arithmetic_that_is_respelt(project, lemmas, edit, status):
    folder = lemmas(claims='Result("R").definition("the class")')
    (folder / "ties.toml").write_text('ties = [{ find = "A", pin = "r" }]')
    assert project.accept(r"Take $A_{ij} \subset B_{L^{a+1}}(p dx, \frac{r}{2})$.").edit(*edit).gate().status == status


@pytest.mark.parametrize(("sign", "turned"), [(r"\le", r"\ge"), ("=", "=")])
def test_a_side_is_followed_when_its_link_is_turned_round(project, lemmas, sign, turned):
    folder = lemmas(claims='Result("R", "x > 1").claim("x < x^2")')
    (folder / "ties.toml").write_text('ties = [{ find = "I", side = "right", claim = "r", part = "x^2" }]')
    assert project.accept(f"So $I {sign} x^2$.").edit(f"I {sign} x^2", f"x^2 {turned} I").gate().status == 0
    assert project.accept().edit("x^2", "x^3").gate().claims["r"]["change"] == "changed and proved"
    assert project.edit("x^3", "1/x").gate().errors == {"r": "new refutation"}


def test_removing_the_ties_or_the_lemma_files_closes_the_gate(tied):
    Path("lemmas/ties.toml").unlink()
    assert tied.gate().errors["chain.link1"] == "dangling tie"
    Path("lemmas").rename("elsewhere")
    assert tied.gate().errors["chain.link1"] == "lost proof"


def test_once_a_proof_is_lost_the_other_steps_under_a_change_can_wait(project, lemmas):
    folder = lemmas(claims='r = Result("R", "x > 1")\nfor k in range(2, 16):\n    r.claim(f"{k}*x > {k}")')
    (folder / "ties.toml").write_text('ties = [{ find = "x", assumption = "x > 1" }]')
    run = project.accept("Let $x > 1$.").edit("> 1", "> 0").gate()
    assert (len(run.errors), run.data["put_off"]) == (12, 2)
    assert len(project.gate("--full").errors) == 14


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('claim = "slip"', 'claim = "slipp"', "did you mean `slip`? --> lemmas/ties.toml:8"),
        ('claim = "slip"', 'claim = "slip", fnd = "x"', "did you mean `find`?"),
        ('assumption = "big"', 'assumption = "small"', "no claim has the assumption `small`"),
        ('part = "t/(t + n)"', 'part = "t/n"', "is not a part of"),
        ('pin = "class"', 'claim = "class"', "use `pin`"),
        ("links = 2", "links = 0", "a positive integer"),
        ("'t_0' =", "'t_{0' =", "never closed"),
        ('= "t"', '= "#2"', "which the pattern lacks"),
        ("ties = [", "ties = ", "not a TOML file"),
    ],
)
def test_a_fault_in_the_ties_is_named(project, lemmas, old, new, words):
    (lemmas(claims=LEMMAS) / "ties.toml").write_text(TIES.replace(old, new))
    project.path.write_text(PAPER)
    run = project.gate("--update")
    assert run.status == 2 and words in run.words and not Path("proofcheck.lock").exists()
