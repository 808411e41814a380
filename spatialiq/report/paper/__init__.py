"""The default benchmark's further outputs: its paper's tables and figures.

`outputs.toml` and `captions.toml` are the paper's own data. The rest of `report` knows no benchmark.
"""
