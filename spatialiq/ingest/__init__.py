"""From result files to stored runs: discover, plan, decode, validate, load."""
