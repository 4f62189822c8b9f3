"""An obligation as SMT-LIB, for other solvers: `unsat` means that the claim holds."""

from proofcheck.kernel.pointwise import setting
from proofcheck.report.finding import printable
from proofcheck.terms import INT, PROP, Obligation, Term, conj, is_scalar_node, num, rational_value, show, subterms
from proofcheck.terms.reduction import meaningful

HEADS = {
    **{"add": "+", "neg": "-", "mul": "*", "div": "/", "lt": "<", "le": "<=", "eq": "=", "ne": "distinct"},
    **{"ge": ">=", "gt": ">", "not": "not", "and": "and", "or": "or", "implies": "=>", "iff": "=", "ite": "ite"},
}
MOST_FACTORS = 64


def as_smtlib(obligation: Obligation) -> str:
    """Exact for polynomial problems. Anything else becomes an unknown, so `sat` refutes nothing; the text says so."""
    writer = _Writer()
    facts = setting(*obligation.premises).facts
    lines = [f"(assert {writer.text(fact)})" for fact in facts]
    lines.append(f"(assert (not {writer.text(conj(meaningful(obligation.claim), obligation.claim))}))")
    exact = not writer.loose and not obligation.limit
    header = [
        f"; claim: {printable(show(obligation.claim))}",
        "; unsat: the claim holds. " + ("sat: it fails or is undefined." if exact else "sat shows nothing."),
        "(set-logic ALL)",
    ]
    return "\n".join([*header, *writer.lines, *lines, "(check-sat)", ""])


class _Writer:
    def __init__(self) -> None:
        self.names: dict[Term, str] = {}
        self.functions: set[str] = set()
        self.lines: list[str] = []
        self.loose = False

    def text(self, root: Term) -> str:
        for term in subterms(root, enter=lambda node: node not in self.names and is_scalar_node(node)):
            if term not in self.names:
                self.names[term] = self._name(term)
        return self.names[root]

    def _name(self, term: Term) -> str:
        name, sort = f"t{len(self.names)}", "Bool" if term.sort == PROP else "Real"
        if term.op == "num":
            top, bottom = (show(part) for part in map(num, (abs(term.value.numerator), term.value.denominator)))
            size = f"{top}.0" if bottom == "1" else f"(/ {top}.0 {bottom}.0)"
            return f"(- {size})" if term.value < 0 else size
        if term.op in ("true", "false"):
            return term.op
        if term.op == "var" or not is_scalar_node(term):
            self.loose |= term.op != "var"
            whole = term.sort == INT
            self.lines.append(f"(declare-const {name} {'Int' if whole else sort}) ; {printable(show(term))}")
            return f"(to_real {name})" if whole else name
        self.lines.append(f"(define-fun {name} () {sort} {self._body(term, [self.names[arg] for arg in term.args])})")
        return name

    def _body(self, term: Term, args: list[str]) -> str:
        op = term.op
        if op in HEADS:
            return f"({HEADS[op]} {' '.join(args)})"
        if op == "abs":
            return f"(ite (< {args[0]} 0.0) (- {args[0]}) {args[0]})"
        if op in ("min", "max"):
            best = args[0]
            for arg in args[1:]:
                best = f"(let ((m {best})) (ite ({'<' if op == 'min' else '>'} m {arg}) m {arg}))"
            return best
        if op in ("floor", "ceil"):
            return f"(to_real (to_int {args[0]}))" if op == "floor" else f"(- (to_real (to_int (- {args[0]}))))"
        power = rational_value(term.args[1]) if op == "pow" else None
        if power is not None and power.sort == INT and abs(power.value) <= MOST_FACTORS:
            product = f"(* 1.0 1.0 {' '.join([args[0]] * abs(int(power.value)))})"
            return product if power.value >= 0 else f"(/ 1.0 {product})"
        if op == "sqrt":
            root = f"root{len(self.names)}"
            self.lines.append(f"(declare-const {root} Real)")
            self.lines.append(f"(assert (=> (>= {args[0]} 0.0) (and (>= {root} 0.0) (= (* {root} {root}) {args[0]}))))")
            return root
        self.loose = True
        if op not in self.functions:
            self.functions.add(op)
            self.lines.append(f"(declare-fun some_{op} ({' '.join(['Real'] * len(args))}) Real)")
        return f"(some_{op} {' '.join(args)})" if args else f"some_{op}"
