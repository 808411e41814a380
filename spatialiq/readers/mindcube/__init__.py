"""MindCube, as its own scripts, lmms-eval and VLMEvalKit write it. The three score and name items differently."""

from spatialiq.files.text_table import fold_spelling
from spatialiq.readers.runs import Settings

BENCHMARK = "mindcube"
HARNESS_TASKS = ("among", "around", "rotation")  # Both harnesses count any other kind in their overall score.


def harness_defaults(harness: str, split: str) -> Settings:
    return {"modality": "text", "condition": {"harness": harness, "split": split}}


def name_harness_task(kind: str) -> str:
    return fold_spelling(kind) if fold_spelling(kind) in HARNESS_TASKS else "other"
