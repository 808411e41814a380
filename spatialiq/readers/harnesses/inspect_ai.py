"""Inspect AI. One log is one task on one model, as a zip of JSON members or as one JSON file."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from spatialiq.files.archives import Archive, open_archive
from spatialiq.files.errors import BadFileError
from spatialiq.files.probe import FileProbe
from spatialiq.files.records import JsonObject, as_text, read_object
from spatialiq.files.spool import Spool
from spatialiq.files.workbooks import SIGNATURE as ZIP_SIGNATURE
from spatialiq.readers.evaluations import Request
from spatialiq.readers.harnesses import inspect_scores as scores
from spatialiq.readers.harnesses.assembly import Findings, assemble
from spatialiq.readers.harnesses.naming import NamedTask, name_task
from spatialiq.readers.harnesses.records import Record, as_count, as_id, as_number, hash_text, read_fields
from spatialiq.readers.harnesses.summaries import list_objects, look_up
from spatialiq.readers.interface import Context, NotARunError, Reader, Recency, RunSource
from spatialiq.readers.privacy import RISKY_NAME
from spatialiq.readers.rows import NO_REPEAT, RunRows
from spatialiq.readers.runs import RunSpec

_HARNESS = "inspect"
_HEADER, _JOURNAL, _REDUCTIONS = "header.json", "_journal/start.json", "reductions.json"
_SAMPLE = re.compile(r"samples/.+_epoch_[0-9]+(/sample)?\.json")
_LOG_NAME = re.compile(r"[0-9-]{10}T[0-9-]{8}[+-][0-9-]{5}_.+_\w{22}\.json")
_LISTINGS = ("logs.json", "eval-set.json")
_PLAIN_ARGUMENTS = re.compile(r"[\w=,.+-]{0,60}")


@dataclass(frozen=True)
class _Log:
    header: JsonObject
    n_samples: int
    samples: Iterator[JsonObject]
    archive: Archive | None = None

    def read_reductions(self) -> list[JsonObject]:
        if self.archive and _REDUCTIONS in self.archive.names:
            return list_objects(self.archive.read_json(_REDUCTIONS))
        return list_objects(self.header.get("reductions") or look_up(self.header, "results", "sample_reductions"))


@dataclass(frozen=True, kw_only=True)
class _Source(RunSource):
    named: NamedTask


class InspectReader(Reader):
    name = _HARNESS
    benchmark = None
    is_harness = True

    def find(self, probe: FileProbe, context: Context) -> list[RunSource]:
        if not _could_be_a_log(probe, context):
            return []
        with _open_log(probe.path) as log:
            header = log.header
        if not isinstance(spec := header.get("eval"), dict) or "status" not in header:
            if probe.has_extension(".eval"):
                raise BadFileError("it is not an Inspect log, or is damaged. Copy it again.")
            return []
        if header["status"] != "success":
            raise NotARunError(f"the evaluation is unfinished: its status is {header['status']}")
        if not (entries := scores.list_entries(header)):
            raise NotARunError("the task has no scorer, so its samples have no scores")
        if not log.n_samples:
            raise NotARunError(f"the log was written without its samples; {entries[0].total.describe()}")
        named = name_task(_HARNESS, str(spec.get("task")).rpartition("/")[2], context)
        defaults = named.suggest_settings(
            as_text(spec.get("model")),
            limit=_describe_limit(spec),
            reducer=entries[0].reducer,
            args=_describe_arguments(spec.get("task_args")),
        )
        origin = named.locate(self, probe.path, [probe.file], Recency(_parse_time(spec.get("created"))), None)
        return [_Source(origin, defaults, named=named)]

    def read(self, source: RunSource, run: RunSpec) -> RunRows:
        assert isinstance(source, _Source)
        with _open_log(source.origin.path) as log:
            spec, spool = log.header["eval"], Spool()
            scorer = scores.Scorers(scores.list_entries(log.header), log.read_reductions())
            records = [_make_record(sample, at, spec, scorer, spool) for at, sample in enumerate(log.samples, 1)]
        headline, notes = scorer.choose_headline(records)
        if len({record.repeat for record in records}) == 1:
            records = [
                replace(each, repeat=NO_REPEAT, scores={**each.scores, **each.reduced}, reduced={}) for each in records
            ]
        findings = Findings(
            headline.total,
            score_name=headline.name,
            n_full=as_count(look_up(spec, "dataset", "samples")),
            subtask=headline.subtask,
            cluster=headline.cluster,
            average="macro" if headline.is_macro else "micro",
            notes=notes,
        )
        return assemble(source.named, records, findings)


def _could_be_a_log(probe: FileProbe, context: Context) -> bool:
    """Logs get renamed, so the content decides."""
    if probe.has_extension(".eval") or _LOG_NAME.fullmatch(probe.path.name):
        return True
    if not (probe.has_extension(".json", ".zip") or context.is_named) or probe.path.name in _LISTINGS:
        return False
    if probe.head.startswith(ZIP_SIGNATURE):
        with suppress(BadFileError), open_archive(probe.path) as archive:
            return _HEADER in archive.names or _JOURNAL in archive.names
    return probe.mentions("version", "status", "eval")


@contextmanager
def _open_log(path: Path) -> Iterator[_Log]:
    if (probe := FileProbe(path)).is_json or (
        probe.has_extension(".json") and not probe.head.startswith(ZIP_SIGNATURE)
    ):
        document = read_object(path)
        samples = list_objects(document.pop("samples", None))
        yield _Log(document, len(samples), iter(samples))
        return
    with open_archive(path) as archive:
        # The header is written last, so a log without one is still running, or was killed.
        started = {"eval": {}, "status": "started"} if _JOURNAL in archive.names else {}
        header = archive.read_json(_HEADER) if _HEADER in archive.names else started
        names = list(filter(_SAMPLE.fullmatch, archive.names))
        members = (_read_member(archive, name) for name in names)
        yield _Log(header if isinstance(header, dict) else {}, len(names), members, archive)


def _read_member(archive: Archive, name: str) -> JsonObject:
    if not isinstance(sample := archive.read_json(name), dict):
        raise BadFileError(f"its member {name} is not a sample. Copy the file again.")
    if (
        name.endswith("/sample.json")
        and (metadata := name.removesuffix("sample.json") + "metadata.json") in archive.names
    ):
        sample["metadata"] = archive.read_json(metadata)
    return sample


def _describe_limit(spec: JsonObject) -> str | None:
    limit, chosen = (look_up(spec, "config", name) for name in ("limit", "sample_id"))
    n_full = as_count(look_up(spec, "dataset", "samples"))
    if chosen is not None:
        return f"ids-{hash_text(str(chosen))[:6]}"
    if isinstance(limit, list):
        return "-".join(map(str, limit))
    n_run = as_count(limit)
    return str(n_run) if n_run and (n_full is None or n_run < n_full) else None


def _describe_arguments(arguments: Any) -> str | None:
    """A task's arguments tell its variants apart. They may hold a prompt or a path, and then only a hash is kept."""
    given = {name: value for name, value in sorted((arguments or {}).items()) if value is not None}
    text = ",".join(f"{name}={value}" for name, value in given.items())
    is_plain = _PLAIN_ARGUMENTS.fullmatch(text) and not any(RISKY_NAME.search(name.lower()) for name in given)
    is_plain = is_plain and not re.search(r"(?i)(pwd|pass|cred)\w*=", text)
    return text if is_plain else f"args-{hash_text(text)[:8]}"


def _parse_time(created: Any) -> str:
    try:
        return datetime.fromisoformat(str(created)).astimezone(UTC).strftime("%Y%m%d_%H%M%S.%f")
    except ValueError:
        return ""


def _make_record(sample: JsonObject, position: int, spec: JsonObject, scorer: scores.Scorers, spool: Spool) -> Record:
    if sample.get("id") is None:
        raise BadFileError(f"sample {position} has no id. Write the log again.")
    choice = next(iter(list_objects(look_up(sample, "output", "choices"))), {})
    usage = look_up(sample, "model_usage", str(spec.get("model"))) or {}
    target = sample.get("target")
    record = Record(
        position,
        as_id(sample["id"]),
        {},
        read_fields(sample.get("metadata")) | read_fields({"choices": sample.get("choices")}),
        truth=as_text(target[0] if isinstance(target, list) and len(target) == 1 else target),
        reply=spool.keep(_read_reply(look_up(choice, "message", "content"), sample.get("attachments"))),
        repeat=as_count(sample.get("epoch")) or 1,
        request=Request(
            as_count(usage.get("input_tokens")),
            as_count(usage.get("output_tokens")),
            as_count(usage.get("reasoning_tokens")),
            as_number(usage.get("total_cost")),
            as_text(choice.get("stop_reason")),
            "failed_request" if sample.get("error") else None,
        ),
    )
    scorer.add_scores(record, sample.get("scores"))
    return record


def _read_reply(content: Any, attachments: Any) -> str:
    """A reply is a text or a list of parts. A long text is kept among the attachments, as are whole images."""
    parts = [content] if isinstance(content, str) else [part.get("text") for part in list_objects(content)]
    texts = (part for part in parts if isinstance(part, str))
    return "\n".join(
        str(look_up(attachments, text.removeprefix("attachment://")) or "")
        if text.startswith("attachment://")
        else text
        for text in texts
    )
