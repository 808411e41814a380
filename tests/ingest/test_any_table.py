"""A user's table in whatever shape it has: other names, wide, nested, or in several files."""

import json
import re
import shlex
import shutil
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from pytest import approx

import spatialiq
from spatialiq import SpatialIQError

from harness_outputs import write_json
from support import cli, ingest, read_run, read_runs, rows, said, statuses, table

B = {"benchmark": "b"}
OVERALL = "select model, n, accuracy from analysis.accuracy where task = 'overall'"


def write(path, *lines):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
    return Path(path)


def scores(*paths, **flags):
    runs, rejections = read_runs(*paths, **(B | flags))
    assert not rejections, rejections
    return [(spec.model, *row) for spec, run in runs for row in run.frame[["task", "item", "score"]].values.tolist()]


def advised_flags(message):
    """Return the flags of the command that a message shows."""
    words = shlex.split(re.search("`spatialiq ingest (.+?)`", message)[1])[1:]
    pairs = list(zip(words[::2], words[1::2], strict=True))
    columns = dict(value.split("=") for flag, value in pairs if flag == "--column")
    return {flag[2:]: value for flag, value in pairs if flag != "--column"} | {"columns": columns}


def test_math_v_gives_its_published_score(reference, warehouse):
    said("ingest", reference / "data/tables/math-v", "--benchmark", "mathv")
    assert table(warehouse, OVERALL) == [("qwen-vl-max", 3040, 474 / 3040)]


def test_blink_gives_its_published_score(reference, warehouse):
    shutil.copytree(reference / "data/tables/blink", "in", copy_function=shutil.copyfile)
    columns = {"item": "idx", "truth": "answer", "task": "@file", "model": "@folder", "score": "@match"}
    lines = ['name = "blink"', "[columns]", *(f'{role} = "{name}"' for role, name in columns.items())]
    write("benchmark.toml", *lines, "[composites]", 'overall.mean = "tasks"', 'pooled.mean = "rows"')
    assert "14 files hold different items of GPT4Turbo" in said("ingest", "in")
    sql = "select round(accuracy, 3) from analysis.accuracy where is_composite order by task"
    assert rows(warehouse, sql) == [(0.546,), (0.543,)]


@pytest.mark.parametrize(
    ("lines", "columns", "expected"),
    [
        (["Model,Subset,Question ID,Is Correct", "m,x,1,YES", "m,x,2,no"], {}, [("x", "1", 1), ("x", "2", 0)]),
        (["model,item,score", "m,1,1.0000000000000002", "m,2,-1e-9"], {}, [("all", "1", 1), ("all", "2", 0)]),
        (["model,id,item,hit,score", "m,9,1,0,1"], {}, [("all", "1", 1)]),
        (["model,q,Far Away,near", "m,1,1,0"], {"item": "q", "score": "far_away,_near", "task": "@column"},
         [("Far Away", "1", 1), ("near", "1", 0)]),
        (["model,ok", "m,1", "m,0"], {"item": "@row", "score": "ok", "task": "@file"}, [("t", "1", 1), ("t", "2", 0)]),
        (["model,item,prediction,truth", "m,1, b ,B", "m,2,3.0,3", "m,3,,A", "m,4,1 0,10"], {"score": "@match"},
         [("all", "1", 1), ("all", "2", 1), ("all", "3", 0), ("all", "4", 0)]),
        (["model,item,score", "m,4.0,1", "m,007,1", "m,1.50,1"], {},
         [("all", each, 1) for each in ("4", "007", "1.50")]),
        (["model,item,score", "m,4.0,1", "m,4,0"], {}, [("all", "4.0", 1), ("all", "4", 0)]),
    ],
)  # fmt: skip
def test_a_table_is_read_by_its_roles(lines, columns, expected):
    assert scores(write("t.CSV", *lines), columns=columns) == [("m", *row) for row in expected]


def test_a_wide_table_of_models_keeps_their_spelling():
    path = write("t.csv", "item,GPT-4o,Qwen 7B", "1,1,0")
    columns = {"score": "gpt_4o,qwen_7b", "model": "@column"}
    assert scores(path, columns=columns) == [("GPT-4o", "all", "1", 1), ("Qwen 7B", "all", "1", 0)]


@pytest.mark.parametrize(
    ("content", "columns"),
    [
        ([{"id": "q", "correct": True}], {}),
        ({"accuracy": 0.1, "score": 0.1, "results": [{"id": "q", "correct": True}]}, {}),
        ({"q": {"correct": True}}, {"item": "@key"}),
        ({"q": {"correct": True}}, {}),
        ({"val": [{"id": "q", "correct": 1}], "test": [{"id": "r", "correct": 0}]}, {"records": "val"}),
        ([{"Meta": {"id": "q"}, "judge": {"a": {"ok": 1}}}], {"item": "meta.id", "score": "judge.a.ok"}),
    ],
)
def test_json_may_nest_its_records_and_fields(content, columns):
    Path("m").mkdir()
    Path("m/t.json").write_text(json.dumps(content, indent=1))
    assert scores("m", columns=columns | {"model": "@folder"}) == [("m", "all", "q", 1)]


@pytest.mark.parametrize(
    ("name", "text", "cause", "n_rows"),
    [
        ("t.csv", "model,item,depth,size\nm,1,1,0\n", "The table has model, item, depth and size", 2),
        ("t.csv", "model,puzzle,solved\nm,p,1\nm,q,0\n", "no column is known to hold the item", 2),
        ("t.csv", "id,index,correct\n1,5,1\n1,6,0\n", "the item could be id or index", 2),
        ("t.csv", "idx,answer,prediction\n1,A,A\n", "no column is known to hold the score", 1),
        ("t.csv", "model,task,item,step,score\nm,t,1,100,1\nm,t,1,200,0\n", "The column step tells", 2),
        ("t.csv", "model,item,epoch,ms,score\nm,1,1,5,1\nm,1,2,6,0\n", "The column epoch tells", 2),
        ("t.csv", "model,item,epoch,repeat,score\nm,1,1,1,1\nm,1,1,2,1\nm,1,2,1,0\n", "as steps", 3),
        ("t.csv", "model,item,epoch,score\nm,1,0.5,1\nm,1,1.0,0\n", "as separate runs", 2),
        ("t.csv", "item,seed,step,score\n1,0,5,1\n1,1,5,0\n1,0,6,0\n", "The columns seed and step tell", 3),
        ("t.csv", "benchmark,item,score\np,1,1\nq,1,0\n", "The column benchmark tells", 2),
        ("t.csv", "model,split,id,hit\nm,a,1,1\nm,a,2,1\nm,b,1,0\nm,b,2,0\n", "as different items", 4),
        ("t.json", '{"a": [{"id": 1, "hit": 1}], "b": [{"id": 2, "hit": 1}]}', "could be under a or b", 1),
    ],
)
def test_a_refusal_shows_a_command_that_loads_every_row(name, text, cause, n_rows):
    Path(name).write_text(text)
    flags = B if "model" in text or "id" in text else B | {"model": "m"}
    (message,) = read_runs(name, **flags)[1].refused.values()
    assert cause in message
    runs, rejections = read_runs(name, **advised_flags(message))
    assert (sum(len(run.frame) for _, run in runs), bool(rejections)) == (n_rows, False)


def test_the_advised_command_describes_the_run_as_the_user_did(warehouse):
    write("t.csv", "item,ok", "1,1")
    flags = "--benchmark b --model m --role checkpoint --step 3 --step-unit epoch --condition judge=a"
    command = re.search("`spatialiq (.+?)`", said("ingest", "t.csv", *flags.split(), code=1))[1]
    said(*shlex.split(command))
    described = "select model, role, step, step_unit, condition from runs"
    assert rows(warehouse, described) == [("m", "checkpoint", 3, "epoch", {"judge": "a"})]
    with pytest.raises(SpatialIQError, match=r"step_unit='epoch', condition=\{'judge': 'a'\}, columns="):
        spatialiq.connect().ingest(
            pd.read_csv("t.csv"), benchmark="b", model="m", step=3, step_unit="epoch", condition={"judge": "a"}
        )


def test_files_that_may_be_one_models_tasks_are_told_how_to_load_so():
    for task in ("count", "depth"):
        write(f"in/m/{task}.csv", "item,ok", f"{task},1")
    message, _ = read_runs("in", **B)[1].skipped.values()
    assert "--column task=@file --column model=@folder in place of --model" in message


def test_a_table_of_usual_names_beside_ours_is_skipped_with_its_command():
    write("in/ours.csv", "model,task,item,score", "a,t,1,1")
    write("in/other.csv", "model,id,correct", "b,1,1")
    write("in/unrelated.csv", "model,id,correct", "c,1,mostly")
    runs, rejections = read_runs("in", **B)
    assert ([spec.model for spec, _ in runs], rejections.refused) == (["a"], {})
    assert scores("in/other.csv", **advised_flags(rejections.skipped[Path("in/other.csv").absolute()]))[0][0] == "b"


@pytest.mark.parametrize(
    ("flags", "expected"),
    [
        ({"model": "grpo", "seed": 2}, ("grpo-seed2", "grpo-seed2", 2, None)),
        ({"model": "grpo-step400", "seed": 2}, ("grpo-seed2-step400", "grpo-seed2", 2, 400)),
        ({"model": "grpo_seed_2", "seed": 2}, ("grpo_seed_2", "grpo_seed_2", 2, None)),
        ({"model": "seedling1"}, ("seedling1", "seedling1", None, None)),
        ({"model": "grpo", "columns": {"seed": "s", "step": "k"}}, ("grpo-seed3-step50", "grpo-seed3", 3, 50)),
    ],
)
def test_a_seed_joins_the_models_id(flags, expected):
    spec, _ = read_run(write("t.csv", "item,score,s,k", "1,1,3,checkpoint-50"), **B, **flags)
    assert (spec.model, spec.family, spec.seed, spec.step) == expected


def test_a_seed_that_contradicts_the_id_is_refused():
    _, rejections = read_runs(write("t.csv", "item,score", "1,1"), **B, model="a-seed1", seed=2)
    assert "says seed 1, but the seed is set to 2" in str(rejections.refused)


def test_a_benchmark_column_names_benchmarks_unless_a_flag_does(warehouse):
    path = write("t.csv", "benchmark,model,task,item,score", "p,a,t,1,1", "q/r,a,t,2,0")
    assert [spec.benchmark for spec, _ in read_runs(path)[0]] == ["p", "q_r"]
    said("ingest", path, "--benchmark", "b")
    assert "its rows are of p and q/r" in said("check")


def test_columns_are_remembered_and_one_task_gets_one_test(warehouse):
    lines = [f"{model},{at},{int(at % share == 0)}" for model, share in (("a", 3), ("b", 2)) for at in range(30)]
    write("in/t.csv", "who,q,ok", *lines)
    cli("ingest", "in", "--benchmark", "b", "--column", "model=who", "--column", "item=Q", "--column", "score=ok")
    write("in/t.csv", "who,q,ok", *lines, "b,30,1")
    assert [outcome.status for outcome in ingest(warehouse, "in")] == ["unchanged", "changed"]
    compared = spatialiq.connect().compare("a", "b")
    assert (list(compared.task), compared.p[0]) == (["overall"], compared.p_holm[0])
    assert "With one task, there is no weakest" in said("diagnose", "a")


def test_shards_are_one_run_and_stay_one(warehouse):
    for rank in range(2):
        write(f"in/rank{rank}.csv", "item,score", f"{rank},1")
    assert "2 files hold different items of m" in said("ingest", "in", "--benchmark", "b", "--model", "m")
    assert statuses(ingest(warehouse, "in")) == {"rank0.csv": "unchanged"}
    write("in/rank1.csv", "item,score", "1,0")
    ingest(warehouse, "in/rank1.csv")
    assert table(warehouse, OVERALL) == [("m", 2, 0.5)]
    write("other.csv", "model,item,score", "m,2,1")
    assert "`spatialiq ingest in/rank0.csv other.csv --benchmark b`" in said(
        "ingest", "other.csv", "--benchmark", "b", code=1
    )
    ingest(warehouse, "other.csv", flags=B, replace=True)
    assert table(warehouse, OVERALL) == [("m", 1, 1)]


def test_a_lost_shard_changes_its_run_only_under_prune(warehouse):
    for rank in range(3):
        write(f"in/rank{rank}.csv", "model,item,score", f"m,{rank},1")
    ingest(warehouse, "in", flags=B)
    write("in/rank2.csv")
    assert statuses(ingest(warehouse, "in", keep_going=True)) == {"rank0.csv": "unchanged", "rank2.csv": "refused"}
    Path("in/rank2.csv").unlink()
    assert statuses(ingest(warehouse, "in")) == {"rank0.csv": "unchanged"}
    write("in/rank1.csv", "model,item,score", "m,1,0")
    assert "in/rank2.csv is gone or refused" in said("ingest", "in", code=1)
    ingest(warehouse, "in", prune=True)
    assert table(warehouse, OVERALL) == [("m", 2, 0.5)]


@pytest.mark.usefixtures("without_statistics")
def test_a_file_that_was_replaced_is_not_joined_again_unless_it_is_named(warehouse):
    paths = [write(f"in/{name}.csv", "model,item,score", f"m,{name},1") for name in "ab"]
    for path in paths:
        ingest(warehouse, path, flags=B, replace=True)
    assert statuses(ingest(warehouse, "in", flags=B)) == {"a.csv": "skipped", "b.csv": "unchanged"}
    assert ingest(warehouse, *paths, flags=B, dry_run=True)[0].n_items == 2


def test_a_mapping_holds_for_a_folders_new_files_and_a_files_next_model(warehouse):
    header, flags = "model,item,score,strict", B | {"columns": {"score": "strict"}}
    write("in/a.csv", header, "a,1,1,0")
    ingest(warehouse, "in", write("reused.csv", "item,score,strict,model", "1,1,0,c"), flags=flags)
    write("in/b.csv", header, "b,1,1,0")
    assert "read with the --column flags of a:b" in said("ingest", "in")
    ingest(warehouse, write("reused.csv", "item,score,strict", "1,1,0"), flags={"model": "d"})
    assert table(warehouse, OVERALL) == [(model, 1, 0) for model in "abcd"]


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        (["m,1,1,1"], ["m,2,1,"], [(1, "1", 1), (1, "2", -1)]),
        (["m,1,1,1", "m,1,2,0"], ["m,2,1,0"], [(1, "1", 1), (2, "1", 0), (1, "2", 0)]),
        (["m,1,1,1"], ["m,1,2,0"], [(1, "1", 1), (2, "1", 0)]),
    ],
    ids=["one is blank", "one has repeats", "each is a repeat"],
)
def test_shards_are_judged_together(first, second, expected):
    for name, lines in {"a": first, "b": second}.items():
        write(f"in/{name}.csv", "model,item,repeat,score", *lines)
    frame = read_run("in", **B)[1].frame.fillna(-1)
    assert list(zip(frame.get("repeat", [1, 1]), frame["item"], frame.score, strict=True)) == expected


@pytest.mark.parametrize(
    ("second", "cause"),
    [
        (["model,item,score,seed", "m,1,0,2"], "--benchmark b --column seed=seed`"),
        (["model,item,score,seed", "m,1,0,1", "m,2,0,1"], 'several have the item "1". If each is a task'),
        (["model,item,score,seed,level", "m,2,0,1,x"], "only some have level"),
    ],
)
def test_files_that_are_not_shards_are_refused_with_the_cause(warehouse, second, cause):
    write("in/a.csv", "model,item,score,seed", "m,1,1,1")
    write("in/b.csv", *second)
    assert cause in said("ingest", "in", "--benchmark", "b", code=1)


def test_the_faults_of_own_tables_are_mended(reference, warehouse):
    faults = reference / "faults"
    definitions = {
        "macro-average": 'composites.overall.mean = "tasks"',
        "circular": "composites.overall.all_or_nothing = true",
        "errors-as-wrong": 'unscored = "wrong"',
        "ids-restart": "ids_per_task = true",
        "epochs": 'columns.repeat = "epoch"',
        **dict.fromkeys(["idcorrect", "notask", "eps", "pertask", "id-float", "../task-case"], ""),
    }
    for source, keys in definitions.items():
        (path,) = faults.glob(f"own-tables/{source}*" if source != "eps" else "own-tables/eps.csv")
        folder = write(f"in/{path.stem}/benchmark.toml", f'name = "{path.stem}"', keys).parent
        for file in path.rglob("*.csv") if path.is_dir() else [path]:
            shutil.copyfile(file, folder / file.name)
    ingest(warehouse, "in")
    sql = "select benchmark, model, n_clusters, accuracy from analysis.accuracy where task = 'overall'"
    found = {(benchmark, model): (n, approx(accuracy)) for benchmark, model, n, accuracy in rows(warehouse, sql)}
    assert [found["macro-average", model][1] for model in "ab"] == [0.7, 0.425]
    assert [found[run][1] for run in [("circular", "m"), ("errors-as-wrong", "flaky")]] == [0.5, 0.3]
    assert [found[run] for run in [("epochs", "m"), ("ids-restart", "m"), ("pertask", "a")]] == [
        (20, 0.5),
        (200, 0.5),
        (4, 0.75),
    ]
    assert rows(warehouse, "select round(se, 4) from analysis.accuracy where benchmark = 'epochs'") == [(0.0855,)] * 2
    assert spatialiq.connect().compare("a", "b", benchmark="id-float").n[0] == 20
    assert spatialiq.connect().compare("a", "b", benchmark="task-case").difference[0] == approx(-0.25)


def test_ids_that_recur_in_tasks_get_a_note():
    assert "ids_per_task" in read_run(write("t.csv", "model,task,item,score", "m,x,0,1", "m,y,0,1"), **B)[1].notes[0]


@pytest.mark.parametrize("name", ["cut.csv.gz", "cut.parquet", "cut.xlsx", "empty.csv"])
def test_a_damaged_table_in_a_folder_is_refused(reference, name):
    shutil.copyfile(reference / "faults/skipped-damaged/d" / name, name)
    assert [path.name for path in read_runs(".", **B)[1].refused] == [name]


def test_a_run_with_no_answers_is_skipped_in_a_folder_and_refused_by_name(reference, warehouse):
    blank = write("in/eval_raw_a_mcq.csv", "view,main", "scene,")
    write_json("in/t.jsonl", [{"model": "a", "item": 1, "score": 1}, {"model": "b", "item": 1, "score": None}])
    runs, rejections = read_runs("in", reference / "faults/tos-unevaluated-run-blocks-tree", **B)
    assert (len(runs), len(rejections.skipped), rejections.refused) == (2, 2, {})
    assert "b has no scored item, and is left out" in said("ingest", "in/t.jsonl", "--benchmark", "b", "--dry-run")
    assert "every score is blank" in str(read_runs(blank)[1].refused)


def test_empty_logs_are_scenes_with_no_questions(reference):
    assert read_run(reference / "faults/tos-empty-logs")[1].notes == ["2 scenes with no questions"]


def test_a_dataframe_loads_as_a_table_does(warehouse):
    frame = pd.DataFrame(
        {"id": [1.0, 2.0, 3.0], "ok": pd.array([True, False, None]), "level": pd.Categorical([*"aab"])}
    )
    frame = frame.assign(image=[object()] * 3).set_index("id")
    connection = spatialiq.connect()
    options = {"benchmark": "b", "model": np.str_("m"), "seed": np.int64(1), "columns": {"score": "ok"}}
    loaded = connection.ingest(frame, **options)
    assert loaded[["path", "status", "model", "n_items"]].values.tolist() == [["<DataFrame>", "new", "m-seed1", 3]]
    assert rows(warehouse, "select item, score from responses order by item") == [("1", 1), ("2", 0), ("3", None)]
    assert rows(warehouse, "select distinct attribute from item_attributes") == [("level",)]
    assert connection.ingest(frame, **options).status[0] == "unchanged"
    assert connection.ingest(frame.assign(ok=1), **options).status[0] == "changed"
    with pytest.raises(SpatialIQError, match=r"The DataFrame: no column .*`ingest\(frame, .*columns=\{'score': 'ok'\}"):
        connection.ingest(frame, benchmark="b", model="m")
    narrow = pd.DataFrame({"item": [1], "prediction": np.float32([0.1]), "truth": [0.1]})
    connection.ingest(narrow, benchmark="c", model="m", columns={"score": "@match"})
    assert rows(warehouse, "select score from responses where benchmark = 'c'") == [(1,)]
    with pytest.raises(SpatialIQError, match='The DataFrame, row 2, column ok: score "7"'):
        connection.ingest(frame.assign(ok=[1, 7, 0]), **options)
