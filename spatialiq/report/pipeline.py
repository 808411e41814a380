"""`report`, from start to finish."""

from dataclasses import dataclass
from pathlib import Path

from spatialiq.phrases import count
from spatialiq.progress import Track, untracked
from spatialiq.report import figure_cache, last_report
from spatialiq.report.folder import Folder
from spatialiq.report.options import ReportOptions
from spatialiq.table import Table


@dataclass(frozen=True)
class Written:
    manifest: Table
    files: list[str]  # The report consists of these.
    changed: list[str]  # These were not already as they should be.
    notes: list[str]


def report(warehouse: Path, output_dir: Path, options: ReportOptions, track: Track = untracked) -> Written:
    """Everything is computed before anything is written, so a refusal changes no output."""
    key = last_report.make_key(warehouse, options)
    if last := last_report.recall(output_dir, key):
        return Written(last.manifest, last.files, [], last.notes)

    from spatialiq.report.stages import run_stages  # Loading it takes longer than all of the above.

    folder = Folder(output_dir)
    made = run_stages(warehouse, folder, options, track)
    changed, deleted = folder.save()
    # A figure that lacked a font is drawn again, in case one has been installed.
    if key and made.had_every_font:
        last_report.remember(folder, key, made.manifest, made.files, made.notes)
    deletion = f"Deleted {count(len(deleted), 'file')} of an earlier report, for which there is no longer data."
    changed = [name for name in changed if name != figure_cache.FILE_NAME]
    return Written(made.manifest, made.files, changed, [*made.notes, deletion] if deleted else made.notes)
