"""A short run of the fuzzer. `make fuzz` makes a long one."""

import re
import sys

import pytest

from support import ROOT, python


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's limits on time and memory")
def test_every_damaged_input_loads_or_is_refused_in_words():
    result = python(ROOT / "tests/fuzz.py", 300)
    assert result.returncode == 0, result.stderr
    n_loaded, n_refused, _ = map(int, re.findall(r"\d+", result.stdout))
    assert (n_loaded > 50, n_refused > 50, n_loaded + n_refused) == (True, True, 300)
