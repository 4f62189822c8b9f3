import re
from pathlib import Path

import pytest
import sympy

import proofcheck
from proofcheck import ClaimError, Context, Link, Result, prove
from proofcheck.claims.loading import load_paper
from proofcheck.claims.paper import Paper
from proofcheck.claims.plan import read_paper
from proofcheck.claims.selecting import select


def verdicts(*sources):
    return {id: each.verdict for id, each in proofcheck.check(*sources, fuzz=0, jobs=1).outcomes.items()}


def test_each_link_is_judged_by_itself_and_placed_at_its_line(lemmas):
    folder = lemmas(
        a="""
        r = Result("Lemma 1", "0 < x < 1")
        r.chain(
            "x^2",
            "<= x",
            Link("<= x/2", id=".slip", erratum="halved"),
            Link("<= y", assume="y >= 1"),
        )
        r.claim("0 < x <= x/2", id="all", whole=True)
        """
    )
    run = proofcheck.check(folder, fuzz=0, jobs=1)
    assert [(o.id, o.verdict, o.step.text, o.step.place.line) for o in run.shown] == [
        ("lemma1.link1", "proved", "x^2 <= x", 5),
        ("lemma1.slip", "refuted", "x <= x/2", 6),
        ("lemma1.link3", "proved", "x/2 <= y", 7),
        ("all", "refuted", "0 < x <= x/2", 9),
    ]


def test_abbreviations_take_parameters_and_contexts_extend():
    base = Context({"positive": "a > 0"}, let={"m": "2*a", "h(b, x)": "b*x + m"})
    assert prove("h(1, a) = 3*a", context=base)
    assert not prove("h(1, a) <= 3", context=base)
    assert prove("h(1, a) <= 3", context=base.given("a <= 1"))


def test_integer_names_reach_assumptions_made_earlier():
    assert prove("n >= 1", context=Context("n > 0").given(integer="n"))
    assert prove("n >= 1", context=Context("n > 0")).verdict == "refuted"


def test_e_is_eulers_number_unless_it_is_bounded():
    assert prove("u > 2", let={"u": "e"})
    assert prove("e > 2", assume="e > 0").verdict == "refuted"


def test_an_abbreviation_used_too_early_is_an_error_not_a_free_variable():
    with pytest.raises(ClaimError, match="`b` is used by an abbreviation"):
        prove("a = 2", let={"a": "b + 1", "b": "1"})


def test_sympy_expressions_bring_their_symbols_flags():
    x, y, n = sympy.Symbol("x", positive=True), sympy.Symbol("y"), sympy.Symbol("n", integer=True)
    assert prove(x + 1 / x >= 2)
    assert prove(y + 1 / y >= 2).verdict == "refuted"
    assert prove(n**2 >= n)
    assert prove(sympy.sqrt(y) <= y, assume=y >= 1)
    assert prove(sympy.sqrt(y) <= y, assume=y >= 0.5).verdict == "refuted"
    with pytest.raises(ClaimError, match="zeta"):
        prove(sympy.zeta(y) > 0)
    with pytest.raises(ClaimError, match="same name"):
        prove(x >= sympy.Symbol("x"))


def test_cited_claims_go_through_the_refuter():
    r = Result("R")
    r.cited("x^2 >= x", source="[1]", id="false")
    r.cited(source="[1]", says="a deep theorem", id="words")
    r.cited("K <= 1", source="[1]", opaque={"K": "a known constant"}, id="opaque")
    r.definition("what K is", id="definition")
    assert verdicts(r) == {"false": "refuted", "words": "cited", "opaque": "cited", "definition": "definition"}


def test_an_opaque_name_blocks_refutation_only_where_it_matters():
    opaque = {"I": "a risk"}
    assert prove("I <= 1", opaque=opaque).verdict == "unknown"
    assert prove("x <= 1", assume="x <= I", opaque=opaque).verdict == "unknown"
    assert prove("x <= 1", assume="I > 0", opaque=opaque).verdict == "refuted"


@pytest.mark.parametrize(
    ("code", "message", "line"),
    [
        ('r.claim("")', "empty", 3),
        ('r.claim("foo(x) > 0")', "unknown function", 3),
        ('r.chain(\n"x",\n"<= x",\n"<= (x")', "never closed", 6),
        ('r.claim("h(x) > 0",\nlet={"h(t)": "t +"})', "ends too soon", 4),
        ('r.claim("x > 0", eratum="typo")', "did you mean `erratum`", 3),
        ('r.claim("x > 0", using="nowhere")', "no claim has the id", 3),
        ('r.claim("x > 0", lemma="nowhere")', "no lemma or claim", 3),
        ('r.claim("x = x", id="a", using="a")', "depend on each other", 3),
        ('r.claim("x = x", id="good")', "already used", 3),
        ('r.claim("x = x", id="a")\nr.claim("y = y", using=ref("a").at(z="y"))', "`z` is not a variable", 4),
        ("r.claim(1 < 2)", "string or a sympy", 3),
        ("def f():\n    return 1/0\nf()", "ZeroDivisionError", 4),
        ("r.claim(", "SyntaxError", 3),
        ("raise SystemExit(0)", "SystemExit", 3),
    ],
)
def test_a_fault_is_placed_and_spares_the_other_claims(lemmas, code, message, line):
    folder = lemmas(a='Result("A").claim("1 < 2", id="good")', b=f'r = Result("B")\n{code}')
    run = proofcheck.check(folder, fuzz=0, jobs=1)
    (error,) = run.errors
    assert message in error.message
    assert (Path(error.place.file).name, error.place.line) == ("b.py", line)
    assert run.outcomes["good"].verdict == "proved"
    assert run.status() == 2


@pytest.mark.parametrize("module", [".setting", "setting", "lemmas.setting"])
def test_siblings_are_loaded_once_wherever_the_folder_is(lemmas, module):
    folder = lemmas(
        setting='s = Context("x > 1")\nResult("Setting").definition("x")',
        a=f'from {module} import s\nResult("A", s).claim("x > 0")',
    )
    paper = load_paper(folder.rename(folder.with_name("my lémmas")))
    assert ([result.name for result in paper.results], paper.errors) == (["A", "Setting"], [])


def test_an_edit_of_the_same_length_is_seen_at_once(lemmas):
    assert verdicts(lemmas(a='Result("A").claim("1 < 2")')) == {"a": "proved"}
    assert verdicts(lemmas(a='Result("A").claim("3 < 2")')) == {"a": "refuted"}


def test_a_file_with_a_byte_order_mark_and_crlf(lemmas):
    folder = lemmas()
    (folder / "a.py").write_bytes('\ufefffrom proofcheck import Result\r\nResult("A").claim("γ² ≥ 0")\r\n'.encode())
    assert verdicts(folder) == {"a": "proved"}


def test_order_and_selectors(lemmas):
    names = ["Remark 10", "Section 2", "Lemma 2", "Remark 1"]
    files = {f"f{10 - i}": f'Result("{name}").claim("0 < 1 < 2")' for i, name in enumerate(names)}
    assert [result.name for result in load_paper(lemmas(**files)).results] == names[::-1]
    plan = read_paper(load_paper(lemmas(__init__='paper = Paper("T", order=["Section 2"])')))
    assert next(iter(plan.steps)) == "section2.link1"
    for selector, stem in [("1", "remark1"), ("remark1", "remark1"), ("Remark 10", "remark10"), ("2", "lemma2")]:
        assert select(plan, [selector]) == [f"{stem}.link1", f"{stem}.link2"]
    assert select(plan, ["lemma2.link2"]) == ["lemma2.link2"]
    with pytest.raises(ClaimError, match="nothing matches"):
        select(plan, ["7"])


def test_a_paper_can_be_read_again_with_revised_formulas():
    context = Context({"range": "x > 1"}, let={"y": "2*x"})
    r = Result("R", context)
    r.chain("1", "< y", Link("< 3*x", id="last"))
    (assumption,), (definition,) = context.assumptions, context.definitions
    x = read_paper(Paper(results=[r])).steps["last"].obligation.variables[0]
    steps = read_paper(Paper(results=[r]), {assumption: lambda *_: x > 0, definition: lambda *_: 4 * x}).steps
    assert [str(step.obligation.claim) for step in steps.values()] == ["1 < 4*x", "4*x < 3*x"]
    assert str(steps["last"].obligation.premises) == "(x > 0,)"


def test_the_examples_of_the_manual(lemmas):
    manual = (Path(__file__).parents[2] / "docs" / "claims.md").read_text(encoding="utf-8")
    first, front, direct = re.findall(r"```python\n(.*?)```", manual, re.DOTALL)
    run = proofcheck.check(lemmas(a=first, __init__=front, b=direct), fuzz=0, jobs=1)
    assert [outcome.verdict for outcome in run.shown] == [*["proved"] * 5, "refuted"]
    assert run.status() == 0
