"""Works a board's controls, and reads its picture, without a browser."""


def control(board, label):
    (found,) = [c for bar in board.children[:-1] for c in bar.children if c.description == label]
    return found


def push(board, *labels):
    for label in labels:
        control(board, label).click()


def set_to(board, label, value):
    control(board, label).value = value


def having(board, role):
    return {cell for cell, square in board._shown.picture.squares.items() if role in square.roles}


def run_frames(board):
    """Tick until nothing moves any more. Yields after each frame."""
    for _ in range(2000):
        if not board._shown.ticking:
            return
        board.tick(0.1)
        yield
    raise AssertionError("It never came to rest.")
