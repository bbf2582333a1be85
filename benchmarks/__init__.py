"""Measurements, run as `python -m benchmarks.NAME`. docs/performance.md has the figures."""
