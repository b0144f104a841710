"""The parts of the Combiners page."""
