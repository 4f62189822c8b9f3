"""The time and memory that one command takes, workers included. It needs a Unix."""

import os
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

PROOFCHECK = [sys.executable, "-m", "proofcheck"]


@dataclass
class Measured:
    output: str
    status: int
    wall: float
    processor: float
    megabytes: float
    """The peak of the largest single process."""

    HEADER = f"{'wall s':>9}{'CPU s':>8}{'peak MB':>9}"

    def __str__(self) -> str:
        return f"{self.wall:9.2f}{self.processor:8.2f}{self.megabytes:9.0f}"


def measure(command: list[str], folder: Path) -> Measured:
    """The cache is kept in the folder."""
    started = time.perf_counter()
    environment = {**os.environ, "PROOFCHECK_CACHE": str(folder / "cache")}
    with subprocess.Popen(command, cwd=folder, env=environment, stdout=subprocess.PIPE, text=True) as process:
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return Measured(
        output, process.returncode, time.perf_counter() - started, usage.ru_utime + usage.ru_stime, megabytes
    )
