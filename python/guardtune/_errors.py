"""What the package raises. The text of each is what the command prints after `error:` or `warning:`."""


class Error(Exception):
    """Something failed. Unless it is an `InputError`, the input was sound, as when the disk is full."""

    __module__ = "guardtune"


class InputError(Error, ValueError):
    """A file or a value cannot be used. The message says where it is and how to mend it."""

    __module__ = "guardtune"


class InputWarning(UserWarning):
    """Something in a file is allowed but probably not meant, or is from another version of guardtune."""

    __module__ = "guardtune"
