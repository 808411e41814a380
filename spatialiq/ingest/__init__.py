"""From result files to stored runs. `pipeline` runs the stages in turn: discover, identify, plan and load."""

STEP_UNITS = ("step", "epoch")
ROLES = ("model", "checkpoint", "human")
