"""The parts of the Document page."""
