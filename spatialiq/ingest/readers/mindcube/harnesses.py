"""MindCube through lmms-eval and VLMEvalKit. Their stored verdicts are kept, and their row numbers name the items."""

import glob
import re
from collections.abc import Iterator

from spatialiq.ingest import cells, records
from spatialiq.ingest.readers import lmms_eval
from spatialiq.ingest.readers.mindcube import letters
from spatialiq.ingest.refusal import BadFileError, NotARunError
from spatialiq.ingest.rows import Row, from_rows
from spatialiq.ingest.sample import Sample
from spatialiq.ingest.settings import Settings
from spatialiq.ingest.sheet import plain_spelling
from spatialiq.ingest.source import File, Source
from spatialiq.ingest.tables import read_table

_SETTINGS = ("among", "around", "rotation")  # Both harnesses count any other kind in their overall score.
_SHEET = re.compile(
    r"(.+)_MindCubeBench_(tiny_)?(.+?)(_extract_matching|_llm_(.+))?\.(?:xlsx|[ct]sv|json)", re.IGNORECASE
)


def lmms_eval_source(sample: Sample) -> Source:
    file, origin = File.of(sample.path, sample.content), lmms_eval.origin_of(sample.path)
    split = origin.task.removeprefix("mindcube_") or "unknown"
    defaults = _defaults("lmms-eval", split) | origin.defaults
    read = from_rows(lambda: _sample_rows(file, f"lmms-eval/{split}"))
    return Source.of_file("mindcube_lmms_eval", 1, file, defaults, read, stamp=origin.stamp)


def _sample_rows(file: File, prefix: str) -> Iterator[Row]:
    for line, record in records.records(records.decoded(file.read())):
        item = f"{prefix}/{lmms_eval.row_number(record, line)}"
        reply = lmms_eval.reply_of(record)
        letter, attributes = letters.judged((reply or "").strip())
        yield Row(
            line=line,
            item=item,
            cluster=item,
            task=_setting(str(records.field(record, "among_accuracy", dict, line).get("type"))),
            score=records.as_score(records.field(record, "overall_accuracy", dict, line).get("score"), line),
            prediction=letter,
            truth=letters.judged(records.as_text(record.get("target")))[0],
            reply=reply,
            attributes=attributes | {"doc_hash": records.as_text(record.get("doc_hash"))},
        )


def vlmevalkit_sources(sample: Sample) -> list[Source]:
    """Every VLMEvalKit sheet has these columns, so its name or its categories must show that this one is MindCube's."""
    path, name = sample.path, _SHEET.fullmatch(sample.path.name)
    file, is_scored = File.of(path, sample.content), sample.has_columns("hit", "index")
    if not name and not set(read_table(sample.content, "prediction").columns["category"]) & set(_SETTINGS):
        return []
    patterns = (f"{glob.escape(path.stem)}_{tag}.*" for tag in ("extract_matching", "llm_*"))
    twins = (
        twin for pattern in patterns for twin in path.parent.glob(pattern) if twin.suffix in (".xlsx", path.suffix)
    )
    if not is_scored and (twin := next(twins, None)):
        raise NotARunError(f"{twin.name} holds the same replies, with their scores")
    split = ("tiny" if name[2] else "full") if name else "unknown"
    defaults = _defaults("vlmevalkit", split)
    if name:
        defaults["model"] = name[1]
        defaults["condition"] |= {"config": name[3]} | ({"judge": name[5]} if name[5] else {})
    # The digits of `T20260101-120000` or `T20260101_G1a2b3c`. Of one evaluation, the scored sheet comes later.
    folder = re.match(r"T([0-9]{8})(?:[-_]([0-9]{6})\b)?", path.resolve().parent.name)
    stamp = f"{folder[1]}_{folder[2] or ''}" if folder else "0"
    read = from_rows(lambda: _sheet_rows(file, f"vlmevalkit/{split}"))
    unscored = (path.resolve().with_name(path.name.replace(name[4], "")),) if name and name[4] else ()
    stamp += " scored" * is_scored
    return [Source.of_file("mindcube_vlmevalkit", 1, file, defaults, read, stamp=stamp, supersedes=unscored)]


def _sheet_rows(file: File, prefix: str) -> Iterator[Row]:
    sheet = read_table(file.read(), "prediction")
    if "hit" in sheet.columns:
        sheet.convert("hit", cells.score)
    sheet.convert("index", cells.whole_number)
    for line, row in sheet.rows():
        if not row["index"]:
            raise BadFileError("the row has no index. Fill it in, or delete the row.", line=line, column="index")
        if "hit" in row:
            letter, attributes = row.get("pred_extracted"), dict[str, str | None]()
            score = float(row["hit"]) if row["hit"] else None
        else:
            letter, attributes = letters.judged(row["prediction"])
            score = float(letter == row["answer"]) if row["answer"] else None
            attributes["scored_by"] = "native rules"
        item = f"{prefix}/{row['index']}"
        yield Row(
            line=line,
            item=item,
            cluster=item,
            task=_setting(row["category"]),
            score=score,
            prediction=letter if letter and len(letter) == 1 and letter.isalpha() else None,
            truth=row["answer"],
            reply=row["prediction"],
            attributes=attributes | {"category": row["category"]},
        )


def _defaults(harness: str, split: str) -> Settings:
    return {"benchmark": "mindcube", "modality": "text", "condition": {"harness": harness, "split": split}}


def _setting(kind: str) -> str:
    spelled = plain_spelling(kind)
    return spelled if spelled in _SETTINGS else "other"
