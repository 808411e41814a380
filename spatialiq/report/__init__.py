"""`report`: every benchmark's tables and figures, and one page to read them on. Start at `pipeline`."""

STAGES = ("all", "analysis", "figures", "manifest")
PAGE_FILE = "report.html"
MANIFEST_STEM = "paper_output_manifest"
MANUSCRIPT_SUFFIXES = {"latex": ".tex", "markdown": ".md"}
