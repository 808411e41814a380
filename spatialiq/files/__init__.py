"""Turning files into text tables and streamed JSON records, with line numbers. Nothing here knows a benchmark."""
