"""Putting a translation into orders to z3.

With numbers for the fixed names the translation is linear, and z3 soon has a countermodel or the few axioms that rule
one out. Only those go into the nonlinear query, whose own countermodel gives the next numbers to try.
"""

import math
from collections.abc import Iterable
from fractions import Fraction
from typing import Any, NamedTuple

from proofcheck.kernel import Goal, Proof
from proofcheck.kernel.axioms import axiom_instance
from proofcheck.kernel.smt import query
from proofcheck.kernel.solver import shared_context, solve
from proofcheck.search.asymptotic.parameters import Choice
from proofcheck.search.budget import Budget
from proofcheck.search.isolation import folded
from proofcheck.search.numeric import constant
from proofcheck.search.proving.arithmetic import charge
from proofcheck.terms import INT, NUMERIC, ONE, SIGNS, Term, negate, num

LINEAR_WORK, NONLINEAR_WORK = 2_000_000, 400_000
"""The limits for one call, in z3's units."""
MOST_ROUNDS = 8
MOST_NONLINEAR_NAMES = 24
"""On larger nonlinear queries the linearising solver can run far past its limit."""
_HEADS = {"add": "+", "mul": "*", "neg": "-", "lt": "<", "le": "<=", "eq": "=", "ne": "distinct", "ge": ">=", "gt": ">"}
_HEADS |= {"implies": "=>", "iff": "="}


class Outcome(NamedTuple):
    proof: Proof | None = None
    countermodel: Choice | None = None


class Question:
    def __init__(self, goal: Goal, fixed: frozenset[Term], budget: Budget) -> None:
        import z3

        self.goal, self.fixed, self.budget = goal, fixed, budget
        self.parameters = [v for v in goal.variables if v in fixed and v.sort in NUMERIC]
        self.given = [fact for fact in goal.facts if fixed.issuperset(fact.free)]
        self.axioms = [fact for fact in goal.facts if not fixed.issuperset(fact.free)]
        self._names = {v: f"x{i}" for i, v in enumerate(goal.variables) if v not in fixed}
        self._switches = [z3.Bool(f"a{i}", shared_context()) for i in range(len(self.axioms))]
        budget.spend(30 * len(self.axioms))

    def decide(self, first: Iterable[Choice]) -> Outcome:
        used: set[Term] = set()
        choices = list(first)
        for turn in range(MOST_ROUNDS):
            before = len(used)
            for choice in choices:
                model, core = self.at(choice)
                if model is not None:
                    return Outcome(countermodel=model)
                used.update(self.axioms if core is None else core)
            if len(used) == before and turn > 0:
                used.update(self.axioms)
            proof, found = self._in_general([fact for fact in self.axioms if fact in used])
            if proof or found is None or len(used) == len(self.axioms):
                return Outcome(proof, None if proof or found is None else self.at(found)[0])
            choices = [found]
        return Outcome()

    def _in_general(self, axioms: list[Term]) -> tuple[Proof | None, Choice | None]:
        """A proof from these axioms, or else values of the parameters for which they may not suffice."""
        step: Proof = {"rule": "smt", "facts": [*self.given, *axioms]}
        problem = query(Goal(tuple(step["facts"]), self.goal.claim))
        if problem.is_settled:
            return step, None
        problem.text()
        atoms = [problem.algebra.atoms[generator] for generator in problem.names]
        if constants := [("enclosure", atom, 24) for atom in atoms if _is_small_constant(atom)]:
            step["axioms"] = [list(each) for each in constants]
            problem = query(Goal(tuple(step["facts"]), self.goal.claim), [axiom_instance(*each) for each in constants])
            if problem.is_settled:
                return step, None
            problem.text()
        for solver in ("nlsat", "nlsat-1", "smt") if problem.degree > 1 else ("smt",):
            for integers in dict.fromkeys([solver, "smt"]):
                if integers == "smt" and problem.degree > 1 and len(problem.names) > MOST_NONLINEAR_NAMES:
                    return None, None
                text = problem.text(integers=integers == "smt")
                answer = solve(text, integers, NONLINEAR_WORK // (4 if integers == "smt" and problem.degree > 1 else 1))
                charge(problem.algebra, self.budget)
                self.budget.spend(400 + len(text) // 3 + answer.work // 8)
                if answer.status != "sat":
                    break
                names = {problem.algebra.atoms[generator]: name for generator, name in problem.names.items()}
                values = _values(answer.model, names)
                choice = {v: values.get(v, ONE) for v in self.parameters}
                if all(v.sort != INT or value.sort == INT for v, value in choice.items()):
                    return None, choice
            if answer.status == "unsat":
                return {**step, "solver": integers}, None
        return None, None

    def at(self, choice: Choice) -> tuple[Choice | None, list[Term] | None]:
        """For these parameters: a countermodel; or the axioms that leave none; or, if z3 gives up, neither."""
        import z3

        texts = dict(self._names)
        lines = [f"(declare-const {name} Real)" for name in self._names.values()]
        lines += [f"(assert {self._text(f, choice, texts)})" for f in (*self.given, negate(self.goal.claim))]
        for i, axiom in enumerate(self.axioms):
            lines.append(f"(declare-const a{i} Bool)(assert (=> a{i} {self._text(axiom, choice, texts)}))")
        solver = z3.SimpleSolver(ctx=shared_context())
        solver.set("rlimit", LINEAR_WORK)
        solver.from_string("\n".join(lines))
        status = _check(solver, self._switches)
        self.budget.spend(600 + 25 * len(self.axioms) + 3 * len(texts) + len(self.axioms) ** 2 // 20)
        if status == z3.sat:
            return {**_values(solver.model(), self._names), **choice}, None
        if status != z3.unsat:
            return None, None
        return None, [self.axioms[int(switch.decl().name()[1:])] for switch in solver.unsat_core()]

    def _text(self, term: Term, choice: Choice, texts: dict[Term, str]) -> str:
        if term not in texts:
            if term.sort in NUMERIC and self.fixed.issuperset(term.free):
                value = _rational(term if term.op == "num" else folded(term, choice))
                digits = f"(/ {abs(value.numerator)}.0 {value.denominator}.0)"
                texts[term] = digits if value >= 0 else f"(- {digits})"
            elif term.op in (*_HEADS, *SIGNS, "and", "or", "not"):
                parts = [self._text(arg, choice, texts) for arg in term.args]
                texts[term] = f"({_HEADS.get(term.op, term.op)} {' '.join(parts)})"
            else:
                texts[term] = "false" if term.op == "false" else "true"
        return texts[term]


def _is_small_constant(atom: Term) -> bool:
    return not atom.free and 1e-9 < abs(constant(atom)) < 1e9


def _check(solver: Any, switches: list[Any]) -> Any:
    import z3

    # The same as solver.check(*switches), which spends longer on checking sorts than z3 does on solving.
    array = (z3.Ast * len(switches))(*(switch.as_ast() for switch in switches))
    return z3.CheckSatResult(z3.Z3_solver_check_assumptions(solver.ctx.ref(), solver.solver, len(switches), array))


def _rational(closed: Term) -> Fraction:
    """Exact where it can be. The answer only steers the search."""
    if closed.op == "num" and max(map(abs, closed.value.as_integer_ratio())).bit_length() < 4000:
        return closed.value
    rough = 1.0 if closed.free else constant(closed)
    return Fraction(f"{rough:.12g}") if math.isfinite(rough) else Fraction(1)


def _values(model: Any, names: dict[Term, str]) -> Choice:
    import z3

    found = {}
    for declaration in model:
        value: Any = model[declaration] if not declaration.arity() else None
        value = value.approx(6) if z3.is_algebraic_value(value) else value
        if (z3.is_rational_value(value) or z3.is_int_value(value)) and len(text := value.as_string()) < 200:
            found[declaration.name().removeprefix("i")] = num(Fraction(text))
    return {v: found[name] for v, name in names.items() if name in found}
