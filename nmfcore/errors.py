"""The one error that nmfcore raises for bad input."""


class InputError(ValueError):
    """Bad input or settings. The message is one line that names the cause."""
