"""Freeze what release 0.1.0 made of a simulated run of every format, for `test_release_0_1_0.py`.

This file records how the three beside it came about. It needs that release installed, and they never change.
"""

import gzip
import io
import json
import random
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

import duckdb
import pandas as pd

from spatialiq.demo.study import Size, write_study

HERE = Path(__file__).parent
ROOT = Path("/tmp/simulated-study")  # The warehouse stores this path.
RESULTS = ROOT / "results"
INGESTS = [
    ["results/flagged/results.csv", "--model", "grpo-step500", "--role", "checkpoint", "--display-name", "Tuned"],
    ["results/flagged/log.jsonl", "--condition", "judge=sim-judge"],
    ["results/flagged/own.csv", "--benchmark", "flagged", "--model", "solo", "--duplicates", "last"],
    ["results"],
]
rng = random.Random(0)


def write(name, content):
    path = RESULTS / name
    path.parent.mkdir(parents=True, exist_ok=True)
    if isinstance(content, list):
        content = "".join(json.dumps(record) + "\n" for record in content)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def as_workbook(frame):
    content = io.BytesIO()
    frame.to_excel(content, index=False)
    return content.getvalue()


def write_parquet(name, frame):
    duckdb.from_df(frame).write_parquet(str(write(name, b"")))


def write_spatial_iq():
    write_study(RESULTS / "spatial_iq", Size(structures=5, models=2, checkpoints=2))
    text = pd.read_csv(RESULTS / "spatial_iq/eval_raw_sim-vlm-1_text.csv")[:8]
    image = pd.read_csv(RESULTS / "spatial_iq/eval_raw_sim-editor-1_image.csv")[:8]
    write("forms/eval_raw_sim-book_text.xlsx", as_workbook(text))
    write_parquet("forms/eval_raw_sim-parquet_text.parquet", text)
    write("forms/eval_raw_sim-tabs_text.tsv.gz", gzip.compress(text.to_csv(sep="\t").encode("utf-16"), mtime=0))
    noted = text.assign(note='café "7"\tx', api_key="x", main_pred=text.main_pred + 0.5)
    write("forms/eval_raw_sim-windows_text.csv", noted.to_csv(sep=";", decimal=",", index=False).encode("cp1252"))
    write("forms/eval_raw_human_frq.csv", text.assign(main_pred_raw="a dozen", main_manual=1).to_csv(index=False))
    write("forms/eval_raw_image_sim-painter.csv", image.to_csv(index=False))
    write("forms/trained_ckpts/eval_raw_sim-trained_text.csv", pd.concat([text, text[:1]]).to_csv(index=False))
    write("flagged/results.csv", text[:6].to_csv(index=False))


def native_records(with_maps):
    gold = {"objects": [{"name": "a", "position": [0, 0], "facing": "up"}, {"name": "b", "position": [3, 1]}]}
    for n in range(16):
        setting = ["among", "around", "rotation", "translation"][n % 4]
        reply = rng.choice(["A.", "B.", "The answer is C", "It is 3D.", "Error: key=abcdefghijklmnopqrstuv"])
        record = {"id": f"{setting}_group{n // 8}_q{n}", "gt_answer": rng.choice("ABC"), "category": ["x", "é"]}
        if with_maps:
            drawn = {"a": {"position": [0, 0], "facing": "up"}, "b": {"position": [rng.randrange(-3, 4), 1]}}
            yield record | {"cogmap_gen_answer": f"{json.dumps(drawn)} {reply}", "grounded_cogmap": json.dumps(gold)}
        else:
            yield record | {"answer": reply}


def write_mindcube():
    write("mindcube/MindCube_tinybench_raw_qa_sim-a_responses.jsonl", list(native_records(False)))
    write("mindcube/MindCube_plain_cgmap_ffr_out_sim-a_responses.jsonl", list(native_records(True)))
    write("mindcube/sft/raw_qa/MindCube_tinybench_raw_qa_checkpoint-50_responses.jsonl", list(native_records(False)))
    kinds = ["among", "around", "rotation", "translation"] * 3
    for day in (1, 2):
        samples = [
            {
                "doc_id": n,
                "target": "A",
                "filtered_resps": [f"{letter}."],
                "doc_hash": f"h{n}",
                "overall_accuracy": {"score": float(letter == "A")},
                "among_accuracy": {"type": kind},
            }
            for n, (kind, letter) in enumerate(zip(kinds, rng.choices("AB", k=12), strict=True))
        ]
        write(f"mindcube/sim__b/2026010{day}_120000_samples_mindcube_tiny.jsonl", samples)
    sheet = pd.DataFrame({"index": range(12), "category": kinds, "answer": "A", "prediction": rng.choices("AB", k=12)})
    scored = sheet.assign(pred_extracted=sheet.prediction, hit=(sheet.prediction == "A").astype(int))
    name = "mindcube/sim-c/T20260101-120000/sim-c_MindCubeBench_tiny_raw_qa"
    write(f"{name}.xlsx", as_workbook(sheet))
    write(f"{name}_extract_matching.xlsx", as_workbook(scored))
    write("mindcube/sim-d/T20260101_G1a2b3c/sim-d_MindCubeBench_raw_qa_llm_sim-judge.tsv", scored.to_csv(sep="\t"))
    write("mindcube/sim-e_MindCubeBench_tiny_raw_qa.csv", sheet.to_csv(index=False))


def write_spatialgeneval():
    for name in ("spatialgeneval/sim-painter-results.jsonl", "flagged/log.jsonl"):
        prompts = [
            {
                "id": f"{n:06}",
                "scene": "park",
                "image_path": f"images/sim-drawer/{n:06}.png",
                "answers": ["B"] * 10,
                "model_preds_cot": [[f"{vote}: so" for vote in rng.choices("BBBC", k=10)] for _ in range(5)],
            }
            for n in range(1, 5)
        ]
        write(name, prompts)


def write_spatialtree():
    for model in "abc":
        samples = [
            {
                "doc_id": n,
                "target": "1",
                "filtered_resps": "2",
                "SpaTreeBench": {"score": round(rng.random(), 2), "spatree0": "L1", "spatree2": leaf},
            }
            for n, leaf in enumerate(["Distance", "Allo", "Size", "overall"] * 4)
        ]
        write(f"spatialtree/sim__{model}/20260101_120000_samples_spatialtreebench.jsonl", samples)


def write_theory_of_space():
    logs = [
        "text/active/think/evaluation_turn_logs.json",
        "text/passive/think/scout/evaluation_turn_logs.json",
        "vision/active/nothink/evaluation_turn_logs_use_gt_cogmap.json",
    ]
    for log in logs:
        for scene in range(3):
            questions = {
                f"{task}EvaluationTask": {
                    f"{task}{n}": {
                        "evaluation_log": {
                            "score": rng.choice([0, 0.5, 1]),
                            "user_answer": "north",
                            "evaluation_data": {"answer": ["north", "near"]},
                        }
                    }
                    for n in range(2)
                }
                for task in ("Direction", "Action2Location", "RotDual")
            }
            write(f"theory_of_space/sim-a/room{scene}/{log}", json.dumps(questions, indent=2))


def long_table(models):
    return pd.DataFrame(
        {
            "model": model,
            "task": task,
            "item": f"q{n}",
            "score": float(prediction == "A"),
            "cluster": f"image{n // 2}",
            "prediction": prediction,
            "truth": "A",
            "label": "it's",
            "reply": f'I say "{prediction}", naïvely',
            "level": ["easy", "hard", ""][n % 3],
            "n_tokens": 7,
        }
        for model in models
        for task in ("count", "locate")
        for n, prediction in enumerate(rng.choices("AB", k=8))
    )


def write_long_tables():
    write("own/several.csv", long_table(["sim-a", "sim-b", "human"]).to_csv(index=False))
    write("own/book.xlsx", as_workbook(long_table(["sim-book"])))
    write_parquet("own/typed.parquet", long_table(["sim-parquet"]))
    write("own/lines.jsonl", long_table(["sim-lines"]).to_dict("records"))
    write("own/list.json", long_table(["sim-list"]).to_json(orient="records", indent=1))
    write("plain/scores.csv", "task,item,score\noverall,1,0.25\noverall,2,\noverall,NA,1\n")
    write("flagged/own.csv", "task,item,score\na,1,0\na,2,1\nb,1,0.5\na,1,1\n")
    write(
        "runs.toml",
        '["own"]\nbenchmark = "own"\n\n["plain/scores.csv"]\nbenchmark = "plain"\nmodel = "sim-a"\n'
        'family = "sim"\nstep = 3\ncondition = { prompt = "short" }\n',
    )


def ingest(*arguments):
    subprocess.run([sys.executable, "-m", "spatialiq", "ingest", *arguments], cwd=ROOT, check=True)


def freeze(name, content):
    with (HERE / name).open("xb") as file:
        file.write(gzip.compress(content, mtime=0))


def anonymous(member):
    return member.replace(uid=0, gid=0, uname="", gname="", mtime=0, deep=False)


ROOT.mkdir()
for write_runs in (write_spatial_iq, write_mindcube, write_spatialgeneval, write_spatialtree, write_theory_of_space):
    write_runs()
write_long_tables()
ingest("results/own")
write("own/several.csv", long_table(["sim-a", "sim-b", "human"]).to_csv(index=False))  # These get a second revision.
for arguments in INGESTS:
    ingest(*arguments)
(ROOT / "ingests.json").write_text(json.dumps(INGESTS))

archive = io.BytesIO()
with tarfile.open(fileobj=archive, mode="w") as tar:
    for name in ("results", "ingests.json"):
        tar.add(ROOT / name, name, filter=anonymous)
freeze("files.tar.gz", archive.getvalue())

warehouse = ROOT / "warehouse/spatialiq.duckdb"
freeze("warehouse.duckdb.gz", warehouse.read_bytes())

surface = (HERE.parents[2] / "public_surface.txt").read_text().splitlines()
views = {}
with duckdb.connect(warehouse, read_only=True) as connection:
    for name in (line.removeprefix("view ").partition(":")[0] for line in surface if line.startswith("view ")):
        result = connection.execute(f"from {name}")
        views[name] = {"columns": [column[0] for column in result.description], "rows": result.fetchall()}
freeze("views.json.gz", json.dumps(views, default=str).encode())
shutil.rmtree(ROOT)
