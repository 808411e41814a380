from pathlib import Path

import pytest

from spatialiq import SpatialIQError
from spatialiq.ingest.settings import SettingsFiles
from spatialiq.readers.spatial_iq.names import describe_run, parse_file_name


def describe(path, settings):
    return describe_run(path, parse_file_name(path), settings | {"benchmark": "spatial_iq"})


@pytest.mark.parametrize(
    ("name", "settings", "expected"),
    [
        ("eval_raw_llava_text_v2_text.csv", {}, ("llava_text_v2", "text", "model", "llava_text_v2", None)),
        ("eval_raw__base_text.CSV", {}, ("_base", "text", "model", "_base", None)),
        ("eval_raw_human_frq.csv", {}, ("human", "text", "human", "human", None)),
        ("eval_raw_human_mcq.tsv", {}, ("human", "mcq", "human", "human", 5)),
        ("eval_raw_a3cq_mcq.csv.gz", {}, ("a3cq", "mcq", "model", "a", 3)),
        ("eval_raw_a5CQ_mcq.xlsx", {}, ("a5CQ", "mcq", "model", "a", 5)),
        ("eval_raw_a3CQ_text.csv", {}, ("a3CQ", "text", "model", "a3CQ", None)),
        ("eval_raw_image_a-image.csv", {}, ("a-image", "image", "model", "a-image", None)),
        ("eval_raw_a_image.parquet", {}, ("a", "image", "model", "a", None)),
        ("eval_raw_Qwen2.5-VL_text.csv", {}, ("Qwen2.5-VL", "text", "checkpoint", "Qwen2.5-VL", None)),
        ("eval_raw_dapo_mcq.csv", {}, ("dapo", "mcq", "model", "dapo", 5)),
        ("trained_ckpts/eval_raw_a_text.csv", {}, ("a", "text", "checkpoint", "a", None)),
        ("eval_raw_sft-1_text.csv", {"role": "model"}, ("sft-1", "text", "model", "sft-1", None)),
        ("x.csv", {"model": "a", "modality": "mcq", "choices": 4}, ("a4CQ", "mcq", "model", "a", 4)),
        ("eval_raw_a3CQ_mcq.csv", {"model": "b"}, ("b3CQ", "mcq", "model", "b", 3)),
        ("eval_raw_a3CQ_mcq.csv", {"choices": 5}, ("a", "mcq", "model", "a", 5)),
    ],
)
def test_a_files_name_and_settings_decide_what_a_run_is(name, settings, expected):
    spec = describe(Path(name), settings)
    assert (spec.model, spec.modality, spec.role, spec.base_model, spec.n_choices) == expected


@pytest.mark.parametrize(
    ("model", "family", "step"),
    [
        ("grpo-step500", "grpo", 500),
        ("a_checkpoint-20", "a", 20),
        ("a/global_step_7", "a", 7),
        ("llama-3", "llama-3", None),
    ],
)
def test_a_checkpoints_name_gives_its_family_and_step(model, family, step):
    spec = describe(Path("x.csv"), {"model": model, "modality": "text"})
    assert (spec.family, spec.step) == (family, step)


@pytest.mark.parametrize(
    "name",
    ["eval_raw_a_text (1).csv", "eval_raw_image_a (1).csv", "eval_raw_a.csv", "eval_raw_a_text.csv.bak", "results.csv"],
)
def test_a_copy_or_an_unknown_name_gives_no_run(name):
    assert parse_file_name(Path(name)) == {}


@pytest.mark.parametrize(
    ("settings", "message"),
    [({"model": "a3CQ", "modality": "mcq", "choices": 4}, "says 3 choices"), ({"choices": 4}, "modality is text")],
)
def test_settings_that_contradict_each_other_are_refused(settings, message):
    with pytest.raises(SpatialIQError, match=message):
        describe(Path("eval_raw_a_text.csv"), settings)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_nearest_runs_toml_wins(tmp_path, encoding):
    (tmp_path / "sub").mkdir()
    (tmp_path / "runs.toml").write_text('["sub/x.csv"]\nrole = "Human"\nmodel = "far"\nstep = "15"', encoding)
    (tmp_path / "sub/runs.toml").write_text('["x.csv"]\nmodel = "cafe\u0301"', encoding)
    assert SettingsFiles().for_file(tmp_path / "sub/x.csv") == {"role": "human", "model": "café", "step": 15}


@pytest.mark.parametrize(
    ("toml", "message"),
    [
        ('["x.csv"]\nrol = "human"', "rol is not a setting. Did you mean role"),
        ('["x.csv"]\nrole = "baseline"', "role must be model, checkpoint or human"),
        ('["x.csv"]\nchoices = true', "choices must be a number"),
        ('[x.csv]\nrole = "human"', "name in quotes"),
        ('["x.csv"]\nrole = human', "not valid TOML.*line 2"),
    ],
)
def test_a_bad_runs_toml_is_explained(tmp_path, toml, message):
    (tmp_path / "runs.toml").write_text(toml)
    with pytest.raises(SpatialIQError, match=message):
        SettingsFiles().for_file(tmp_path / "x.csv")
