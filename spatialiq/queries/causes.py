"""What each check's findings mean to a person, from the header of its file of SQL."""

from collections.abc import Iterable
from dataclasses import dataclass

from spatialiq.warehouse.sql_objects import all_objects

_USUAL_GRAVITY = 3


@dataclass(frozen=True, order=True)
class Cause:
    gravity: int  # The gravest causes have 1. `docs/checks.md` explains the scale.
    check_name: str
    meaning: str
    effect: str  # This says what it does to the numbers.
    remedy: str

    @property
    def can_change_a_verdict(self) -> bool:
        return self.gravity < _USUAL_GRAVITY


def find_cause(check_name: str) -> Cause:
    """A warehouse that a later version installed may have a check that this one does not know."""
    if not (check := all_objects().get(f"checks.{check_name}")):
        return Cause(_USUAL_GRAVITY, check_name, "", "", "")
    meaning, stated = check.sql.partition("\n")[0].removeprefix("-- "), check.directives
    gravity = int(stated.get("gravity", _USUAL_GRAVITY))
    return Cause(gravity, check_name, meaning, stated.get("effect", ""), stated.get("remedy", ""))


def list_causes(check_names: Iterable[str]) -> list[Cause]:
    """Return each cause once, the gravest first."""
    return sorted(map(find_cause, set(check_names)))
