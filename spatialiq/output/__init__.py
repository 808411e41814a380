"""A result as terminal text, CSV, JSON, Markdown or LaTeX. A table's text is yielded a batch of rows at a time."""
