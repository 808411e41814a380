"""SpatialTree-Bench through lmms-eval. Its scores are imported, since the file lacks what would recompute them."""

import re
from collections.abc import Iterator

from spatialiq.ingest import records
from spatialiq.ingest.readers import lmms_eval
from spatialiq.ingest.rows import Row, from_rows
from spatialiq.ingest.sample import Sample
from spatialiq.ingest.source import File, Source

_METRIC = "SpaTreeBench"


def recognise(sample: Sample) -> list[Source]:
    if not {"doc_id", _METRIC} <= sample.keys:
        return []
    file, origin = File.of(sample.path, sample.content), lmms_eval.origin_of(sample.path)
    defaults = {"benchmark": "spatialtree", "modality": "text"} | origin.defaults
    return [Source.of_file("spatialtree", 1, file, defaults, from_rows(lambda: _rows(file)), stamp=origin.stamp)]


def _rows(file: File) -> Iterator[Row]:
    for line, record in records.records(records.decoded(file.read())):
        item = lmms_eval.row_number(record, line)
        result = records.field(record, _METRIC, dict, line)
        depths = {int(key[1]): key[0] for name in result if (key := re.fullmatch(r"spatree([0-9]{1,3})", name))}
        tags = {depths[depth]: records.as_text(result[depths[depth]]) for depth in sorted(depths)}
        leaf = next(reversed(tags.values()), None) or "(no tag)"
        yield Row(
            line=line,
            item=item,
            cluster=item,
            # The mark keeps a tag that is no leaf from passing for the score of the same name.
            task=f"{leaf} (tag)" if re.fullmatch(r"(overall|L[1-4])(_published|/.*)?", leaf) else leaf,
            score=records.as_score(result.get("score"), line),
            truth=records.as_text(record.get("target")),
            reply=lmms_eval.reply_of(record),
            attributes=tags | {"doc_hash": records.as_text(record.get("doc_hash"))},
        )
