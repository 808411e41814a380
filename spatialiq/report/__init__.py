"""Writing the paper's tables, figures and manifest."""

STAGES = ("all", "analysis", "figures", "manifest")
