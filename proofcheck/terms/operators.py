"""The built-in operators, their sorts, and constructors for formulas."""

from collections.abc import Iterable

from proofcheck.terms.term import (
    INT,
    NUMERIC,
    OPERATORS,
    PROP,
    REAL,
    Operand,
    Operator,
    Sort,
    Term,
    TermError,
    make,
    num,
)

Args = tuple[Term, ...]

SIGNS = {"lt": (-1,), "le": (-1, 0), "eq": (0,), "ne": (-1, 1), "ge": (0, 1), "gt": (1,)}
"""For each relation, the signs of left - right at which it holds."""
NEGATED = {"lt": "ge", "le": "gt", "eq": "ne", "ne": "eq", "ge": "lt", "gt": "le"}
MIRRORED = {"lt": "gt", "le": "ge", "eq": "eq", "ne": "ne", "ge": "le", "gt": "lt"}
CONNECTIVES = ("true", "false", "not", "and", "or", "implies", "iff")
ARITHMETIC = ("num", "var", "add", "neg", "mul", "div", "pow")
ASYMPTOTIC = ("lesssim", "lesssim_log", "asymp", "littleo", "tends")
"""`lesssim_log(f, g)` hides logarithms. The second argument of `tends` may be OO or -OO."""
INFINITE = Sort("infinite")


def expect(name: str, args: Args, sorts: tuple[Sort, ...], arity: int | None) -> None:
    """Raise TermError unless there are `arity` arguments (None: two or more), each of one of these sorts."""
    if len(args) < 2 if arity is None else len(args) != arity:
        wanted = "two or more arguments" if arity is None else f"{arity} argument{'s' * (arity != 1)}"
        raise TermError(f"{name} takes {wanted}, not {len(args)}")
    for arg in args:
        if arg.sort not in sorts:
            raise TermError(f"{name} needs {describe(sorts[0])}, but `{arg}` is {describe(arg.sort)}")


def describe(sort: Sort) -> str:
    names = {"real": "a number", "int": "an integer", "prop": "a statement", "infinite": "infinite"}
    return names.get(sort.name, f"a {sort.name}")


def fits(sort: Sort, wanted: Sort) -> bool:
    if sort.name == wanted.name == "pair":
        return all(map(fits, sort.parts, wanted.parts))
    return sort == wanted or (sort, wanted) == (INT, REAL)


def common_sort(args: Args) -> Sort:
    return INT if all(arg.sort == INT for arg in args) else REAL


def _declare(op: str, name: str, sorts: tuple[Sort, ...], arity: int | None, result: Sort | None) -> None:
    def sort_of(args: Args) -> Sort:
        expect(name, args, sorts, arity)
        return result or common_sort(args)

    OPERATORS[op] = Operator(sort_of)


def _negation(args: Args) -> Sort:
    expect("a minus sign", args, (*NUMERIC, INFINITE), 1)
    return args[0].sort


def _power(args: Args) -> Sort:
    expect("a power", args, NUMERIC, 2)
    return common_sort(args) if args[1].op == "num" and args[1].value >= 0 else REAL


def _conditional(args: Args) -> Sort:
    expect("a condition", args[:1], (PROP,), 1)
    expect("a choice", args[1:], NUMERIC, 2)
    return common_sort(args[1:])


def _application(args: Args) -> Sort:
    if not args or args[0].sort.name != "function":
        raise TermError("only a function can be applied")
    *wanted, result = args[0].sort.parts
    if len(wanted) != len(args) - 1:
        raise TermError(f"{args[0]} takes {len(wanted)} argument{'s' * (len(wanted) != 1)}, not {len(args) - 1}")
    for arg, sort in zip(args[1:], wanted, strict=True):
        if not fits(arg.sort, sort):
            raise TermError(f"{args[0]} needs {describe(sort)}, but `{arg}` is {describe(arg.sort)}")
    return result


def _quantifier(args: Args) -> Sort:
    expect("a quantifier", args[1:], (PROP,), 1)
    return PROP


def _limit(args: Args) -> Sort:
    expect("a limit", args, (*NUMERIC, INFINITE), 2)
    expect("a limit", args[:1], NUMERIC, 1)
    return PROP


_declare("add", "a sum", NUMERIC, None, None)
_declare("mul", "a product", NUMERIC, None, None)
_declare("div", "a quotient", NUMERIC, 2, REAL)
_declare("oo", "oo", NUMERIC, 0, INFINITE)
for _op in (*SIGNS, *ASYMPTOTIC):
    _declare(_op, "a comparison" if _op in SIGNS else _op, NUMERIC, 2, PROP)
for _op, _arity in zip(CONNECTIVES, (0, 0, 1, None, None, 2, 2), strict=True):
    _declare(_op, f"`{_op}`", (PROP,), _arity, PROP)
OPERATORS.update(
    neg=Operator(_negation),
    pow=Operator(_power),
    ite=Operator(_conditional),
    apply=Operator(_application),
    tends=Operator(_limit),
    forall=Operator(_quantifier, binds=True),
    exists=Operator(_quantifier, binds=True),
)

TRUE, FALSE, OO = make("true"), make("false"), make("oo")
ZERO, ONE = num(0), num(1)


def eq(left: Operand, right: Operand) -> Term:
    return make("eq", left, right)


def ne(left: Operand, right: Operand) -> Term:
    return make("ne", left, right)


def conjuncts(*formulas: Term) -> tuple[Term, ...]:
    """The formulas with every `and` opened, without repeats or `true`."""
    found: dict[Term, None] = {}
    for formula in formulas:
        if formula.op in ("and", "true"):
            found.update(dict.fromkeys(conjuncts(*formula.args)))
        else:
            found[formula] = None
    return tuple(found)


def _join(op: str, parts: Args, empty: Term) -> Term:
    return make(op, *parts) if len(parts) > 1 else parts[0] if parts else empty


def conj(*formulas: Term) -> Term:
    return _join("and", conjuncts(*formulas), TRUE)


def disj(*formulas: Term) -> Term:
    return TRUE if TRUE in formulas else _join("or", tuple(dict.fromkeys(f for f in formulas if f is not FALSE)), FALSE)


def implies(premise: Term, conclusion: Term) -> Term:
    return conclusion if TRUE in (premise, conclusion) else make("implies", premise, conclusion)


def negate(formula: Term) -> Term:
    if formula.op in NEGATED:
        return make(NEGATED[formula.op], *formula.args)
    if formula.op in ("true", "false"):
        return FALSE if formula is TRUE else TRUE
    return formula.args[0] if formula.op == "not" else make("not", formula)


def total(terms: Iterable[Term]) -> Term:
    return _join("add", tuple(term for term in terms if term is not ZERO), ZERO)


def product(terms: Iterable[Term]) -> Term:
    return _join("mul", tuple(term for term in terms if term is not ONE), ONE)


def is_whole(term: Term) -> Term:
    """The formula "this number is an integer"."""
    return TRUE if term.sort == INT else eq(make("floor", term), term)
