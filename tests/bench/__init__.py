"""The benchmark: `python -m tests.bench [NAME...]`. docs/developers/performance.md gives the method."""
