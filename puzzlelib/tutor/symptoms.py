"""The ways to describe a mistake by what a function does. None of them reads its source."""

from collections.abc import Callable, Sequence

from puzzlelib.running.learner import Function
from puzzlelib.tutor.exercise import Exercise, Mistake, Trial
from puzzlelib.tutor.trials import answer_of, failed

Test = Callable[[Trial], object]


def like(name: str, sentence: str, *models: Function) -> Mistake:
    """The function answers every case exactly as one of these wrong programs does."""

    def agrees(exercise: Exercise, model: Function, trial: Trial) -> bool:
        try:
            answer = answer_of(exercise, model, trial.args)
        except IndexError:
            return trial.raised(IndexError)
        return trial.readable and bool(trial.answer == answer)

    def find(exercise: Exercise, trials: Sequence[Trial]) -> Trial | None:
        wrong = failed(trials)
        ordered = wrong + [trial for trial in trials if not trial.fault]
        for model in models:
            if all(agrees(exercise, model, trial) for trial in ordered):
                return wrong[0]
        return None

    return Mistake(name, sentence, find)


def always(name: str, sentence: str, test: Test) -> Mistake:
    """Every failure is a readable answer that shows this symptom."""
    return overall(
        name, sentence, lambda trials: all(t.readable and test(t) for t in failed(trials))
    )


def ever(name: str, sentence: str, test: Test, readable: bool = True) -> Mistake:
    """Some failure shows a symptom that can hardly have another cause."""

    def find(_: Exercise, trials: Sequence[Trial]) -> Trial | None:
        return next((t for t in failed(trials) if t.readable == readable and test(t)), None)

    return Mistake(name, sentence, find)


def overall(name: str, sentence: str, test: Callable[[Sequence[Trial]], object]) -> Mistake:
    """The pattern of passes and failures shows the mistake."""
    return Mistake(name, sentence, lambda _, trials: failed(trials)[0] if test(trials) else None)


def only_when(name: str, sentence: str, test: Test) -> Mistake:
    """The function fails, in whatever way, on cases of one kind alone, and passes others."""

    def pattern(trials: Sequence[Trial]) -> bool:
        cut_short = trials[-1].failure and trials[-1].endless
        return not cut_short and all(map(test, failed(trials))) and not all(map(test, trials))

    return overall(name, sentence, pattern)
