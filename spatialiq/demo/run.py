"""`demo`: simulate a study, then ingest and report it, all in one folder."""

from pathlib import Path

from spatialiq.demo import training
from spatialiq.demo.others import write_others
from spatialiq.demo.study import Size, write_study
from spatialiq.errors import SpatialIQError
from spatialiq.ingest.options import IngestOptions, Outcome
from spatialiq.ingest.pipeline import ingest
from spatialiq.paths import INPUT_DIR, OUTPUT_DIR, WAREHOUSE, write_atomically
from spatialiq.progress import Track, untracked
from spatialiq.report.options import ReportOptions
from spatialiq.report.pipeline import Written, report

_MARKER = "SIMULATED.md"
_NOTICE = """\
# Simulated data

`spatialiq demo` made this folder. Every run, table and figure in it is simulated: no number here describes a
real model or person. Running the demo again replaces them.
"""


def demo(folder: Path, size: Size, seed: int, track: Track = untracked) -> tuple[list[Outcome], Written]:
    is_taken = folder.exists() and (
        not folder.is_dir() or any(not each.name.startswith(".") for each in folder.iterdir())
    )
    if is_taken and not (folder / _MARKER).is_file():
        raise SpatialIQError(f"{folder} holds other things, and the demo needs a folder of its own. Name a new one.")
    for place in (folder, folder / OUTPUT_DIR):
        write_atomically(place / _MARKER, _NOTICE.encode())
    inputs, warehouse = folder / INPUT_DIR, (folder / WAREHOUSE).resolve()
    written = write_study(inputs, size, seed, track) + write_others(inputs, size, seed)
    written += training.write_training(inputs, size, seed)
    patterns = ("eval_raw_sim-*.csv", "lmms-eval/sim-*/*", f"{training.FOLDER}/sim-*/**/*.csv")
    for left_over in {path for pattern in patterns for path in inputs.glob(pattern)} - set(written):
        left_over.unlink()
    # The runs are replaced because the folder may have been moved since the last demo.
    outcomes = ingest(warehouse, IngestOptions([inputs], prune=True, replace=True), track)
    return outcomes, report(warehouse, folder / OUTPUT_DIR, ReportOptions(), track)
