"""The exceptions that this package raises on purpose."""


class CalcError(Exception):
    """Calc could not do what was asked. The message is fit to show to a user."""


class WriteError(CalcError):
    """Calc could not write a file. It gives only a code of its own for the cause."""
