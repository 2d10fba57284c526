"""Everything that can happen in a match, found by running its rules for each way that the dice can fall.

A *status* is a state with its reserves left out, and an *option* is one way to go on from a status.
"""

from array import array
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from functools import partial
from itertools import islice, product
from typing import TYPE_CHECKING, Any, TypeAlias, TypeGuard, TypeVar

from tussle.engine import ROLL, Move, Over, RoundBegan, SealedTurn, Seat, Turn
from tussle.engine.game import AnyGame, Attrition
from tussle.engine.moves import reveal
from tussle.engine.questions import every_answer, open_moves
from tussle.odds.outcomes import Budget, outcomes
from tussle.odds.progress import Progress
from tussle.odds.results import NoOdds

if TYPE_CHECKING:
    from tussle.odds.graph import Graph, Index

Reserves: TypeAlias = tuple[int, int]
Choice: TypeAlias = tuple[Move, ...]
"""What one side does in a turn: a move for each of its seats that has a say."""
Item = TypeVar("Item")

MAX_STATUSES = 120_000
MAX_CHOICES = 1_000
TOO_LARGE = "These options give the match too many positions to work out its odds. It can still be played."
ENDS = (0, 1, None)
"""The winner in each of the first three statuses, which stand for all finished states."""

_PLENTY = (1_000_000, 1_000_000)
_BYTES_A_STATUS = 500


def has_reserves(game: AnyGame) -> TypeGuard[Attrition[Any, Any, Any]]:
    """Only a duel has them, since a team does not lose when one of its players runs out."""
    return isinstance(game, Attrition) and len(game.entrants) == 2 and not game.is_played_together


def reserves_of(game: AnyGame, state: Hashable) -> Reserves:
    return game.reserves(state) if has_reserves(game) else (1, 1)


def with_reserves(game: AnyGame, state: Hashable, reserves: Reserves) -> Hashable:
    return game.with_reserves(state, reserves) if has_reserves(game) else state


def status_of(game: AnyGame, state: Hashable) -> Hashable:
    return game.simplified(game.with_reserves(state, _PLENTY)) if has_reserves(game) else state


def every_move(game: AnyGame, state: Hashable, turn: Turn) -> list[Move]:
    """The real choices, with every number that can be typed."""
    return _not_too_many(open_moves(game, state, turn, every_answer))


def choices_by_side(game: AnyGame, state: Hashable, turn: Turn) -> tuple[list[Choice], list[Choice]]:
    """The rows and the columns of a position. A side that has no say has one choice, which is empty."""
    seats: dict[Seat, list[Move]] = {}
    for move in every_move(game, state, turn):
        seats.setdefault(move.seat, []).append(move)
    first, second = ([seats[seat] for seat in seats if game.entrants[seat].side == side] for side in (0, 1))
    if first and second and len(seats) > 2:
        # Their best play would be one mix for the whole side, which they cannot follow unseen by each other.
        raise NoOdds("There are no exact odds where players of one side pick in secret from each other.")
    return _not_too_many(product(*first)), _not_too_many(product(*second))


def move_of(turn: Turn, choices: Choice) -> Move:
    """The move that plays what both sides have chosen."""
    return reveal(choices) if isinstance(turn, SealedTurn) else choices[0] if choices else ROLL


def _not_too_many(choices: Iterable[Item]) -> list[Item]:
    listed = list(islice(choices, MAX_CHOICES + 1))
    if len(listed) > MAX_CHOICES:
        raise NoOdds(TOO_LARGE)
    return listed


def explore(game: AnyGame, roots: Iterable[Hashable], progress: Progress) -> "tuple[Graph, Index]":
    """All that can follow these states."""
    search = _Search(game)
    for root in roots:
        search.number(status_of(game, root))
    done = 0
    budget = Budget(lambda: progress(done / len(search.found)))
    for status, turn in search.found:
        search.expand(status, turn, budget)
        done += 1
    return search.growing.graph(), _Statuses(game, search.numbers)


@dataclass(frozen=True, slots=True)
class _Statuses:
    game: AnyGame
    numbers: dict[Hashable, int]

    @property
    def size(self) -> int:
        return _BYTES_A_STATUS * len(self.numbers)

    def number(self, state: Hashable) -> int | None:
        return self.numbers.get(status_of(self.game, state))


class GrowingGraph:
    """The arrays of a `Graph`, while a search adds to them. They grow in place, and are never there twice."""

    def __init__(self) -> None:
        self.heights, self.widths = array("i", [0] * len(ENDS)), array("i", [0] * len(ENDS))
        self.rounds, self.edge_counts = array("f"), array("i")
        self.targets, self.chances = array("i"), array("d")
        self.losses = array("i")
        """Those of each edge stand together. It stays empty in a game without reserves."""

    def graph(self) -> "Graph":
        # Not above, since the bot and the command line import this module and must start without numpy.
        import numpy as np

        from tussle.odds.graph import Graph

        arrays = self.heights, self.widths, self.rounds, self.edge_counts, self.targets, self.chances
        heights, widths, rounds, edge_counts, targets, chances = map(np.asarray, arrays)
        losses = np.asarray(self.losses).reshape(-1, 2).T if self.losses else None
        return Graph(heights, widths, rounds, edge_counts, targets, chances, losses)


class _Search:
    def __init__(self, game: AnyGame) -> None:
        self._game = game
        self._attrition = game if has_reserves(game) else None
        self.found: list[tuple[Hashable, Turn]] = []
        self.numbers: dict[Hashable, int] = {}
        self.growing = GrowingGraph()

    def number(self, status: Hashable) -> int:
        number = self.numbers.get(status)
        if number is None:
            if isinstance(prompt := self._game.prompt(status), Over):
                number = ENDS.index(prompt.winner)
            elif self._attrition and (simpler := self._attrition.simplified(status)) != status:
                number = self.number(simpler)
            else:
                number = len(ENDS) + len(self.found)
                self.found.append((status, prompt))
            if number > MAX_STATUSES:
                raise NoOdds(TOO_LARGE)
            self.numbers[status] = number
        return number

    def expand(self, status: Hashable, turn: Turn, budget: Budget) -> None:
        rows, columns = choices_by_side(self._game, status, turn) if turn.moves else ([()], [()])
        self.growing.heights.append(len(rows))
        self.growing.widths.append(len(columns))
        for row, column in product(rows, columns):
            self._add_option(status, move_of(turn, row + column), budget)

    def _add_option(self, status: Hashable, move: Move, budget: Budget) -> None:
        attrition = self._attrition
        full = left = attrition.reserves(status) if attrition else (1, 1)
        edges: dict[tuple[int, Reserves], float] = {}
        rounds = 0.0
        budget.begin_step()
        for state, events, chance in outcomes(partial(self._game.step, status, move), None, budget):
            if attrition and (left := attrition.reserves(state)) != full:
                state = attrition.with_reserves(state, _PLENTY)
            edge = self.number(state), left
            edges[edge] = edges.get(edge, 0.0) + chance
            for event in events:
                if type(event) is RoundBegan:
                    rounds += chance
        self.growing.rounds.append(rounds)
        self.growing.edge_counts.append(len(edges))
        self.growing.chances.extend(edges.values())
        for target, left in edges:
            self.growing.targets.append(target)
            if attrition:
                self.growing.losses.extend((full[0] - left[0], full[1] - left[1]))
