"""Catches a misspelled hook, which Python would accept and the game loop would never call."""

from puzzlelib.wording import say

HOOKS = ("start", "update", "on_destroy")


def check_hooks(thing: object) -> None:
    """Refuse a game object whose hook is hidden by a value, or is named almost rightly."""
    for hook in HOOKS:
        if not callable(getattr(thing, hook)):
            raise ValueError(
                say(
                    "{kind}.{hook} holds a value, which hides the method that the game loop "
                    "calls. Give the value another name.",
                    kind=type(thing).__name__,
                    hook=hook,
                )
            )
        for kind in type(thing).__mro__:
            if hook in vars(kind):
                break
            _check_spelling(kind, hook)


def _check_spelling(kind: type, hook: str) -> None:
    for name, member in vars(kind).items():
        if callable(member) and name != "destroy" and _one_slip_apart(_stem(name), _stem(hook)):
            raise ValueError(
                say(
                    "{kind} has a method {name}, which the game loop would never call. Did you "
                    "mean {hook}? If not, give it a name that is less alike.",
                    kind=kind.__name__,
                    name=name,
                    hook=hook,
                )
            )


def _stem(name: str) -> str:
    """What `update`, `Update`, `on_update` and `onUpdate` have in common."""
    return name.lower().replace("_", "").removeprefix("on")


def _one_slip_apart(typed: str, meant: str) -> bool:
    """Whether the words differ by at most one wrong, extra or missing letter, or by one swap."""
    while typed and meant and typed[0] == meant[0]:
        typed, meant = typed[1:], meant[1:]
    swapped = typed[:2][::-1] + typed[2:]
    return typed[1:] in (meant[1:], meant) or typed == meant[1:] or swapped == meant
