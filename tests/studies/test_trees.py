"""What a run's id and its folders say of its recipe, seed and step. All files are simulated."""

import gzip
import shutil
from pathlib import Path

import duckdb
import pytest

from spatialiq.readers.runs import make_run_spec

from harness_outputs import write_inspect, write_json, write_lmms_eval, write_vlmevalkit
from support import ROOT, cli, ingest, read_run, read_runs, rows, write_run, write_table

IDS = {
    "grpo-seed1-step400": ("grpo", 1, "grpo-seed1", 400, "step"),
    "grpo_seed_2_lr3-checkpoint-5": ("grpo_lr3", 2, "grpo_seed_2_lr3", 5, "step"),
    "Seed-3/sft-Epoch2": ("sft", 3, "Seed-3/sft", 2, "epoch"),
    "sft-seed10": ("sft", 10, "sft-seed10", None, None),
    "seed1": ("seed1", 1, "seed1", None, None),
    "seed1.5-vl": ("seed1.5-vl", None, "seed1.5-vl", None, None),
    "linseed1-step0": ("linseed1", None, "linseed1", 0, "step"),
    "base": ("base", None, "base", None, None),
}
PLACES = ["grpo/seed1/checkpoint-400", "grpo/seed2/checkpoint-400", "sft/seed1/checkpoint-400"]
MODELS = ["grpo-seed1-step400", "grpo-seed2-step400", "sft-seed1-step400"]


def scores(place):
    """Each place has results of its own, so that no file is a copy of another."""
    return [int(bit) for bit in f"{sum(at * ord(letter) for at, letter in enumerate(place)) % 4096:012b}"]


def write_own(place, name="mazes.csv", **columns):
    records = [columns | {"item": item, "score": score} for item, score in enumerate(scores(place))]
    return write_table(f"runs/{place}/{name}", records)


def write_lmms(place, model="checkpoint-400"):
    metrics = [{"acc": score} for score in scores(place)]
    total = {"acc": sum(scores(place)) / 12}
    write_lmms_eval("shapes", metrics, total, folder=f"runs/{place}/out", model_name=model)


def write_mindcube(place):
    records = [
        {"id": f"among_group{at}_q1", "gt_answer": "A", "answer": "BA"[score]} for at, score in enumerate(scores(place))
    ]
    write_json(f"runs/{place}/MindCube_tinybench_raw_qa_checkpoint-400_responses.jsonl", records)


def write_sheet(place):
    write_vlmevalkit("B_openai_result", scores(place), folder="made/tuned")
    shutil.move("made", f"runs/{place}")


FORMATS = {
    "a table with no model": write_own,
    "a table whose model is the same everywhere": lambda place: write_own(place, model="tuned"),
    "a table with usual names": lambda place: write_table(
        f"runs/{place}/mazes.csv", [{"id": item, "correct": score} for item, score in enumerate(scores(place))]
    ),
    "lmms-eval": write_lmms,
    "lmms-eval with the base model's name": lambda place: write_lmms(place, "sim/base"),
    "VLMEvalKit": write_sheet,
    "Inspect": lambda place: write_inspect(f"runs/{place}/log.eval", scores(place), sum(scores(place)) / 12),
    "MindCube": write_mindcube,
    "Spatial-IQ": lambda place: write_run(f"runs/{place}/eval_raw_tuned_text.csv", main=scores(place)),
    "Spatial-IQ under any name": lambda place: write_run(f"runs/{place}/results.csv", main=scores(place)),
}


def describe(spec):
    return spec.recipe, spec.seed, spec.family, spec.step, spec.step_unit


def list_models(*paths):
    runs, rejections = read_runs(*paths)
    assert not rejections, rejections
    return sorted(spec.model for spec, _ in runs)


def stored_models(warehouse):
    return [model for (model,) in rows(warehouse, "select model from runs order by model")]


@pytest.mark.parametrize("model", IDS)
def test_an_id_gives_the_recipe_seed_family_and_step(model):
    assert describe(make_run_spec({"benchmark": "b", "modality": "text", "model": model})) == IDS[model]


def test_stored_runs_get_the_recipes_that_an_ingest_would_give(tmp_path, without_statistics):
    warehouse = tmp_path / "old.duckdb"
    warehouse.write_bytes(gzip.decompress((ROOT / "tests/warehouse/formats/003.duckdb.gz").read_bytes()))
    with duckdb.connect(warehouse) as connection:
        for run_id, (model, (_, seed, family, step, _)) in enumerate(IDS.items(), 100):
            connection.execute(
                """insert into raw.runs values ($1, 'spatial_iq', $2, 'text', map {}, 1, false, 'model', $2, null, $3,
                $4, null, false, 0, now(), $5)""",
                [run_id, model, family, step, 1 if model == "seed1.5-vl" else seed],
            )
    found = rows(warehouse, "select model, recipe, seed, family, step, step_unit from run_history where run_id >= 100")
    assert {model: tuple(rest) for model, *rest in found} == IDS


def test_settings_give_a_recipe_and_a_unit():
    spec, _ = read_run(write_own("x"), benchmark="b", model="a7", recipe="grpo", seed=2, step=3, step_unit="epoch")
    assert describe(spec) == ("grpo", 2, "a7-seed2", 3, "epoch")


@pytest.mark.parametrize("form", FORMATS)
def test_a_tree_of_checkpoints_needs_no_flags(form):
    for place in PLACES:
        FORMATS[form](place)
    assert list_models("runs") == MODELS


@pytest.mark.parametrize(
    ("place", "model"),
    [
        ("grpo/seed_1/step_400", "grpo-seed1-step400"),
        ("grpo/Seed-1/checkpoints/global_step400/eval", "grpo-seed1-step400"),
        ("grpo/checkpoint-400/seed1", "grpo-seed1-step400"),
        ("grpo-seed1/checkpoint-400", "grpo-seed1-step400"),
        ("grpo/epoch_2", "grpo-epoch2"),
        ("grpo/seed3", "grpo-seed3"),
    ],
)
def test_folders_are_read_however_they_are_spelled(place, model):
    assert list_models(write_own(place)) == [model]


def test_a_model_that_one_file_alone_claims_keeps_its_name():
    for place, model in zip(PLACES, "abc", strict=True):
        write_own(place, model=model)
    assert list_models("runs") == ["a", "b", "c"]


def test_models_side_by_side_in_each_seeds_folder_stay_apart():
    for seed in ("seed1", "seed2"):
        for model in "ab":
            write_lmms(f"study/{seed}/{model}", model)
    assert list_models("runs") == ["a-seed1", "a-seed2", "b-seed1", "b-seed2"]


@pytest.mark.usefixtures("without_statistics")
@pytest.mark.parametrize("form", ["a table with no model", "lmms-eval"])
def test_a_tree_that_grows_or_moves_keeps_its_ids(warehouse, form):
    for place in PLACES[:2]:
        FORMATS[form](place)
    ingest(warehouse, "runs")
    FORMATS[form](PLACES[2])
    assert [outcome.status for outcome in ingest(warehouse, "runs/sft")] == ["new"]
    Path("runs/grpo").rename("runs/archived")
    assert {outcome.status for outcome in ingest(warehouse, "runs")} == {"unchanged"}
    assert stored_models(warehouse) == MODELS


def test_a_run_loaded_before_its_rivals_keeps_its_id_and_a_note_says_how_to_change_it(warehouse):
    write_own(PLACES[0], model="tuned")
    ingest(warehouse, "runs")
    write_own(PLACES[1], model="tuned")
    assert 'model = "grpo-seed1-step400"' in cli("ingest", "runs").output
    assert stored_models(warehouse) == ["grpo-seed2-step400", "tuned"]
