"""What a harness says of a run as a whole, and of each request. Both are stored beside the run's rows."""

from dataclasses import dataclass
from typing import NamedTuple


@dataclass(frozen=True)
class Evaluation:
    """A row of `raw.evaluations`."""

    harness: str
    metric: str  # This is the key of the harness's headline.
    score_name: str  # This tells one kind of item score from another. It is empty for the benchmark's own.
    reported: float | None  # This is the headline as the file has it, which may be in percent.
    total: float | None  # This is the headline from 0 to 1.
    average: str  # This is micro, macro, circular, or a composite of the benchmark's definition.
    terms: str | None  # These are the average's terms as JSON, or None for the mean of all items.
    other_tasks: list[str]  # These hold further metrics or splits, and stay out of `overall`.
    chance_attribute: str
    tasks_with_chance: list[str]  # Every item of these tasks has the `chance_attribute`.
    n_full: int | None  # The harness says that a complete run has this many items.
    lacks_clusters: bool  # The benchmark has clusters, but the file does not record them.


class Request(NamedTuple):
    """The columns of `raw.requests` that follow its key."""

    input_tokens: int | None = None
    output_tokens: int | None = None
    reasoning_tokens: int | None = None
    cost: float | None = None
    finish_reason: str | None = None
    fault: str | None = None
