"""What is suspect in a game file. Most of it shows only in trial matches with random choices."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import cycle, islice

from tussle.dice.sources import SeededDice, Source
from tussle.engine import (
    ROLL,
    Move,
    Over,
    RuleFault,
    SealedTurn,
    Step,
    Table,
    Turn,
    begin,
    play,
    random_completion,
    reveal,
)
from tussle.games.homebrew.builds import any_build
from tussle.games.homebrew.game import Homebrew
from tussle.games.homebrew.options import GameFile
from tussle.games.homebrew.play import MoveInProgress
from tussle.games.homebrew.program import CompiledChange, Program
from tussle.games.homebrew.reach import Spans, unreachable
from tussle.games.homebrew.rows import Row
from tussle.games.homebrew.seated import SeatedGame
from tussle.games.homebrew.state import Stalled, State

MATCHES = 200
MAX_MOVES = 2_000
_EFFORT = 20_000_000
"""The work allowed for a review, counted generously in terms. It takes a few seconds."""
_EFFORT_AN_EVENT, _EFFORT_A_DIE = 200, 20
_MOST_OF_A_KIND = 5


def review(games: Sequence[Homebrew]) -> list[str]:
    options = games[0].options
    notes = (f"{key}: {note}" for key, note in options.program.names.notes)
    kinds = _trials(games), unreachable(options), _healing(games), notes
    return [warning for kind in kinds for warning in islice(kind, _MOST_OF_A_KIND)]


def _trials(games: Sequence[Homebrew]) -> Iterator[str]:
    program = games[0].options.program
    unseen, faults = dict(program.actions), dict[str, None]()
    effort = played = endless = unplayed = 0
    for seed, game in enumerate(islice(cycle(games), MATCHES)):
        played += 1
        try:
            for moves, step in enumerate(_match(game, SeededDice(seed))):
                turn = game.prompt(step.state)
                for each in (*turn.legal, *game.actions_in(ROLL, step.events)):
                    unseen.pop(each.action, None)
                effort += _effort(program, step)
                is_cut_short = not isinstance(turn, Over) and (moves == MAX_MOVES or effort > 2 * _EFFORT)
                if is_cut_short or Stalled() in step.events:
                    endless += 1
                    break
                unplayed += isinstance(turn, Over) and not step.rounds
        except RuleFault as fault:
            faults[str(fault)] = None
            effort += _EFFORT // 10
        if effort > _EFFORT:
            break
    trials = f"{played} trial matches" if played > 1 else "1 trial match"
    yield from (f"{fault} It came up in a trial match." for fault in islice(faults, 3))
    if endless:
        yield f"{endless} of {trials} never came to a win or a loss. Check wins and loses."
    if unplayed == played:
        yield "Every trial match was over before its first move. Check wins, loses and each counter's start."
    elif unseen:
        keys = [each.key for each in unseen.values()]
        yield f"{', '.join(keys)} {'were' if len(keys) > 1 else 'was'} never on offer in {trials}."


def _healing(games: Sequence[Homebrew]) -> Iterator[str]:
    """Finds damage that can heal, as `hp -= roll - 3` does on a 1.

    Only play can tell that from `hp -= roll - target.roll` after a test that the first is higher. So matches
    are watched, with any legal builds and with dice that often fall at their extremes.
    """
    options, effort = games[0].options, 0
    suspects, caught = list(_suspects(options)), set[CompiledChange]()
    for seed, usual in enumerate(islice(cycle(games), MATCHES)):
        if effort > _EFFORT // 4 or caught.issuperset(suspects):
            break
        dice, sheets = SeededDice(seed), [each.sheet for each in usual.entrants]
        if stats := options.stats:
            sheets = [each.model_copy(update={"build": any_build(stats, dice)}) for each in sheets]
        game = usual.duel(options, sheets)
        game.in_progress = partial(_Watched, caught)
        with suppress(RuleFault):
            for step in islice(_match(game, _Extreme(dice)), MAX_MOVES // 10):
                if (effort := effort + _effort(options.program, step)) > _EFFORT // 4:
                    break
    for change in filter(caught.__contains__, suspects):
        name, operator = change.written.counter.function, change.written.operator
        yield (
            f"{change.amount.key}: the amount after {name} {operator} can be below 0, and then {name} goes "
            f"{'up' if operator == '-=' else 'down'}. To stop that, write {operator} max(0, …) around it."
        )


def _suspects(options: GameFile) -> Iterator[CompiledChange]:
    """The changes that look like damage, and whose amounts are not plainly at least 0."""
    program, spans = options.program, Spans(options.program, options.settings.values())
    deadly = program.loses.uses.slots if program.loses else set()
    for action, change in program.every_change():
        counter, operator = change.written.counter, change.written.operator
        wounds = operator == "+=" and (counter.of_target or counter.group == "foes") and change.slot in deadly
        if change.pile or not (wounds or operator == "-="):
            continue
        # A counter that can be negative, such as the middle of a rope, is meant to go both ways.
        goes_both_ways = spans.can_be_negative(None, program.counters[change.slot].least)
        if not goes_both_ways and spans.can_be_negative(action, change.amount):
            yield change


class _Watched(MoveInProgress):
    """Notes each change that a negative amount has turned round."""

    def __init__(self, caught: set[CompiledChange], seated: SeatedGame, state: State, table: Table) -> None:
        super().__init__(seated, state, table)
        self._caught = caught

    def _change_counter(self, change: CompiledChange, row: Row, value: int) -> None:
        before = row[change.slot]
        super()._change_counter(change, row, value)
        if value < 0 and row[change.slot] != before:
            self._caught.add(change)


class _Extreme:
    """Dice of which one handful in four shows only its lowest or only its highest face."""

    def __init__(self, fair: Source) -> None:
        self._fair = fair

    def roll(self, count: int, sides: int) -> list[int]:
        face = {1: 1, 8: sides}.get(self._fair.roll(1, 8)[0])
        return [face] * count if face else self._fair.roll(count, sides)


def _effort(program: Program, step: Step) -> int:
    terms = program.overhead + max(action.uses.terms for action in program.every_action())
    return (_EFFORT_AN_EVENT + terms // 2) * len(step.events) + _EFFORT_A_DIE * len(step.faces)


def _match(game: Homebrew, dice: Source) -> Iterator[Step]:
    yield (step := begin(game, dice))
    while not isinstance(turn := game.prompt(step.state), Over):
        if isinstance(turn, SealedTurn):
            move = reveal([_any_move(game, step, turn.part_of(seat), dice) for seat in turn.awaited])
        else:
            move = _any_move(game, step, turn, dice)
        yield (step := play(game, step, move, dice))


def _any_move(game: Homebrew, step: Step, turn: Turn, dice: Source) -> Move:
    return random_completion(game, step.state, turn.moves, dice) or ROLL
