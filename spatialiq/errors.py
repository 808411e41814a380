"""The one error that users see without a traceback."""


class SpatialIQError(Exception):
    """A refusal. The message names the cause and, where there is one, the way out."""
