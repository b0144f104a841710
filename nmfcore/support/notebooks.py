"""Showing a result in a notebook."""


def without_mathematics(html: str) -> str:
    """These classes keep notebooks from reading text between dollar signs as mathematics."""
    return f'<div class="tex2jax_ignore mathjax_ignore">{html}</div>'
