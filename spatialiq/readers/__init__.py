"""One reader for each format of result file. `interface` says what a reader does."""

from spatialiq.readers import long_table, spatial_iq, spatialgeneval, spatialtree, theory_of_space
from spatialiq.readers.harnesses.inspect_ai import InspectReader
from spatialiq.readers.harnesses.sample_logs import SampleLogReader
from spatialiq.readers.harnesses.vlmevalkit import VlmEvalKitReader
from spatialiq.readers.interface import Reader
from spatialiq.readers.mindcube import lmms_samples, native, vlmevalkit
from spatialiq.readers.spatial_iq.replies import RepliesReader

# The first reader that finds a run in a file reads it, so those that go by the surest signs come first.
READERS: tuple[Reader, ...] = (
    spatial_iq.ReaderByFileName(),
    RepliesReader(),
    theory_of_space.TheoryOfSpaceReader(),
    spatialgeneval.SpatialGenEvalReader(),
    spatialtree.SpatialTreeReader(),
    native.NativeReader(),
    lmms_samples.LmmsEvalReader(),
    vlmevalkit.NamedSheetReader(),
    InspectReader(),
    SampleLogReader(),
    long_table.LongTableReader(),
    VlmEvalKitReader(),
    vlmevalkit.SheetReader(),
    long_table.UsualNamesReader(),
    spatial_iq.ReaderBySettings(),
)
