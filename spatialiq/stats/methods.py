"""The methods that a file in `sql/stats/` can name, and how each is applied to the file's rows.

A method's parameters name the columns it reads. The file's key and its other columns are stored beside the results.
"""

import inspect
import zlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from spatialiq.stats import SEED, corrections, fixed_effects, lift, significance
from spatialiq.stats.significance import Floats


@dataclass(frozen=True)
class Correction:
    output: str
    function: Callable[[Floats], Floats]


# A file that has one of these columns gets that output too. Rows with the same value there are corrected together.
CORRECTIONS = {
    "fdr_family": Correction("p_fdr", corrections.benjamini_hochberg),
    "holm_family": Correction("p_holm", corrections.holm),
}


@dataclass(frozen=True)
class Method:
    function: Callable[..., Any]
    column_output: str = "p"

    @property
    def inputs(self) -> list[str]:
        return [name for name in inspect.signature(self.function).parameters if name != "rng"]

    @property
    def outputs(self) -> list[str]:
        return list(self._result_fields or [self.column_output])

    @property
    def _result_fields(self) -> tuple[str, ...]:
        """A function that returns a named tuple works on one row; any other maps whole columns to one more."""
        return getattr(inspect.signature(self.function).return_annotation, "_fields", ())

    def apply(self, columns: dict[str, Any], keys: Sequence[str]) -> dict[str, Floats]:
        """Return each output for every row. `keys` names the rows, and seeds their random draws."""
        if not self._result_fields:
            floats = {name: np.ma.filled(columns[name].astype(float), np.nan) for name in self.inputs}
            return {self.column_output: self.function(**floats)}
        results = [
            self._apply_to_row({name: columns[name][row] for name in self.inputs}, key) for row, key in enumerate(keys)
        ]
        return dict(zip(self.outputs, np.array(results).T, strict=True))

    def _apply_to_row(self, cells: dict[str, Any], key: str) -> Any:
        arguments: dict[str, Any] = {
            name: np.stack(cell) if cell.dtype == object else cell for name, cell in cells.items()
        }
        if "rng" in inspect.signature(self.function).parameters:
            arguments["rng"] = np.random.default_rng([SEED, zlib.crc32(key.encode())])
        return self.function(**arguments)


def correct_by_family(correction: Correction, p: Floats, families: Any) -> Floats:
    adjusted = np.empty_like(p)
    for family in set(families):
        members = families == family
        adjusted[members] = correction.function(p[members])
    return adjusted


_FUNCTIONS: list[Callable[..., Any]] = [
    significance.binomial_tail,
    significance.chi_squared,
    significance.clustered_difference,
    significance.mcnemar,
    significance.pearson,
    significance.student_t,
    significance.student_t_above,
    lift.lift_interval,
    lift.lift_permutation,
    fixed_effects.clustered_slope,
    fixed_effects.fixed_effects_correlation,
    fixed_effects.fixed_effects_slope,
]
METHODS = {function.__name__: Method(function) for function in _FUNCTIONS}
METHODS["critical_t"] = Method(significance.critical_t, column_output="t")
