"""Filling in a move's details. Buttons, `/act`, the terminal and the computer all ask the same questions."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import suppress
from typing import TypeAlias, TypeVar

from tussle.dice.sources import Source
from tussle.engine.game import AnyGame
from tussle.engine.moves import IllegalMove, Move, Question, Turn

Item = TypeVar("Item")
Shortlist: TypeAlias = Callable[[Move, Question], Iterable[str]]

_FEW_NUMBERS = 10


def next_question(game: AnyGame, state: Hashable, move: Move) -> tuple[Move, Question | None]:
    """The move with every obvious detail filled in, and the first question that needs a person."""
    while question := game.question(state, move):
        if (answer := obvious_answer(question)) is None:
            break
        move = move.answered(question.field, answer)
    return move, question


def obvious_answer(question: Question) -> str | None:
    """The default or the only answer, which nobody needs to be asked for."""
    if question.default is None and len(question.answers) == 1 and not question.numbers:
        return question.answers[0]
    return question.default


def few_numbers(question: Question) -> list[str]:
    """The question's numbers if it takes nothing else, and they are few enough to offer one by one."""
    return [] if question.answers or len(question.numbers) > _FEW_NUMBERS else [*map(str, question.numbers)]


def usual_answers(move: Move, question: Question) -> Iterable[str]:
    """The answers that have buttons, or else a few numbers from the least to the most."""
    numbers = question.numbers
    if question.answers or len(numbers) <= _FEW_NUMBERS:
        return question.answers or map(str, numbers)
    return (str(numbers[step * (len(numbers) - 1) // (_FEW_NUMBERS - 1)]) for step in range(_FEW_NUMBERS))


def questions_ahead(
    game: AnyGame, state: Hashable, move: Move, answer_to: Callable[[Move, Question], str | None]
) -> Iterator[tuple[Move, Question, str | None]]:
    """The move's questions, each with the move so far and the answer that `answer_to` has, if any.

    To get past a question that is left open, it guesses.
    """
    with suppress(IllegalMove):
        while question := game.question(state, move):
            yield move, question, (answer := answer_to(move, question))
            guesses = filter(None, (answer, question.default, *usual_answers(move, question)))
            move = move.answered(question.field, next(guesses))


def answered_questions(game: AnyGame, state: Hashable, move: Move) -> Iterator[Question]:
    so_far = Move(move.action, move.seat)
    while (question := game.question(state, so_far)) and move.detail(question.field):
        yield question
        so_far = so_far.answered(question.field, move[question.field])


def every_answer(move: Move, question: Question) -> Iterable[str]:
    yield from question.answers
    yield from (number for number in map(str, question.numbers) if number not in question.answers)


def open_moves(
    game: AnyGame, state: Hashable, turn: Turn, shortlist: Shortlist = usual_answers
) -> Iterator[Move]:
    """The turn's moves, without its extras, with their questions answered in every way on a shortlist."""
    for move in turn.moves:
        yield from completions(game, state, move, shortlist)


def completions(
    game: AnyGame, state: Hashable, move: Move, shortlist: Shortlist = usual_answers
) -> Iterator[Move]:
    """Every legal way to finish a move with the answers on a shortlist."""
    try:
        move, question = next_question(game, state, move)
    except IllegalMove:
        return
    if question is None:
        yield move
        return
    for answer in shortlist(move, question):
        yield from completions(game, state, move.answered(question.field, answer), shortlist)


def random_completion(game: AnyGame, state: Hashable, offers: Sequence[Move], dice: Source) -> Move | None:
    """A way to finish one of these moves, found without listing them all."""

    def shortlist(move: Move, question: Question) -> list[str]:
        return _from_anywhere(list(usual_answers(move, question)), dice)

    return next(open_moves(game, state, Turn(moves=tuple(_from_anywhere(offers, dice))), shortlist), None)


def _from_anywhere(items: Sequence[Item], dice: Source) -> list[Item]:
    """All of them, so that a dead end is only passed over."""
    start = dice.roll(1, len(items))[0] - 1 if len(items) > 1 else 0
    return [*items[start:], *items[:start]]


def check_offered(game: AnyGame, state: Hashable, move: Move) -> None:
    """Raise `IllegalMove` unless the prompt offers this action to this seat."""
    legal, bare = game.prompt(state).legal, Move(move.action, move.seat)
    if bare in legal:
        return
    if open_actions := [_name_of(offered) for offered in legal if offered.seat == move.seat]:
        game.question(state, bare)  # The game may know a better reason.
        raise IllegalMove(f"{_name_of(move)} is not on offer now. Choose from: {', '.join(open_actions)}.")
    raise IllegalMove(f"{_name_of(move)} is not on offer now: it is not their turn to choose.")


def _name_of(move: Move) -> str:
    return move.action.replace("-", " ").replace("_", " ").capitalize()


def check_details(game: AnyGame, state: Hashable, move: Move) -> None:
    """Raise `IllegalMove` unless the details are just the game's questions, each with an allowed answer."""
    checked = Move(move.action, move.seat)
    while question := game.question(state, checked):
        answer = move.detail(question.field)
        if answer is None and question.optional:
            answer = question.default
        if answer is None:
            raise IllegalMove(f"{move.action} still needs its {question.field}.")
        question.require(answer)
        checked = checked.answered(question.field, answer)
    if unasked := dict(move.details).keys() - dict(checked.details).keys():
        raise IllegalMove(f"{move.action} takes no {min(unasked)} here.")
