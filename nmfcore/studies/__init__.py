"""The paper's study on any corpus with references."""
