"""A DuckDB warehouse for spatial-reasoning evaluations. The names exported here are public; the rest is private."""

from spatialiq.api import Warehouse, connect
from spatialiq.errors import SpatialIQError

__version__ = "0.2.0"
__all__ = ["SpatialIQError", "Warehouse", "__version__", "connect"]
