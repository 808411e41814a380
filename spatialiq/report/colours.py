"""Which colour of the palette each model and recipe has. It is the same in every figure, whatever is loaded later."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence

from spatialiq.figures.palette import HUMAN, PALETTE
from spatialiq.warehouse.runs import Run


def assign_colours(history: Sequence[Run], kept: Mapping[str, int] | None = None) -> dict[str, int]:
    """Go through every revision in the order of loading, so that no later run can change an earlier one's colour.

    A recipe's seeds share its colour, and so do a model's runs with other numbers of choices. Each checkpoint has its
    own, since several of one recipe are often drawn together. The names in `kept` have their numbers already.
    """
    numbers = dict(kept or {})
    uses: dict[str, Counter[int]] = defaultdict(Counter)  # The keys are roles, whose runs tend to be drawn together.
    counted: set[str] = set()

    def find_number(name: str, kind: str) -> int:
        if name not in numbers:
            others = sum((own for each, own in uses.items() if each != "step"), Counter[int]())
            numbers[name] = min(range(len(PALETTE)), key=lambda number: (uses[kind][number], others[number]))
        if name not in counted:
            counted.add(name)
            uses[kind][numbers[name]] += 1
        return numbers[name]

    for run in sorted(history, key=lambda run: (run.recipe not in (kept or {}), run.run_id)):
        if run.role == "human":
            numbers |= {name: HUMAN for name in (run.model, run.recipe) if name not in numbers}
            continue
        number = find_number(run.recipe, run.role)
        numbers.setdefault(run.model, number if run.step is None else find_number(run.base_model, "step"))
    return numbers


def select_colours(numbers: Mapping[str, int], runs: Iterable[Run]) -> dict[str, int]:
    names = {name for run in runs for name in (run.model, run.base_model, run.recipe)}
    return {name: numbers[name] for name in sorted(names & numbers.keys())}
