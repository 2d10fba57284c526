"""A log's format, which is released, and reading one: as a transcript, and by playing it again."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, datetime
from functools import cache, partial
from typing import Literal

from pydantic import BaseModel

from tussle.dice.sources import ScriptedDice
from tussle.engine import Entrant, Event, Over, referee
from tussle.engine.codec import Json, load_step
from tussle.engine.files import validate
from tussle.engine.game import AnyGame
from tussle.engine.lines import Line, plain
from tussle.engine.moves import seats_of
from tussle.engine.packages import installed, wording_for
from tussle.engine.referee import Step
from tussle.errors import Refusal
from tussle.names import spelled

DECODING_ERRORS = LookupError, TypeError, ValueError, AttributeError, OverflowError
"""What stored data raises when it does not fit its game."""

_REMARKS = {
    "stop": "Stopped.",
    "resume": "Everyone agreed to go on.",
    "end": "The match ended, with no result.",
    "gm-end": "A GM ended the match.",
    "gm-leave": "The GM left.",
    "gm-return": "The GM returned.",
    "aside": "A GM put the scene aside.",
    "take-up": "A GM took the scene up.",
    "go-without": "The rest agreed to go on without whoever had not answered.",
    "advance": "The GM moved things on.",
    "relocate": "The match moved to another channel.",
    "forward": "Fast-forward, by agreement.",
}


class LoggedPlayer(BaseModel):
    name: str
    side: int
    hidden: bool
    sheet: Json
    computer: bool = False
    npc: bool = False


class LoggedEntry(BaseModel):
    number: int
    kind: str
    at: int
    actor: str | None
    data: Json
    card: str | None = None
    """A link to the message that told it."""


class Log(BaseModel):
    format: Literal[1] = 1
    title: str
    preset: str
    game: str
    options: Json
    house_rules: list[str]
    gm: str | None
    players: list[LoggedPlayer]
    entries: list[LoggedEntry]


class MaskedLog(BaseModel):
    """For a player of a scene with secrets. Dice and states would give those away, so it has only words."""

    format: Literal[1] = 1
    masked: Literal[True] = True
    title: str
    transcript: list[str]


class Narrator:
    """Words a log's entries, which it has to be given in order."""

    def __init__(self, log: Log, *, for_gm: bool) -> None:
        self._game = game = _game(log)
        self._names = names = [player.name for player in log.players]
        computers = [seat for seat, player in enumerate(log.players) if player.computer]
        self._for_gm = for_gm
        self._wording = cache(partial(wording_for(game), game, names, for_gm=for_gm, computers=computers))
        # A GM's scene is never over, and its prompt would cost many times more than its words.
        self._can_end = not (game.has_gm and game.runs_scenes)
        self._numbers: dict[int, int] = {}
        """For readers, the steps are counted without the entries between them."""
        players = f"Players: {', '.join(dict.fromkeys(names))}"
        self.opening = [log.title, players, *([f"GM: {log.gm}"] if log.gm else []), *log.house_rules]

    def tell(self, entry: LoggedEntry) -> list[str]:
        block = self._step(entry) if "state" in entry.data else self._aside(entry)
        lines = [line if isinstance(line, str) else plain(line) for line in block]
        if lines:
            lines = ["", f"{datetime.fromtimestamp(entry.at, UTC):%Y-%m-%d %H:%M} UTC", *lines]
        return [*lines, entry.card] if entry.card else lines

    def _step(self, entry: LoggedEntry) -> Iterator[Line]:
        step = load_step(type(self._game), entry.data)
        self._numbers[entry.number] = len(self._numbers) + 1
        yield f"Step {len(self._numbers)}"
        if entry.kind in _REMARKS:
            yield _REMARKS[entry.kind]
        if step.move and entry.kind == "leave":
            yield f"{self._names[seats_of(step.move)[0]]} has left."
        words = self._wording(masked=() if self._for_gm else self._game.hidden(step.state))
        yield from words.tell(step)
        yield from words.besides(step)
        if self._can_end and isinstance(prompt := self._game.prompt(step.state), Over):
            yield words.result(step.state, prompt)

    def _aside(self, entry: LoggedEntry) -> Iterator[Line]:
        data, names = entry.data, self._names
        match entry.kind:
            case "die":
                dice = f"a d{data['sides']}" if isinstance(data["sides"], int) else data["sides"]
                yield f"{names[data['seat']]} rolled {data['face']} on {dice}."
            case "seal":
                yield f"{names[data['seat']]} picked in secret."
            case "undo-seal":
                yield f"Undo: {names[data['seat']]}'s secret pick."
            case "fault":
                yield f"A fault in the rules stopped the move. {data['message']}"
            case "undo":
                yield f"Undo: back to step {self._numbers[data['to']]}."
            case "undo-die":
                yield f"Undo: {names[data['seat']]}'s roll of {data['face']}."
            case "concede":
                yield f"{names[data['seat']]} conceded."
            case "ending":
                yield f"Ending: {data['ending']}"
            case "gm-join":
                yield f"{entry.actor or 'Someone'} became a GM."
            case "gm-step-down":
                yield "One of the GMs left the scene to the others."
            case kind if kind in _REMARKS:
                yield _REMARKS[kind]


def transcript(log: Log, *, for_gm: bool) -> list[str]:
    narrator = Narrator(log, for_gm=for_gm)
    return [*narrator.opening, *(line for entry in log.entries for line in narrator.tell(entry))]


def discrepancies(log: Log) -> Iterator[str]:
    """Play each step again, from the state before it and with its own dice, and say where that differs."""
    whole, steps = _game(log), dict[int, Step]()
    rules = type(whole)

    @cache
    def game_of(seats: int) -> AnyGame:
        return rules(whole.options, whole.entrants[:seats], has_gm=whole.has_gm)

    for number, entry in enumerate((entry for entry in log.entries if "state" in entry.data), 1):
        data = entry.data
        logged = steps[entry.number] = load_step(rules, data)
        game = game_of(data["seats"])
        dice = ScriptedDice(logged.faces)
        try:
            if logged.move is None:
                again = referee.begin(game, dice)
            else:
                again = referee.play(game, steps[data["parent"]], logged.move, dice, logged.shown)
        except Refusal as refusal:
            problem = f"cannot be played again: {refusal}"
        else:
            retold = rules.retold if data["rules_version"] < rules.version else ()
            is_same = again == logged or _without(retold, again) == _without(retold, logged)
            problem = "" if is_same else "does not follow from its move and dice."
            if again == logged:
                steps[entry.number] = again  # The game has just worked out this one's prompt.
        if problem and data["rules_version"] != rules.version:
            problem += f" It was played under rules version {data['rules_version']}, not {rules.version}."
        if problem:
            yield f"Step {number} {problem}"


def _without(kinds: tuple[type[Event], ...], step: Step) -> Step:
    return replace(step, events=tuple(event for event in step.events if not isinstance(event, kinds)))


def _game(log: Log) -> AnyGame:
    rules = installed()[spelled(log.game, installed(), "game")].rules
    options = validate(rules.options_type, log.options, "options")
    rules = rules.fitted(options)
    entrants = [
        Entrant(validate(rules.sheet_type, each.sheet, each.name), each.side, each.hidden, each.npc)
        for each in log.players
    ]
    return rules(options, entrants, has_gm=log.gm is not None)
