"""Random-play checks for a game's own tests. The shipped games pass the same ones."""

import json
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from random import Random
from typing import Any

from tussle.dice.sources import ScriptedDice, SeededDice
from tussle.engine import GAME_SIDE, ROLL, IllegalMove, Move, Over, SealedTurn, Seat, Step, Turn, referee
from tussle.engine.codec import dump_step, load_step
from tussle.engine.game import MAX_PLAYERS, AnyGame
from tussle.engine.lines import plain
from tussle.engine.moves import reveal
from tussle.engine.packages import wording_for
from tussle.engine.questions import completions, random_completion
from tussle.engine.table import LiveTable, own_rolls
from tussle.presets.catalog import host_catalog

__all__ = ["check_game"]

MAX_STEPS = 5_000
_CARD_LENGTH, _PAGE_LENGTH, _LABEL_LENGTH = 4_000, 1_800, 80
_EXTRAS = 0.05
"""How often a move is one that is legal without being awaited, such as yielding."""


def check_game(
    preset: str, *, options: Mapping[str, Any] | None = None, matches: int = 3, folder: Path | None = None
) -> None:
    """Play seeded matches of a preset for each number of players, and raise at the first fault.

    The preset is an installed game's, or else in `folder`.
    """
    found = host_catalog(folder).find(preset).with_options(options or {})
    rules, seats = found.rules, found.rules.seats(found.options)
    _require(
        seats and seats[0] >= 1 and seats[-1] <= MAX_PLAYERS, f"A game seats 1 to {MAX_PLAYERS} players."
    )
    _require(samples := found.legal_samples(), "The preset has no sample character that fits its options.")
    for topic in wording_for(rules).rules(found.options):
        length = len("\n".join(map(plain, topic.lines)))
        _require(length <= _PAGE_LENGTH, f"The rules page {topic.title} is over {_PAGE_LENGTH} characters.")
    for players in seats:
        for seed in range(matches):
            chance = Random(seed)
            game = found.new_duel(chance.choices(samples, k=players))
            steps = []
            try:
                for step in _random_match(game, chance):
                    steps.append(step)
                    _check_step(game, step)
            except Exception as fault:
                state = steps[-1].state if steps else "the set-up"
                fault.add_note(f"In match {seed} for {players} players, after {len(steps)} steps, at {state}")
                raise


def random_move(game: AnyGame, state: Any, turn: Turn, chance: Random) -> Move:
    if not (offers := turn.extras if turn.extras and chance.random() < _EXTRAS else turn.moves):
        return ROLL
    if isinstance(turn, SealedTurn) and offers is turn.moves:
        return reveal(_random_picks(game, state, turn, chance).values())
    return _any_of(game, state, offers, chance)


def _random_picks(game: AnyGame, state: Any, turn: SealedTurn, chance: Random) -> dict[Seat, Move]:
    return {
        seat: _any_of(game, state, [move for move in turn.moves if move.seat == seat], chance)
        for seat in turn.awaited
    }


def _any_of(game: AnyGame, state: Any, offers: Sequence[Move], chance: Random) -> Move:
    offer, dice = chance.choice(offers), SeededDice(chance.getrandbits(32))
    move = random_completion(game, state, [offer], dice)
    assert move, f"{offer.action} is offered, but its questions cannot be answered."
    return move


def _random_match(game: AnyGame, chance: Random) -> Iterator[Step]:
    """Players roll their own dice, and each step is played again from its log."""
    dice = SeededDice(chance.getrandbits(32))
    step = referee.begin(game, dice)
    _require(referee.begin(game, ScriptedDice(step.faces)) == step, "The same dice gave another set-up.")
    for _ in range(MAX_STEPS):
        yield step
        if isinstance(turn := game.prompt(step.state), Over):
            return
        move = random_move(game, step.state, turn, chance)
        shown = {die.seat: die.roll(dice) for die in turn.dice} if move == ROLL else {}
        last, step = step, referee.play(game, step, move, dice, shown)
        again = referee.play(game, last, move, ScriptedDice(step.faces), shown)
        _require(again == step, f"The same dice gave another result for {move.action}. Rules must be pure.")
        if shown:
            table = LiveTable(ScriptedDice(step.faces), own_rolls(turn, shown))
            game.step(last.state, ROLL, table)
            for die in turn.dice:
                _require(
                    table.shown(die.seat) is None, f"A turn asks for {die.notation}, and never rolls it."
                )
    raise AssertionError(f"Random play has not ended after {MAX_STEPS:,} steps.")


def _check_step(game: AnyGame, step: Step) -> None:
    hash(step.state)
    stored = json.loads(json.dumps(dump_step(type(game), step)))
    _require(load_step(type(game), stored) == step, "A step is not the same once stored and loaded.")
    prompt = game.prompt(step.state)
    if isinstance(prompt, SealedTurn):
        _require(
            prompt.moves and not (prompt.dice or prompt.automatic), "A sealed turn waits for moves alone."
        )
    elif isinstance(prompt, Turn):
        _require(bool(prompt.dice) != bool(prompt.moves), "A turn waits for either dice or moves.")
        _require(len({move.seat for move in prompt.moves}) <= 1, "A turn's moves belong to one seat.")
    else:
        sides = (0, GAME_SIDE) if game.is_played_together else [each.side for each in game.entrants]
        _require(prompt.winner in (None, *sides), "The winner is no side.")
    for offer in prompt.legal:
        _check_offer(game, step, offer)
    _check_wording(game, step, prompt)


def _check_offer(game: AnyGame, step: Step, offer: Move) -> None:
    """Whatever is offered can be played, and nobody else can play it."""
    move = next(completions(game, step.state, offer), None)
    assert move, f"{offer.action} is offered, but its questions cannot be answered."
    prompt = game.prompt(step.state)
    if isinstance(prompt, SealedTurn) and prompt.is_pick(move):
        picks = _random_picks(game, step.state, prompt, Random(0)) | {move.seat: move}
        move = reveal(picks.values())
    referee.play(game, step, move, SeededDice(0))
    stolen = Move(offer.action, (offer.seat + 1) % len(game.entrants))
    if stolen not in prompt.legal:
        try:
            referee.play(game, step, stolen, SeededDice(0))
        except IllegalMove:
            return
        raise AssertionError(f"{offer.action} can be played out of turn.")


def _check_wording(game: AnyGame, step: Step, prompt: Turn | Over) -> None:
    words = wording_for(game)(game, [each.sheet.name for each in game.entrants])
    last = (
        [words.result(step.state, prompt)] if isinstance(prompt, Over) else words.asking(step.state, prompt)
    )
    card = "\n".join(map(plain, [*words.tell(step), *words.standing(step.state), *last]))
    _require(len(card) <= _CARD_LENGTH, f"A card is over {_CARD_LENGTH} characters.")
    for move in prompt.legal:
        fits = 0 < len(words.label(move)) <= _LABEL_LENGTH
        _require(fits, f"The label of {move.action} should have 1 to {_LABEL_LENGTH} characters.")


def _require(holds: object, fault: str) -> None:
    if not holds:
        raise AssertionError(fault)
