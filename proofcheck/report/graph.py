"""The dependency graph, laid out in columns: what is rested on stands to the left of what rests on it."""

from dataclasses import dataclass, field

from proofcheck.claims.outcomes import FAULTY, SOUND, Outcome, Run
from proofcheck.report.terminal import clipped

LETTER_WIDTH, HEIGHT, COLUMN_GAP, ROW_GAP = 7, 26, 36, 8
MOST_COLUMNS = 20
UNPLACED = 10**9
LONGEST_LABEL = 28


@dataclass(eq=False)
class Box:
    label: str
    verdict: str
    target: str
    """The id to jump to."""
    hint: str
    broken: bool = False
    headline: bool = False
    below: list["Box"] = field(default_factory=list)
    x: int = 0
    y: int = 0
    width: int = 0

    @property
    def faulty(self) -> bool:
        return self.broken or self.verdict not in SOUND


@dataclass
class Graph:
    name: str
    boxes: list[Box]
    width: int
    height: int

    @property
    def edges(self) -> list[tuple[str, bool]]:
        """Each as an SVG path, and whether a fault travels along it."""
        pairs = sorted(((low, high) for high in self.boxes for low in high.below), key=lambda pair: pair[0].faulty)
        paths = []
        for low, high in pairs:
            x0, y0, x1, y1 = low.x + low.width, low.y + HEIGHT // 2, high.x, high.y + HEIGHT // 2
            paths.append((f"M{x0} {y0}C{x0 + 22} {y0} {x1 - 22} {y1} {x1} {y1}", low.faulty))
        return paths


def graphs(run: Run) -> list[Graph]:
    """One for each result that rests on something, the most faulty first. Other results' steps are not followed."""
    found = []
    for section in sorted(run.sections, key=lambda s: -sum(o.verdict in FAULTY for o in s.claims)):
        own = {outcome.id for outcome in (*section.claims, *section.repairs)}
        rested_on = {id for outcome in section.claims for id in outcome.step.rests_on}
        tops = [o for o in section.claims if o.step.rests_on and (o.step.remarks.headline or o.id not in rested_on)]
        tops = [o for o in tops if o.step.remarks.headline or o.broken_by or not section.headlines]
        boxes: dict[str, Box] = {}
        for outcome in tops:
            _add(outcome, run, own, boxes)
        if boxes:
            found.append(_laid_out(section.name, list(boxes.values())))
    return found


def _add(outcome: Outcome, run: Run, own: set[str], boxes: dict[str, Box]) -> Box:
    if outcome.id in boxes:
        return boxes[outcome.id]
    step = outcome.step
    label = outcome.id.removeprefix(f"{step.result.id}.") if outcome.id in own else outcome.id
    label = label if len(label) <= LONGEST_LABEL else "…" + label[1 - LONGEST_LABEL :]
    hint = f"{outcome.id}: {outcome.verdict}. {clipped(step.text or step.remarks.says, 200)}"
    box = boxes[outcome.id] = Box(
        label, outcome.verdict, outcome.id, hint, bool(outcome.broken_by), step.remarks.headline
    )
    below = [run.outcomes[id] for id in step.rests_on if outcome.id in own]
    # The sound steps under a box are one box, so that the way a fault takes stands out.
    plain = [
        each for each in below if each.verdict == "proved" and not each.broken_by and not each.step.remarks.headline
    ]
    plain += [each for each in below if each.verdict == "definition" and not each.broken_by]
    if len(plain) > 1:
        below = [each for each in below if not any(each is other for other in plain)]
    box.below = [_add(each, run, own, boxes) for each in below]
    if len(plain) > 1:
        group = Box(f"{len(plain)} sound steps", "proved", plain[0].id, ", ".join(each.id for each in plain))
        box.below.append(boxes.setdefault(f"{outcome.id} group", group))
    return box


def _laid_out(name: str, boxes: list[Box]) -> Graph:
    # A box stands left of all that rest on it. The bound on the rounds keeps a cycle finite.
    column = dict.fromkeys(boxes, 0)
    for _ in range(MOST_COLUMNS):
        for high in boxes:
            for low in high.below:
                column[low] = min(MOST_COLUMNS, max(column[low], column[high] + 1))
    # A line that a longer way implies would only cross other boxes.
    reached: dict[Box, set[Box]] = {}
    for box in sorted(boxes, key=lambda each: -column[each]):
        further = {deep for low in box.below for deep in reached.get(low, ())}
        box.below = [low for low in box.below if low not in further]
        reached[box] = further | set(box.below)
    left = 1
    for number in sorted(set(column.values()), reverse=True):
        stack = [box for box in boxes if column[box] == number]
        for box in stack:
            placed = [low.y for low in box.below if column[low] > number]
            box.y = sum(placed) // len(placed) if placed else UNPLACED
        free, width = 1, 36 + LETTER_WIDTH * max(len(box.label) for box in stack)
        for box in sorted(stack, key=lambda each: each.y):
            box.x, box.width, box.y = left, width, free if box.y == UNPLACED else max(free, box.y)
            free = box.y + HEIGHT + ROW_GAP
        left += width + COLUMN_GAP
    return Graph(name, boxes, left - COLUMN_GAP + 1, max(box.y for box in boxes) + HEIGHT + 2)
