"""MindCube, as its own scripts, lmms-eval and VLMEvalKit write it. The three score and name items differently."""

from spatialiq.ingest.readers.mindcube import harnesses, native
from spatialiq.ingest.sample import Sample
from spatialiq.ingest.source import Source


def recognise(sample: Sample) -> list[Source]:
    if {"id", "gt_answer"} <= sample.keys and sample.keys & set(native.REPLY_KEYS):
        return [native.source(sample)]
    if {"doc_id", "overall_accuracy", "among_accuracy"} <= sample.keys:
        return [harnesses.lmms_eval_source(sample)]
    if sample.has_columns("index", "category", "answer", "prediction"):
        return harnesses.vlmevalkit_sources(sample)
    return []
