"""Store a tiny simulated warehouse in today's format, for the test that later versions still open it.

Run it once for each new migration: python tests/warehouse/formats/make.py
"""

import gzip
import sys
import tempfile
from pathlib import Path

from spatialiq.warehouse import migrate, store

sys.path.insert(0, str(Path(__file__).parents[2]))

from support import ingest, write_run

with tempfile.TemporaryDirectory() as name:
    folder = Path(name)
    warehouse = folder / "stored.duckdb"
    write_run(folder / "eval_raw_sim-a_mcq.csv", main="10", main_choice_type=["correct", "low_by_1"], seed="77")
    for scores, answer in (("10", 11.6), ("11", 12)):
        write_run(folder / "eval_raw_sim-a_text.csv", main=scores, main_pred=[12, answer], main_gt=[12, 12], seed="77")
        ingest(warehouse, folder)
    with store.writing(warehouse) as connection:
        connection.execute("create table scratch.mine as select 'kept'")
    with Path(__file__).with_name(f"{migrate.latest_format():03}.duckdb.gz").open("xb") as file:
        file.write(gzip.compress(warehouse.read_bytes(), mtime=0))
