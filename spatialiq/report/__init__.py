"""Writing the paper's tables, figures and manifest."""
