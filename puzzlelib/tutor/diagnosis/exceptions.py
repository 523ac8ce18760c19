"""A plain sentence for each common exception. Each says what it means, and not why it came."""

from puzzlelib.wording import later, translated

_MEANINGS: dict[type[BaseException], str] = {
    IndexError: later(
        "That means that a position was asked for which a list, tuple or string does not have."
    ),
    KeyError: later("That means that something was asked for which is not in the dict or set."),
    UnboundLocalError: later("That means that a variable was used before it was given a value."),
    NameError: later("That means that a name was used which has no value at this point."),
    AttributeError: later(
        "That means that a value was asked for a method or a part that it lacks."
    ),
    TypeError: later(
        "That means that a value is of the wrong type, or that there are too many or too few."
    ),
    ZeroDivisionError: later("That means that a number was divided by 0."),
    OverflowError: later("That means that a number grew too large for what is done with it."),
    ValueError: later("That means that a value cannot be used here."),
    AssertionError: later("That means that the test of an `assert` was false."),
    StopIteration: later("That means that `next` was asked for an item when none was left."),
    ImportError: later("That means that a module, or a name in it, could not be imported."),
    OSError: later("That means that the system refused something, such as opening a file."),
    RuntimeError: later("That means that Python could not go on, for the reason that it gives."),
}


def meaning_of(error: BaseException) -> str:
    if isinstance(error, TypeError | ValueError) and "unpack" in str(error):
        return translated(
            "That means that the names on the left do not match the items on the right."
        )
    if isinstance(error, IndexError) and "empty" in str(error):  # Python's own words are plain.
        return ""
    return next(
        (translated(text) for kind, text in _MEANINGS.items() if isinstance(error, kind)), ""
    )
