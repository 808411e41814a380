"""A module per format. Each has `recognise`, which gives the runs in a file of its kind, and nothing for any other."""

from spatialiq.ingest.readers import long_table, mindcube, spatialgeneval, spatialtree, theory_of_space
from spatialiq.ingest.sample import Sample
from spatialiq.ingest.source import Source

# Spatial-IQ's files are known by their names or by the user's word, and so are not among these.
_READERS = (theory_of_space, spatialgeneval, spatialtree, mindcube, long_table)


def recognise(sample: Sample) -> list[Source]:
    return next((sources for reader in _READERS if (sources := reader.recognise(sample))), [])
