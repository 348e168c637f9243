"""The benchmark: `python -m tests.bench [NAME...]`. docs/performance.md gives the method."""
