"""Steps as pytest items."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest

from proofcheck.claims.cache import Cache
from proofcheck.claims.checking import Options, check_plan
from proofcheck.claims.loading import load_paper
from proofcheck.claims.outcomes import Outcome, Status
from proofcheck.claims.plan import read_paper
from proofcheck.claims.sources import ClaimError
from proofcheck.claims.steps import Step
from proofcheck.claims.workers import Workers
from proofcheck.report.finding import printable
from proofcheck.report.runs import write_error
from proofcheck.report.terminal import Page
from proofcheck.report.wording import finding_of


class Folder:
    """One folder's plan and outcomes, shared by its items."""

    def __init__(self, path: Path, config: pytest.Config) -> None:
        self.path, self.plan = path, read_paper(load_paper(path))
        cache = Cache() if config.getoption("proofcheck_no_cache") else Cache.beside(path)
        self.options = Options(draws=config.getoption("proofcheck_fuzz"), cache=cache, repair=0)
        self.outcomes: dict[str, Outcome] = {}
        # Under xdist the cores are already shared out.
        self.workers = Workers(1 if hasattr(config, "workerinput") else None)
        config.add_cleanup(self.workers.close)

    def home(self, file: str) -> Path:
        """The lemma file under which to list something that is written in this file."""
        inside = Path(file).parent == self.path
        return Path(file) if inside else min(each for each in self.path.glob("*.py") if each.name != "conftest.py")


FOLDERS = pytest.StashKey[dict[Path, Folder]]()


class LemmaFile(pytest.File):
    def collect(self) -> Iterator[pytest.Item]:
        folders, path = self.config.stash.setdefault(FOLDERS, {}), self.path.parent.resolve()
        if path not in folders:
            folders[path] = Folder(path, self.config)
        folder, own = folders[path], path / self.path.name
        # An error is a failing test, since one in collection would stop all the others.
        for error in folder.plan.errors:
            if folder.home(error.place.file) == own:
                yield ErrorItem.from_parent(self, name=f"line{error.place.line}", error=error)
        for step in folder.plan.steps.values():
            if folder.home(step.place.file) == own:
                yield StepItem.from_parent(self, name=printable(step.id), step=step, folder=folder)


def _fail_with(error: ClaimError) -> None:
    page = Page(colour=False)
    write_error(page, error)
    pytest.fail(str(page), pytrace=False)


class ErrorItem(pytest.Item):
    def __init__(self, *, error: ClaimError, **arguments: Any) -> None:
        super().__init__(**arguments)
        self.error = error

    def runtest(self) -> None:
        _fail_with(self.error)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, max(0, self.error.place.line - 1), self.name


class StepItem(pytest.Item):
    def __init__(self, *, step: Step, folder: Folder, **arguments: Any) -> None:
        super().__init__(**arguments)
        self.step, self.folder = step, folder
        self.extra_keyword_matches.add(step.result.id)

    def runtest(self) -> None:
        """A fault on record is an expected failure only while its verdict is the recorded one."""
        step, folder = self.step, self.folder
        if step.error:
            _fail_with(step.error)
        try:
            run = check_plan(folder.plan, [step.id], folder.options, folder.workers, known=folder.outcomes)
        except BaseException:
            folder.workers.close()
            folder.outcomes.clear()
            raise
        outcome, strict = run.outcomes[step.id], self.config.getoption("proofcheck_strict")
        self.user_properties += [("verdict", outcome.verdict), ("support", outcome.support)]
        if outcome.status(strict) != Status.OK:
            page = Page(colour=False)
            page.finding(finding_of(outcome, run, strict))
            page.verbatim(outcome.failure.details if outcome.failure else "")
            pytest.fail(str(page), pytrace=False)
        if outcome.on_record:
            pytest.xfail(printable(f"{outcome.verdict}: {step.remarks.erratum or step.remarks.open}"))
        if outcome.verdict in ("cited", "definition") and step.obligation is None:
            pytest.skip(printable(f"cited from {step.remarks.cited}" if step.remarks.cited else "a definition"))

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, max(0, self.step.place.line - 1), self.name
