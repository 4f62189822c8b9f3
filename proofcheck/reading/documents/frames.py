"""The stack of open regions, and what the author's comments put on it."""

from collections import ChainMap
from dataclasses import replace

from proofcheck.reading.documents.assumptions import Frame
from proofcheck.reading.documents.directives import Directive
from proofcheck.reading.documents.model import Given, Region
from proofcheck.reading.latex.calls import Usage
from proofcheck.reading.latex.names import is_bare_symbol, name_of
from proofcheck.reading.latex.outline import Side, outline
from proofcheck.reading.latex.setting import FUNCTION, NUMBER_KIND, Reading, Setting
from proofcheck.reading.latex.shaping import shape
from proofcheck.reading.latex.statements import factors_for, read_limit, read_statement
from proofcheck.reading.latex.tokens import LatexError, Place
from proofcheck.reading.latex.tree import Nodes, canonical, is_symbol, span, split
from proofcheck.reading.scope import Definition, Scope
from proofcheck.terms import Term, TermError, is_whole, substitute, var


class Frames:
    def __init__(self, root: Region, usage: Usage, kinds: dict[str, str]) -> None:
        self.stack = [Frame(root)]
        self.kinds = kinds
        """By the text's last word on each name."""
        self._usage = usage
        self._statements: dict[Region, Frame] = {}
        self._setting: Setting | None = None

    def open(self, region: Region) -> None:
        """A proof starts with all that its theorem assumes."""
        statement = self._statements.get(region.statement) if region.statement else None
        self.stack.append(statement.proof(region) if statement else Frame(region))
        self.changed()

    def close(self, region: Region) -> None:
        at = max(i for i, frame in enumerate(self.stack) if frame.region is region)
        closed, *inner = self.stack[at:]
        # A case outlasts a section or an item, which are no environments.
        self.stack[at:] = [frame for frame in inner if region.kind in ("section", "item") and frame.region is None]
        if region.kind == "theorem":
            self._statements[region] = closed
        self.changed()

    def changed(self) -> None:
        self._setting = None

    @property
    def setting(self) -> Setting:
        if self._setting is None:
            functions = {name: each for frame in self.stack for name, each in frame.functions.items()}
            scope = Scope(definitions={name: each for name, each in functions.items() if each})
            stated = {name: kind for frame in self.stack for name, kind in frame.kinds.items()}
            base = next((frame.log_base for frame in reversed(self.stack) if frame.log_base is not None), None)
            kinds = ChainMap(stated, self.kinds) if stated else self.kinds
            self._setting = Setting(scope, kinds, self._usage.called, self._usage.bare, log_base=base)
        return self._setting

    def innermost(self, *kinds: str) -> Frame:
        return next((f for f in reversed(self.stack) if f.region and f.region.kind in kinds), self.stack[0])

    def define(self, name: str, given: Given) -> None:
        """A definition lasts to the end of its theorem, proof or item; outside those, of the document."""
        owner = self.innermost("theorem", "proof", "item")
        for frame in reversed(self.stack):
            frame.definitions.pop(name, None)
            if frame is owner:
                break
        owner.definitions[name] = given

    def follow(self, directive: Directive, frame: Frame | None = None) -> None:
        """Carry out a comment, other than `claim` and `skip`. Raises LatexError."""
        verb = directive.verb
        lasting = (f for f in reversed(self.stack) if not f.region or f.region.kind not in ("section", "item"))
        frame = frame or next(lasting)
        if verb in ("case", "end"):
            if frame.region is None:
                self.stack[:] = [each for each in self.stack if each is not frame]
            elif verb == "end":
                raise LatexError("there is no case to end here", directive.place)
            if verb == "case":
                self.stack.append(frame := Frame(None))
            self.changed()
        for tokens in directive.formulas:
            if not (nodes := shape(tokens, typed=True)):
                raise LatexError("this formula is empty", directive.place)
            try:
                self._follow(verb, nodes, frame)
            except TermError as error:
                raise LatexError(str(error), span(nodes)) from None
            self.changed()

    def _follow(self, verb: str, nodes: Nodes, frame: Frame) -> None:
        if verb in ("function", "real", "integer", "fixed"):
            for part in split(nodes, ","):
                self._declare(verb, part, frame, span(part or nodes))
            return
        sides = [side for clause in outline(nodes) for side in clause.sides]
        if verb == "let" and len(sides) == 2 and (function := defined_function(sides[0], sides[1], self.setting)):
            frame.functions[function[0]] = function[1]
            return
        # To bound a name is to say that it is a number, even if it is e or the text has used it for a set.
        items = [item for side in sides for item in side.items]
        for i, item in enumerate(items):
            if verb != "base" and is_bare_symbol(item) and (name_of(item[0]) not in ("e", "pi") or not i):
                frame.kinds[name_of(item[0])] = NUMBER_KIND
        self.changed()
        factors = factors_for(nodes, self.setting)
        if verb == "base":
            if (base := factors.term(nodes)).free:
                raise LatexError("the base of the logarithm must be a constant", span(nodes))
            frame.log_base = base
        elif verb == "as":
            frame.limit, frame.fixed = read_limit(nodes, factors), ()
        else:
            reading = factors.reading(read_statement(nodes, factors))
            frame.assume(Given(reading, span(nodes), "comment", "{N}" in canonical(nodes)))
            if verb == "let" and reading.term.op == "eq" and reading.term.args[0].op == "var":
                frame.definitions[reading.term.args[0].name] = None

    def _declare(self, verb: str, nodes: Nodes, frame: Frame, place: Place) -> None:
        if is_bare_symbol(nodes):
            frame.kinds[name := name_of(nodes[0])] = FUNCTION if verb == "function" else NUMBER_KIND
            reading = Reading(var(name))
        elif verb == "function" or not nodes:
            raise LatexError("expected the name of a variable", place)
        else:
            factors = factors_for(nodes, self.setting)
            reading = factors.reading(factors.term(nodes))
        if verb == "integer":
            frame.assume(Given(reading._replace(term=is_whole(reading.term)), place, "comment"))
        elif verb == "fixed":
            frame.fixed += tuple(variable.name for variable in reading.term.free)


def defined_function(left: Side, right: Side, setting: Setting) -> tuple[str, Definition] | None:
    """The definition in `f(x, y) = ...`, if its right side is read with nothing left uninterpreted."""
    if len(left.items) != 1 or len(right.items) != 1 or len(head := left.items[0]) != 2:
        return None
    parts = split(head[1].args[0], ",") if head[1].head == "()" and head[1].is_plain else []
    if not is_symbol(head[0]) or not is_bare_symbol(head[:1]) or not parts or not all(map(is_bare_symbol, parts)):
        return None
    names = tuple(name_of(part[0]) for part in parts)
    numbers = ChainMap(dict.fromkeys(names, NUMBER_KIND), dict(setting.kinds))
    factors = factors_for(right.items[0], replace(setting, kinds=numbers))
    try:
        body = factors.term(right.items[0])
    except LatexError:
        return None
    others = [variable.name for variable in body.free if variable.name not in names]
    # A parameter inside a name, as in a_n, would be out of the reach of substitution.
    if factors.quantities or len(set(names)) < len(names) or any(not name.isalpha() for name in others):
        return None
    if head[0].sub and not canonical(head[0].sub).isdigit():
        return None

    def expand(*args: Term) -> Term:
        return substitute(body, dict(zip(map(var, names), args, strict=True)))

    return name_of(head[0]), Definition(names, expand)
