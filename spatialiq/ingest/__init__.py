"""From result files to stored runs. `pipeline` runs the stages in turn: discover, identify, plan and load."""

ROLES = ("model", "checkpoint", "human")
