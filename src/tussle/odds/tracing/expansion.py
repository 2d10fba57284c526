"""The search: batches of positions go down the trees of their moves, and what they reach joins the queue."""

from collections import defaultdict, deque
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import count
from typing import Any, TypeAlias

import numpy as np
from scipy.sparse import coo_array

from tussle.engine import RoundBegan, Traceable, Turn
from tussle.odds.graph import Graph, Index
from tussle.odds.progress import Progress
from tussle.odds.results import NoOdds
from tussle.odds.search import ENDS, TOO_LARGE, GrowingGraph, reserves_of, status_of
from tussle.odds.tracing.lanes import Column, Lanes, groups
from tussle.odds.tracing.offers import Form, Offer, filled, offer_in, paired
from tussle.odds.tracing.paths import Forest, TracingTable, Tree
from tussle.odds.tracing.positions import Positions
from tussle.odds.tracing.terms import STORED, Term

MAX_POSITIONS = 4_000_000
MAX_EDGES = 36_000_000
_WARM_UP = 5_000
"""The first positions pay for most of the tracing, so their pace says nothing of the rest."""
_NARROW = 500
"""A search that is so many times as long as it is wide has outlasted nearly any real match."""
_EDGES_A_BATCH = 2**20
_CELLS_AT_ONCE = 2**21
"""How many numbers of the rows that edges lead to are held before those rows are looked up."""


def expand(
    game: Traceable[Any, Any, Any], roots: Sequence[Hashable], progress: Progress
) -> tuple[Graph, Index]:
    search = _BatchSearch(game, roots, progress)
    return search.graph(), search.positions


_Parts: TypeAlias = dict[tuple[int, Form], list[tuple[Column, Column]]]
"""By shape and form, the places of the positions that have one offer, and its cells."""


@dataclass(frozen=True)
class _Landing:
    """Where a move comes to rest."""

    row: Sequence[int | Term]
    """The position's row, and then any losses of reserves."""
    rounds: int

    @cached_property
    def has_terms(self) -> bool:
        return any(isinstance(cell, Term) for cell in self.row)


class _BatchSearch:
    def __init__(self, game: Traceable[Any, Any, Any], roots: Sequence[Hashable], progress: Progress) -> None:
        self._game = game
        self.positions = positions = Positions(game, roots[0])
        self._full = reserves_of(game, status_of(game, roots[0]))
        self._has_reserves = self._full != (1, 1)
        self._done, self._longest_queue = len(ENDS), 1
        self._forest = Forest(positions.boxes, lambda: progress(self._share_done()))
        self._prompts: dict[int, Tree[Offer]] = {}
        self._steps: dict[tuple[int, Form], Tree[_Landing]] = {}
        self._numbers: dict[int, Term] = defaultdict(partial(Term, STORED, is_small=True))
        """The term for a move's first number, its second, and so on."""

        self._queue: deque[Column] = deque()
        """The positions that are found and not yet expanded, as columns."""
        for end in range(len(ENDS)):
            positions.numbering.add(np.array([positions.row_of_end(end)]).T)
        self._numbered(np.array([positions.row(root) for root in roots], np.int32).T)
        self._growing = GrowingGraph()

    def graph(self) -> Graph:
        size = 1
        while self._queue:
            self._longest_queue = max(self._longest_queue, len(self.positions.numbering) - self._done)
            batch = self._next_batch(size)
            edges = self._expand(batch)
            self._done += batch.shape[1]
            # There is no need to reach the limit, if the positions in the queue would go far past it.
            foreseen = len(self._growing.targets) * len(self.positions.numbering) / self._done
            if len(self._growing.targets) > MAX_EDGES / 10 and foreseen > 3 * MAX_EDGES:
                raise NoOdds(TOO_LARGE)
            size = max(1, min(16 * size, _EDGES_A_BATCH * batch.shape[1] // edges))
        return self._growing.graph()

    def _share_done(self) -> float:
        """A queue that always stays short may follow a counter without end, and so run to the limit."""
        if self._done > _NARROW * self._longest_queue:
            return self._done / MAX_POSITIONS
        return self._done / len(self.positions.numbering) if self._done > _WARM_UP else 0

    def _next_batch(self, size: int) -> Column:
        taken = []
        while self._queue and size > 0:
            first = self._queue.popleft()
            if first.shape[1] > size:
                self._queue.appendleft(first[:, size:])
            taken.append(first[:, :size])
            size -= first.shape[1]
        return np.concatenate(taken, axis=1)

    def _expand(self, batch: Column) -> int:
        """Add these positions to the graph, and tell how many edges they had before any were merged."""
        heights, widths = np.zeros((2, batch.shape[1]), np.int32)
        parts: _Parts = defaultdict(list)
        for shape, offer, places in self._offers(batch):
            heights[places], widths[places] = offer.height, offer.width
            for form, cells in offer.cells.items():
                if (key := (shape, form)) not in self._steps:
                    self._steps[key] = Tree(self._forest, partial(self._step, shape, offer.turn, form))
                parts[key].append((places, cells))
        counts = heights * widths
        firsts = counts.cumsum() - counts
        rounds = np.zeros(counts.sum())
        found = list(self._looked_up(self._landings(batch, parts, firsts), rounds))
        options, targets, chances, losses = (
            np.concatenate(each, axis=-1) for each in zip(*found, strict=True)
        )

        if self._has_reserves:
            order = options.argsort(kind="stable")
            self._keep(edge_counts=np.bincount(options), losses=losses.T[order])
            self._keep(targets=targets[order], chances=chances[order])
        else:
            size = len(rounds), len(self.positions.numbering)
            merged = coo_array((chances, (options, targets)), size).tocsr()
            self._keep(edge_counts=np.diff(merged.indptr), targets=merged.indices, chances=merged.data)
        self._keep(heights=heights, widths=widths, rounds=rounds)
        return len(options)

    def _offers(self, batch: Column) -> Iterator[tuple[int, Offer, Column]]:
        for alike in groups(batch[0]):
            if (shape := batch.item(0, alike[0])) not in self._prompts:
                self._prompts[shape] = Tree(self._forest, partial(self._prompt, shape))
            for offer, lanes in self._prompts[shape].ends(self._lanes(batch, alike)):
                yield shape, offer, alike[lanes.origins]

    def _landings(
        self, batch: Column, parts: _Parts, firsts: Column
    ) -> Iterator[tuple[_Landing, Lanes, Column]]:
        """Each with its lanes, and the option that each lane plays."""
        for key, each in parts.items():
            places, cells = paired(each)
            options = (firsts[places] + cells[:, 0]).astype(np.int32)
            for landing, lanes in self._steps[key].ends(self._lanes(batch, places, *cells.T[1:])):
                alike = lanes if landing.has_terms else lanes.merged()
                yield landing, alike, options[alike.origins]

    def _looked_up(
        self, landings: Iterator[tuple[_Landing, Lanes, Column]], rounds: Column
    ) -> Iterator[tuple[Column, Column, Column, Column]]:
        """Edges, many at a time: their options, targets, chances and losses."""
        width, edges = 1 + len(self.positions.inputs), len(self._growing.targets)
        while True:
            held, cells = [], 0
            for landing, lanes, options in landings:
                columns = np.empty((len(landing.row), len(lanes)), np.int32)
                for place, cell in enumerate(landing.row):
                    columns[place] = lanes[cell] if isinstance(cell, Term) else cell
                if landing.rounds:
                    np.add.at(rounds, options, landing.rounds * lanes.chances)
                held.append((options, columns, lanes.chances))
                if (cells := cells + columns.size) > _CELLS_AT_ONCE:
                    break
            if not held:
                return
            options, columns, chances = (np.concatenate(each, axis=-1) for each in zip(*held, strict=True))
            if (edges := edges + len(options)) > MAX_EDGES:
                raise NoOdds(TOO_LARGE)
            yield options, self._numbered(columns[:width]), chances, columns[width:].copy()

    def _numbered(self, columns: Column) -> Column:
        positions = self.positions
        numbers, new = positions.numbering.add(columns)
        if len(positions.numbering) > MAX_POSITIONS:
            raise NoOdds(TOO_LARGE)
        if new.size:
            self._queue.append(new)
        return numbers

    def _keep(self, **arrays: Column) -> None:
        for name, more in arrays.items():
            array = getattr(self._growing, name)
            array.frombytes(np.asarray(more, array.typecode).tobytes())

    def _lanes(self, batch: Column, places: Column, *numbers: Column) -> Lanes:
        values = dict(zip(self.positions.inputs, batch[1:].take(places, axis=1), strict=True))
        values |= {self._numbers[nth]: column for nth, column in enumerate(numbers)}
        return Lanes(self.positions.boxes, values, np.arange(len(places)), np.ones(len(places)), {})

    def _state(self, shape: int, table: TracingTable) -> Hashable:
        values = [table.stand_in(term) for term in self.positions.inputs]
        return status_of(self._game, self._game.joined(self.positions.shapes[shape], values))

    def _prompt(self, shape: int, table: TracingTable) -> Offer:
        return offer_in(self._game, self._state(shape, table))

    def _step(self, shape: int, turn: Turn, form: Form, table: TracingTable) -> _Landing:
        move = filled(turn, form, (table.stand_in(self._numbers[nth]) for nth in count()))
        state = self._game.step(self._state(shape, table), move, table)
        row = self.positions.row(state)
        if self._has_reserves:
            left = reserves_of(self._game, state)
            row += [self.positions.cell(full - each) for full, each in zip(self._full, left, strict=True)]
        return _Landing(row, sum(type(event) is RoundBegan for event in table.events))
