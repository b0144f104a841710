"""Speed, memory and quality, measured on any corpus. Run `python -m benchmarks --help`."""
