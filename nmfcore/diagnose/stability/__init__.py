"""How far the base models agree, and why they differ."""
