"""Timing whole processes, and the yardstick that makes machines comparable."""

import os
import resource
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from statistics import median

SPATIALIQ = str(Path(sys.executable).with_name("spatialiq"))
_READ_WITH_PANDAS = "import pandas, sys\nfor path in sys.argv[1:]: pandas.read_csv(path)"
# Without bytecode, which an installed package has, each command would compile its own source first.
_UNSET = {"SPATIALIQ_WAREHOUSE", "PYTHONDONTWRITEBYTECODE"}
_BYTES_PER_UNIT_OF_RSS = 1 if sys.platform == "darwin" else 1024


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float  # The peak of the largest process.

    def __add__(self, other):
        return Cost(self.seconds + other.seconds, max(self.megabytes, other.megabytes))


def typical(costs):
    return Cost(median(each.seconds for each in costs), max(each.megabytes for each in costs))


def cost_of(command, folder, most_bytes=None):
    """With `most_bytes`, the system refuses the process any more memory than that."""
    cap = partial(resource.setrlimit, resource.RLIMIT_DATA, (most_bytes, most_bytes)) if most_bytes else None
    environment = {name: value for name, value in os.environ.items() if name not in _UNSET}
    with tempfile.TemporaryFile() as said:
        started = time.perf_counter()
        process = subprocess.Popen(
            command, cwd=folder, env=environment, stdout=subprocess.DEVNULL, stderr=said, preexec_fn=cap
        )
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - started
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            said.seek(0)
            sys.exit(f"{' '.join(command)} failed:\n{said.read().decode()}")
    return Cost(seconds, usage.ru_maxrss * _BYTES_PER_UNIT_OF_RSS / 1e6)


def spatialiq(folder, *commands):
    """Several commands in turn, each a list of arguments or a string of them."""
    arguments = [each.split() if isinstance(each, str) else each for each in commands]
    return sum((cost_of([SPATIALIQ, *each], folder) for each in arguments), Cost(0, 0))


def yardstick(files):
    return cost_of([sys.executable, "-c", _READ_WITH_PANDAS, *map(str, files)], None).seconds
