"""Writing the paper's tables, figures and manifest, and the page."""

STAGES = ("all", "analysis", "figures", "manifest")
