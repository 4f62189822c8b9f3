import os
import signal
import subprocess
import sys
import time

import pytest

import proofcheck
from proofcheck import Result
from proofcheck.claims import deciding, extras
from proofcheck.claims.crosscheck import CrossCheck
from proofcheck.claims.workers import Failure, Workers

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="forks workers and caps their memory")


def job(kind):
    if kind == "spin":
        sum(range(10**12))  # One call into C, which no Python signal handler interrupts.
    if kind == "sleep":
        time.sleep(600)
    if kind == "crash":
        os.kill(os.getpid(), signal.SIGKILL)
    if kind == "hoard":
        bytearray(1 << 30)
    if kind == "raise":
        raise ValueError("oops")
    return kind


def test_each_way_of_going_astray_spares_the_other_jobs():
    kinds = ["a", "spin", "b", "crash", "hoard", "raise", "sleep", "c"]
    with Workers(2, memory=200 << 20) as workers:
        found = [each.kind if isinstance(each, Failure) else each for each in workers.map(job, kinds, seconds=0.2)]
    assert found == ["a", "time", "b", "crash", "memory", "error", "time", "c"]


def test_a_crashed_worker_is_an_internal_error_of_one_claim(monkeypatch):
    real = deciding.decide
    monkeypatch.setattr(deciding, "decide", lambda o, *rest: job("crash") if o.claim.free else real(o, *rest))
    r = Result("R")
    r.claim("x = x", id="crashes")
    r.claim("1 < 2", id="fine")
    run = proofcheck.check(r, fuzz=0, jobs=1)
    assert [outcome.verdict for outcome in run.shown] == ["unknown", "proved"]
    assert "crashed" in run.outcomes["crashes"].failure.message
    assert run.status() == 4


def failing_sample(*_):
    return CrossCheck(1, 1, {"x": "3"})


def test_a_cross_check_that_contradicts_a_proof_is_an_internal_error(lemmas, run_cli, monkeypatch):
    monkeypatch.setattr(extras, "sample", failing_sample)
    lemmas(a='Result("A").claim("x <= x")')
    done = run_cli("check")
    assert done.status == 4
    assert "the cross-check contradicts the proof" in done.words


def test_ctrl_c_ends_quietly_and_leaves_no_worker(lemmas):
    lemmas(
        a="""
        import os, time
        from proofcheck.claims import deciding
        deciding.decide = lambda *_: (os.write(2, b"%d\\n" % os.getpid()), time.sleep(600))
        Result("A").claim("x = x")
        """
    )
    command = [sys.executable, "-m", "proofcheck", "check"]
    with subprocess.Popen(
        command,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        worker = int(process.stderr.readline())
        os.killpg(process.pid, signal.SIGINT)
        assert "Traceback" not in process.communicate(timeout=60)[1]
    assert process.returncode == 130
    assert not os.path.exists(f"/proc/{worker}")


def test_a_worker_keeps_to_its_group_while_it_has_jobs():
    with Workers(1) as workers:
        for key in ("a1", "b1", "a2", "b2", "a3"):
            workers.submit(key, job, key, seconds=5, group=key[0])
        assert [value for _, value in workers.results()] == ["a1", "a2", "a3", "b1", "b2"]
