"""The default benchmark's further outputs: its paper's tables and figures, and the manifest that lists them.

`outputs.toml` and `captions.toml` are the paper's own data. The rest of `report` knows no benchmark.
"""
