"""A simulated study: a seeded model of the benchmark and of its responders."""
