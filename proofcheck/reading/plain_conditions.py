"""Assumptions as authors list them: `a, b > 0`, or `x > 0, 0 < y < 1`."""

from proofcheck.reading.errors import ReadError
from proofcheck.reading.plain import Parser
from proofcheck.reading.plain_tokens import NOT, RELATION
from proofcheck.terms import PROP, Term, conjuncts, make

_DIRECTIONS = {"<": "up", "<=": "up", ">": "down", ">=": "down"}
_LOOSE = ("or", "not", "=>", "<=>", "implies", "iff", "for", "forall", "exists", "a.e.")


class ListParser(Parser):
    """Reads a list of statements as their conjunction. A claim is no list: `x^2 > x, x > 1` could be a condition."""

    def outermost(self) -> Term:
        parts = self._item()
        while self.next.text in (",", ";", "and") and parts[-1].sort == PROP:
            self._refuse_ambiguity(parts[-1])
            self.take()
            start = self.next.start
            parts += self._item()
            if parts[-1].sort != PROP:
                raise ReadError("this is not a statement, as each item of a list must be", self.text, start)
        if parts[1:] and (loose := next((token for token in self.tokens if token.text in _LOOSE), None)):
            raise self.error("it is unclear how much of the list this covers; give separate assumptions", loose)
        return make("and", *parts) if parts[1:] else parts[0]

    def _item(self) -> list[Term]:
        """One statement, or one for each of the subjects that share a relation."""
        start, first = self.next.start, self.expression()
        if first.sort == PROP or self.next.text != ",":
            return [first]
        if not first.free:
            raise self.error("unexpected `,`; a decimal is written 0.5")
        subjects = [first]
        while self.accept(","):
            subjects.append(self.expression(RELATION))
        shared, statements = self.position, []
        for subject in subjects:
            self.position = shared
            with self.placing(start):
                statement = self.extended(subject, NOT, start)
            if statement is None or statement.sort != PROP:
                raise self.error("expected a relation for these names, as in `a, b > 0`")
            statements.append(statement)
        return statements

    def _refuse_ambiguity(self, previous: Term) -> None:
        """In `0 < a, b < 1`, each bound may be meant for both names."""
        sign, last, comma, name, following = self.ahead(5, back=2)
        if comma.text != "," or sign.text not in _DIRECTIONS or last.kind != "name" or name.kind != "name":
            return
        fresh = all(name.text != variable.name for part in conjuncts(previous)[-1:] for variable in part.free)
        if fresh and (following.text == "," or _DIRECTIONS.get(following.text) == _DIRECTIONS[sign.text]):
            advice = "bound each name by itself, and join the statements with `and`"
            raise self.error(f"it is unclear whether `{last.text}` and `{name.text}` share these bounds; {advice}")
