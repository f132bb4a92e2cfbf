"""The exception that every refusal raises."""


class GrainstoneError(Exception):
    """A refusal. The message names the cause and the fix."""
