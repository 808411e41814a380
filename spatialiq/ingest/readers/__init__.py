"""One module per format. A reader fills the temporary views `staged_items` and `staged_responses`."""
