"""lmms-eval and lm-evaluation-harness, which share a design: a file of samples per task, beside a file of results."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from pathlib import Path

from spatialiq.files.content import hash_file
from spatialiq.files.errors import BadFileError
from spatialiq.files.probe import JSON_EXTENSIONS, FileProbe
from spatialiq.files.records import JsonObject, read_object, read_records
from spatialiq.files.spool import Spool
from spatialiq.phrases import listed
from spatialiq.readers.harnesses import samples
from spatialiq.readers.harnesses.assembly import Findings, assemble
from spatialiq.readers.harnesses.averages import Total
from spatialiq.readers.harnesses.naming import NamedTask, name_task
from spatialiq.readers.harnesses.summaries import Summary, list_objects
from spatialiq.readers.interface import CompanionFileError, Context, NotARunError, Reader, Recency, RunSource
from spatialiq.readers.rows import RunRows
from spatialiq.readers.runs import RunSpec

_TIME = r"[0-9]{4}-[0-9]{2}-[0-9]{2}T[0-9]{2}[-:_][0-9]{2}[-:_][0-9]{2}(?:\.[0-9]+)?"
_EXTENSION = r"(?i:\.(?:jsonl?|ndjson)(?:\.gz)?)"
# Each pair has the names of one layout's samples and of its results. The last layout gives each evaluation a folder.
_LAYOUTS = [
    (rf"samples_(?P<task>.+)_(?P<stamp>{_TIME}){_EXTENSION}", rf"(?!samples_).+_(?P<stamp>{_TIME}){_EXTENSION}"),
    (
        rf"(?P<stamp>[0-9][-0-9_T.]+)_samples_(?P<task>.+?){_EXTENSION}",
        rf"(?P<stamp>[0-9][-0-9_T.]+)_results{_EXTENSION}",
    ),
    (rf"(?!results\.)(?P<stamp>)(?:samples_)?(?P<task>.+?){_EXTENSION}", rf"(?P<stamp>)results{_EXTENSION}"),
]
_EARLY_SAMPLES = 100


@dataclass(frozen=True)
class _Log:
    """The files of one evaluation."""

    stamp: str
    results: Path | None
    summary: Summary
    samples: dict[str, Path]  # These are keyed by task.


@dataclass(frozen=True, kw_only=True)
class _Source(RunSource):
    named: NamedTask
    summary: Summary
    members: list[str]  # These are all the run's tasks, and those that have samples are below.
    samples: dict[str, Path]


class SampleLogReader(Reader):
    name = "sample_log"
    benchmark = None
    is_harness = True

    def find(self, probe: FileProbe, context: Context) -> list[RunSource]:
        if not (probe.has_extension(*JSON_EXTENSIONS) or context.is_named):
            return []
        path = probe.path
        if probe.keys >= samples.KEYS or probe.mentions("model_configs", "logs", *samples.KEYS):
            log = _find_log(path, is_results=False)
            task = next(task for task, each in log.samples.items() if each == path)
            return [self._find_run(log, task, context)]
        is_dated = any(re.fullmatch(results, path.name) for _, results in _LAYOUTS[:2])
        if probe.mentions("results", "configs") or (is_dated and probe.mentions("results")):
            return self._find_by_results(_find_log(path, is_results=True), context)
        if re.fullmatch(rf"[-0-9_]+_results{_EXTENSION}|results_{_TIME}{_EXTENSION}", path.name):
            read_object(path)  # A results file that is cut off early must not pass for some other JSON.
        return []

    def read(self, source: RunSource, run: RunSpec) -> RunRows:
        assert isinstance(source, _Source)
        summary, tasks, reasons = source.summary, {}, []
        spool = Spool()
        for task, path in source.samples.items():
            try:
                with BadFileError.in_file(path):
                    tasks[task] = samples.read_task(task, _read_samples(path), summary, source.named, spool)
            except NotARunError as error:
                reasons.append(str(error))
        if not tasks:
            raise NotARunError(reasons[0])
        group = source.named.name
        is_group = group not in source.samples
        if is_group:
            for task, scored in tasks.items():
                for record in scored.records:
                    record.member, record.item = task, f"{task}/{record.item}"
                    if (parent := summary.list_groups(task)[1]) != group:
                        record.fields["subgroup"] = parent
        is_lmms_eval = source.named.format.harness == "lmms-eval"
        first = next(iter(tasks.values()))
        cluster = summary.setting(next(iter(tasks)), "cluster_key")
        findings = Findings(
            total=Total(first.total.key, summary.totals(group).get(first.total.key)),
            score_name=" and ".join(sorted({each.score_name for each in tasks.values()})),
            n_full=summary.count_items(source.members, "original"),
            cluster=cluster if isinstance(cluster, str) else None,
            average="macro" if is_group and is_lmms_eval else "micro",
            notes=list(dict.fromkeys([*reasons, *(note for each in tasks.values() for note in each.notes)])),
        )
        return assemble(source.named, [record for each in tasks.values() for record in each.records], findings)

    def release(self) -> None:
        _read_summary.cache_clear()

    def _find_by_results(self, log: _Log, context: Context) -> list[RunSource]:
        """A results file stands for its runs only if it is named. Otherwise they are found through their samples."""
        summary = log.summary
        if not summary.tasks:
            return []
        lacking = [task for task in summary.tasks if task not in log.samples]
        if context.is_named and lacking != summary.tasks:
            raise CompanionFileError([log.samples[task] for task in summary.tasks if task in log.samples])
        if not lacking:
            raise CompanionFileError
        totals = listed([f"{task} ({summary.first_total(task).describe()})" for task in lacking], most=4)
        raise NotARunError(f"there are no samples of {totals}; the harness writes them with --log_samples")

    def _find_run(self, log: _Log, task: str, context: Context) -> RunSource:
        summary = log.summary
        early = list(islice(_read_samples(log.samples[task]), _EARLY_SAMPLES))
        named = _name_run(_name_harness(log, log.samples[task], early), task, summary, context)
        members = [
            each
            for each in dict.fromkeys([task, *summary.tasks])
            if named.name in summary.list_groups(each)
            and _name_run(named.format.harness, each, summary, context).name == named.name
        ]
        paths = {each: log.samples[each] for each in sorted(members) if each in log.samples}
        first_task, first_path = next(iter(paths.items()))
        # A task with no scores is passed over here, and so costs no write. Early blanks say nothing of later records.
        if len(paths) == 1 and not any(samples.has_blank_metric(sample) for _, sample in early):
            samples.read_task(first_task, early, summary, named, Spool())
        model, is_backend = summary.name_model()
        folder = first_path.parent.name
        shots = summary.setting(first_task, "num_fewshot")
        defaults = named.suggest_settings(
            model or (folder.replace("__", "/") if "__" in folder else None),
            shots=f"{shots}-shot" if shots and isinstance(shots, int) else None,
            members=f"{len(paths)}-of-{len(members)}-tasks" if len(paths) < len(members) else None,
            **dict(summary.describe_limit(members)),
        )
        files = []
        for path in paths.values():
            with BadFileError.in_file(path):
                files.append(hash_file(path))
        totals = [summary.totals(each) for each in dict.fromkeys([named.name, *paths])]
        # Nothing shows that samples without their results are complete, so they rank before any that have them.
        recency = Recency(log.stamp if log.results or not log.stamp else f"0 {log.stamp}")
        hint = f"the harness recorded no model, so it is called {model}, after the backend; name it with --model"
        return _Source(
            named.locate(self, first_path, files, recency, totals),
            defaults,
            hints={"model": hint} if is_backend else {},
            named=named,
            summary=summary,
            members=members,
            samples=paths,
        )


def _find_log(path: Path, *, is_results: bool) -> _Log:
    """Return the evaluation that a file belongs to. Its files are paired by the time in their names."""
    for samples_name, results_name in _LAYOUTS:
        if match := re.fullmatch(results_name if is_results else samples_name, path.name):
            break
    else:
        summary = _open_summary(path) if is_results else Summary({})
        return _Log("", None, summary, {} if is_results else {path.name.partition(".")[0]: path})
    stamp = match["stamp"]
    siblings = sorted(each for each in path.parent.iterdir() if not each.name.startswith("."))

    def with_stamp(pattern: str) -> dict[Path, re.Match[str]]:
        matches = {each: re.fullmatch(pattern, each.name) for each in siblings}
        return {each: found for each, found in matches.items() if found and found["stamp"] == stamp and each.is_file()}

    results = path if is_results else next(iter(with_stamp(results_name)), None)
    summary = _open_summary(results) if results else Summary({})
    tasks = {each: _match_task(found["task"], summary) for each, found in with_stamp(samples_name).items()}
    by_task = {task: each for each, task in tasks.items() if task in summary.tasks}
    if not is_results:
        by_task[tasks[path]] = path
    # The oldest layout has only the month, day and time, in its folder's name.
    dated_folder = re.match(r"[0-9]{4}_[0-9]{4}(?=_)", path.parent.name)
    return _Log(stamp or (dated_folder[0] if dated_folder else ""), results, summary, by_task)


def _match_task(name: str, summary: Summary) -> str:
    """The oldest lm-evaluation-harness puts the model's arguments before the task's name."""
    return max((task for task in summary.tasks if f"_{name}".endswith(f"_{task}")), key=len, default=name)


def _open_summary(path: Path) -> Summary:
    return _read_summary(path, path.stat().st_mtime_ns)


@lru_cache(maxsize=4)  # Every task of an evaluation asks for the same file.
def _read_summary(path: Path, _modified: int) -> Summary:
    return Summary(read_object(path))


def _read_samples(path: Path) -> Iterator[tuple[int, JsonObject]]:
    with BadFileError.in_file(path):
        for line, record in read_records(path):
            if "logs" in record and "doc_id" not in record:
                yield from ((line, each) for each in list_objects(record["logs"]))
            else:
                yield line, record


def _name_harness(log: _Log, path: Path, early: list[tuple[int, JsonObject]]) -> str:
    if re.fullmatch(_LAYOUTS[1][0], path.name):
        return "lmms-eval"
    signs = [
        re.fullmatch(_LAYOUTS[0][0], path.name),
        log.summary.document.keys() & {"pretty_env_info", "lm_eval_version"},
        any("metrics" in sample for _, sample in early),
        log.results and not log.stamp and path.suffix.lower() == ".jsonl",
    ]
    return "lm-eval" if any(signs) else "lmms-eval"


def _name_run(harness: str, task: str, summary: Summary, context: Context) -> NamedTask:
    """A run is a task's outermost group. A group with no total is only a list, so a known benchmark in it stays one."""
    outwards = [name_task(harness, name, context) for name in summary.list_groups(task)]
    known = [each for each in outwards if each.is_known]
    has_total = summary.first_total(outwards[-1].name).value is not None
    return known[-1] if known and not has_total else outwards[-1]
