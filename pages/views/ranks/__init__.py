"""The parts of the Ranks page."""
