"""The base models' ranks and summaries, and how the combiners compare with them."""
