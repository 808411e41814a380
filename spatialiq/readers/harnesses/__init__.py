"""The four evaluation harnesses. A reader here knows a harness, and a definition knows each benchmark."""
