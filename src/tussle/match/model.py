"""A match: the rules' state, and everything around it that the rules do not care about."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from typing import Any

from tussle.engine import (
    GM,
    Adjustable,
    Condition,
    Die,
    Entrant,
    Move,
    Options,
    Over,
    Scene,
    Seat,
    Sheet,
    Turn,
)
from tussle.engine.game import AnyGame
from tussle.engine.moves import Picks, SealedTurn, Shown
from tussle.engine.packages import wording_for
from tussle.engine.referee import Step
from tussle.engine.wording import AnyWording
from tussle.errors import Refusal
from tussle.match.again import LastActions, last_of
from tussle.match.formats import Extra, Format, format_of
from tussle.names import spelled
from tussle.odds.computer import Level

UNREADABLE = (
    "This match cannot be read: its game is no longer installed, or has changed. Nothing is lost, and the "
    "host can mend that. Stop, /leave, /gm end and /log still work."
)
TAKEN_UP = "taken up"
"""What a proposal to go on is about, if it follows putting the scene aside and not a Stop."""


@dataclass(frozen=True, slots=True)
class Member:
    id: int
    name: str


class Status(StrEnum):
    DRAFT = "draft"
    """Not posted, since its channel had a match. Only its sender has seen it, with the offer of a thread."""
    INVITED = "invited"
    WITHDRAWN = "withdrawn"
    PLAYING = "playing"
    PAUSED = "paused"
    ASIDE = "aside"
    """A scene that has given up its channel and its characters, until a GM takes it up again."""
    OVER = "over"
    """With a result. Undo, or a move that the rules still offer, can reopen it."""
    ENDED = "ended"
    """Without a result."""


@dataclass(frozen=True, slots=True)
class Terms:
    """What everyone accepts. It is a copy, so editing a preset never changes a match."""

    preset: str
    title: str
    rules: type[AnyGame]
    options: Options
    house_rules: tuple[str, ...] = ()
    """Each option that differs from the game's default, in words."""


@dataclass(frozen=True, slots=True)
class Player:
    name: str
    side: int
    member: int | None = None
    """Who acts for this seat: for an NPC, any one GM. None for the computer, and once a member is erased."""
    computer: Level | None = None
    sheet: Sheet | None = None
    character: int | None = None
    """The saved character that the sheet was copied from."""
    expected: str = ""
    """Until they accept, the name of the character that they usually play."""
    named: bool = False
    """Whether the character's name is not just the member's."""
    portrait: str | None = None
    """An https link, which only Discord fetches."""
    npc: bool = False
    hidden: bool = False
    """As they came. `Match.hidden` has those who are hidden now."""
    accepted: bool = False
    left: bool = False
    may_withdraw: bool = False
    """They came by an open challenge, and can leave without a trace until their first roll or move."""

    @property
    def is_free(self) -> bool:
        """Whether it is a seat that anyone may take."""
        return not self.name

    @property
    def ready(self) -> bool:
        return self.accepted and self.sheet is not None


def free_seat(side: int) -> Player:
    return Player("", side, may_withdraw=True)


@dataclass(frozen=True, slots=True)
class Proposal:
    """Something that happens only by agreement, and who has agreed, its proposer first."""

    kind: str
    agreed: tuple[int, ...]
    number: int = 0
    """The entry that proposed it. Its Agree button carries this, and so agrees to nothing else."""
    details: tuple[str, ...] = ()
    """Of a correction, the seat, field and value. Of a relocation, the channel, unless it is new."""
    about: str = ""
    """What an undo would take back, or a correction change."""
    without: tuple[int, ...] = ()
    """Of going on, who would also do so without those who have not agreed."""

    def agreed_to_by(self, member: int) -> "Proposal":
        if member in self.agreed:
            raise Refusal("You have agreed already.")
        return replace(self, agreed=(*self.agreed, member))


@dataclass(frozen=True, slots=True)
class GmOffer:
    """A GM's invitation to another, to run a scene beside them or in their place."""

    to: Member
    by: int
    hands_over: bool


@dataclass(frozen=True)
class Match:
    id: int
    server: int
    channel: int
    terms: Terms
    players: tuple[Player, ...]
    """By seat."""
    gm: Member | None = None
    """The first of its GMs. All are equal, so ask `is_run_by` or `gms` about a member."""
    challenger: Seat | None = None
    rated: bool = False
    """Its terms say that the result counts for the server's ladder."""
    note: str = ""
    """The challenger's own words on their invitation."""
    hides_npcs: bool = False
    """NPCs who join later are hidden, unless the GM says otherwise."""
    has_party_terms: bool = True
    """Whether its invitation said what a party sees of its members. Those of version 1.1 did not."""
    status: Status = Status.INVITED
    revision: int = 0
    """The number of the last journal entry."""
    card: int = 0
    """The number on the buttons. It moves on whenever they would mean something else, and never repeats."""
    head: int | None = None
    """The entry that holds `step`. Undo moves it back and deletes nothing."""
    floor: int = 0
    """Undo cannot take back this entry: the set-up, a member joining or leaving, or a change to a sheet."""
    step: Step | None = None
    shown: Shown = field(default_factory=dict)
    """The faces that players have rolled for a turn that still waits for others."""
    picks: Picks = field(default_factory=dict, repr=False)
    """The secret picks of a sealed turn, the latest last. No journal entry holds one until all are in."""
    last_actions: LastActions = field(default_factory=dict)
    to_post: tuple[Seat, ...] = ()
    """Who has yet to write their post about the last round, in order. Play never waits for them."""
    newcomers: tuple[Player, ...] = ()
    """Invited into a running scene, and not yet seated."""
    proposal: Proposal | None = None
    conceded: Seat | None = None
    ending: str | None = None
    closed: bool = False
    """A player pressed Stop after the result, so nothing more is offered until all agree to go on."""
    was_closed: bool = False
    """They went on after such a Stop, which reopens everything but sharing."""
    asked_to_go_on: tuple[Seat, ...] = ()
    """Who has been asked since play was last stopped, and so is not pinged again."""
    gm_left: bool = False
    """It stays paused until its only GM returns, or any GM ends it."""
    other_gms: tuple[Member, ...] = ()
    former_gms: tuple[Member, ...] = ()
    """They keep the log, as players see it."""
    gm_offer: GmOffer | None = None
    readable: bool = True
    """If not, it has no state, and its rules, options and sheets are stand-ins. It can still be ended."""

    @cached_property
    def game(self) -> AnyGame:
        self.require_readable()
        entrants = [Entrant(p.sheet, p.side, p.hidden, p.npc) for p in self.players if p.sheet]
        return self.terms.rules(self.terms.options, entrants, has_gm=self.gm is not None)

    def changed(self, **changes: Any) -> "Match":
        """As `replace`, but it keeps its game, with all that the game has worked out, if that still fits."""
        match = replace(self, **changes)
        if "game" in vars(self) and changes.keys().isdisjoint({"terms", "players", "gm", "readable"}):
            vars(match)["game"] = self.game
        return match

    @property
    def last(self) -> Step:
        assert self.step, "the match has not begun"
        return self.step

    @cached_property
    def prompt(self) -> Turn | Over:
        if not self.readable:
            return Turn()
        if self.conceded is not None:
            return Over(winner=1 - self.conceded)
        return self.game.prompt(self.last.state)

    @property
    def live(self) -> bool:
        return self.status in (Status.PLAYING, Status.PAUSED)

    @property
    def is_unfinished(self) -> bool:
        """Whether it has begun, and play may yet go on."""
        return self.live or self.status == Status.ASIDE

    @property
    def is_being_taken_up(self) -> bool:
        return self.status == Status.PAUSED and bool(self.proposal and self.proposal.about == TAKEN_UP)

    @property
    def format(self) -> Format:
        sides = [player.side for player in self.players]
        return format_of(self.terms.rules, has_gm=self.gm is not None, sides=sides)

    @property
    def is_against_the_game(self) -> bool:
        """Whether it is played alone or together, which is known before it begins."""
        return not (self.format.has_open_cast or any(player.side for player in self.players))

    @property
    def scene(self) -> Scene[Any, Any, Any]:
        """The game, for what only a scene can do."""
        assert isinstance(self.game, Scene)
        return self.game

    @cached_property
    def hidden(self) -> tuple[Seat, ...]:
        """Those whose numbers only the GMs may see."""
        if self.step:
            return self.game.hidden(self.step.state)
        return tuple(seat for seat, player in enumerate(self.players) if player.hidden)

    @property
    def last_action(self) -> Move | None:
        """What the seat whose turn it is last did, if it can do that again."""
        last = last_of(self.last_actions, self.awaited[0]) if self.awaited else None
        return last if last and Move(last.action, last.seat) in self.offered else None

    def wording(self, *, for_gm: bool = False) -> AnyWording:
        masked = () if for_gm else self.hidden
        computers = [seat for seat, player in enumerate(self.players) if player.computer]
        wording = wording_for(self.game)
        return wording(self.game, self.names, masked=masked, for_gm=for_gm, computers=computers)

    @property
    def names(self) -> list[str]:
        return [player.name for player in self.players]

    @property
    def gms(self) -> tuple[Member, ...]:
        return (self.gm, *self.other_gms) if self.gm else ()

    @property
    def gms_ever(self) -> tuple[Member, ...]:
        return *self.gms, *self.former_gms

    def acting_for(self, seat: Seat) -> list[int]:
        """The seat's player or, for an NPC that the computer does not play, every GM."""
        player = self.players[seat]
        if player.member is None:
            return []
        return [gm.id for gm in self.gms] if player.npc and self.other_gms else [player.member]

    @cached_property
    def members(self) -> Sequence[int]:
        """Everyone who acts for a seat, and so has a say."""
        seats = (seat for seat, p in enumerate(self.players) if not (p.left or (p.npc and self.gm_left)))
        return list(dict.fromkeys(member for seat in seats for member in self.acting_for(seat)))

    @property
    def ever_seated(self) -> list[int]:
        """The members who have had a seat, including those who left."""
        return list(dict.fromkeys(player.member for player in self.players if player.member))

    @property
    def everyone(self) -> list[int]:
        """The players and the GMs."""
        return list(dict.fromkeys([*self.members, *(gm.id for gm in self.gms)]))

    @property
    def present(self) -> tuple[Seat, ...]:
        if self.step:
            return self.game.present(self.step.state)
        return tuple(range(len(self.players)))

    @property
    def party(self) -> list[Seat]:
        """The seats of those present who are not NPCs."""
        return [seat for seat in self.present if not self.players[seat].npc]

    @property
    def passing_conditions(self) -> list[tuple[Seat, Condition]]:
        """The conditions of a scene's saved characters that will end with it."""
        saved = (seat for seat in self.party if self.players[seat].character)
        borne = ((seat, each) for seat in saved for each in self.scene.conditions(self.last.state, seat))
        return [(seat, each) for seat, each in borne if not each.is_lasting]

    @cached_property
    def awaited_dice(self) -> tuple[Die, ...]:
        dice = self.prompt.dice if isinstance(self.prompt, Turn) else ()
        return tuple(
            die for die in dice if die.seat not in self.shown and not self.players[die.seat].computer
        )

    @property
    def awaited(self) -> tuple[Seat, ...]:
        if self.status != Status.PLAYING or not isinstance(self.prompt, Turn):
            return ()
        if isinstance(self.prompt, SealedTurn):
            return tuple(seat for seat in self.prompt.awaited if seat not in self.picks)
        return tuple(die.seat for die in self.awaited_dice) if self.prompt.dice else self.prompt.awaited

    @cached_property
    def awaited_members(self) -> frozenset[int]:
        return frozenset(member for seat in self.awaited for member in self.acting_for(seat))

    @property
    def next_poster(self) -> int | None:
        """The member whose post it is. The round that gives the result has its posts too."""
        if self.status not in (Status.PLAYING, Status.OVER) or self.closed or not self.to_post:
            return None
        player = self.players[self.to_post[0]]
        return None if player.left else player.member

    @property
    def offered(self) -> list[Move]:
        """The legal moves that a person could make now. A roll is final, but a pick can be changed."""
        idle = {seat for seat, player in enumerate(self.players) if player.member is None} | self.shown.keys()
        is_open = self.status in (Status.PLAYING, Status.OVER) and not self.closed
        legal = self.prompt.legal if is_open else ()
        too_late = [move for move in legal if self.shown and self.game.precedes_dice(move)]
        return [move for move in legal if move.seat not in idle and move not in too_late]

    @property
    def winners(self) -> list[Seat]:
        side = self.prompt.winner if isinstance(self.prompt, Over) else None
        return [seat for seat, player in enumerate(self.players) if player.side == side and not player.left]

    @property
    def winners_members(self) -> list[int]:
        return [member for seat in self.winners if (member := self.players[seat].member)]

    @property
    def adjustables(self) -> list[tuple[Seat, str, Adjustable]]:
        """Every value that can be set by hand now."""
        return [
            (seat, field, value)
            for seat in self.present
            for field, value in self.game.adjustables(self.last.state, seat).items()
        ]

    @property
    def has_odds(self) -> bool:
        """Whether it has odds, exact or from trial matches. A scene has no end, and so has none."""
        return not self.format.has_open_cast

    @property
    def can_be_conceded(self) -> bool:
        return Extra.CONCEDE in self.format.extras

    @property
    def endings_ahead(self) -> tuple[str, ...]:
        """The endings that its result can bring. The computer names none, and a scene has no result."""
        rules, options = self.terms.rules, self.terms.options
        sides = () if self.format.has_open_cast else {each.side for each in self.players if not each.computer}
        possible = {ending for side in sides for ending in rules.possible_endings(options, side)}
        return tuple(ending for ending in options.endings if ending in possible)

    @property
    def open_endings(self) -> tuple[str, ...]:
        """The endings that the winner can still name."""
        prompt = self.prompt
        if not isinstance(prompt, Over) or prompt.winner is None or self.ending or self.closed:
            return ()
        return self.game.endings(self.last.state, prompt.winner) if self.winners_members else ()

    @property
    def can_be_reopened(self) -> bool:
        """Whether Stop has closed its result, and nobody whom it needs has been erased."""
        lacks_a_player = any(not (p.member or p.computer or p.left) for p in self.players)
        return self.closed and not lacks_a_player and (self.gm is None or bool(self.gm.id))

    @property
    def invited(self) -> tuple[Player, ...]:
        """Everyone on the invitation that is open: to the match itself, or into a running scene."""
        return self.players if self.status == Status.INVITED else self.newcomers

    @property
    def free_seats(self) -> list[Seat]:
        return [seat for seat, player in enumerate(self.invited) if player.is_free]

    @property
    def is_among_strangers(self) -> bool:
        """Whether it came from an open challenge, and someone can still withdraw."""
        return any(player.may_withdraw for player in self.players)

    @property
    def bound(self) -> dict[int, Seat]:
        """The saved characters that this match keeps to itself, with their seats."""
        if not (self.format.keeps_damage and self.live):
            return {}
        return {p.character: seat for seat, p in enumerate(self.players) if p.character and not p.left}

    def die_of(self, member: int) -> Die | None:
        """The die that the match waits for this member to roll."""
        dice = self.awaited_dice if self.status == Status.PLAYING else ()
        return next((die for die in dice if self.players[die.seat].member == member), None)

    def moves_awaited_of(self, member: int) -> tuple[Move, ...]:
        """The moves that this member is to choose from in public, which a sealed turn's are not."""
        if isinstance(self.prompt, Over | SealedTurn) or member not in self.awaited_members:
            return ()
        return self.prompt.moves

    def is_pick(self, move: Move) -> bool:
        """Whether the move would be made in secret now."""
        return isinstance(self.prompt, SealedTurn) and self.prompt.is_pick(move)

    def is_run_by(self, member: int) -> bool:
        """Whether the member is one of its GMs."""
        return any(gm.id == member for gm in self.gms)

    def was_ever_run_by(self, member: int) -> bool:
        return any(gm.id == member for gm in self.gms_ever)

    def involves(self, member: int) -> bool:
        return member in self.members or (self.is_run_by(member) and not self.gm_left)

    def invites(self, member: int) -> bool:
        return bool(self.invited) and (self.is_run_by(member) or member in (p.member for p in self.invited))

    def seat_offered(self, member: int) -> Player | None:
        theirs = (player for player in self.invited if player.member == member)
        return next((player for player in theirs if not (player.npc and self.format.has_open_cast)), None)

    def invitee(self, member: int) -> Player:
        if player := self.seat_offered(member):
            return player
        raise Refusal(
            "That invitation is not for you." if self.invited else "That invitation is no longer open."
        )

    def lets_withdraw(self, member: int) -> bool:
        return any(player.may_withdraw and player.member == member for player in self.players)

    def has_had(self, member: int) -> bool:
        """Whether they ran it or played in it, even if they have left."""
        return self.was_ever_run_by(member) or any(player.member == member for player in self.players)

    def still_to_agree(self, proposal: Proposal) -> list[int]:
        # Undoing a result would put players back in a match, which no GM can agree to for them.
        if proposal.kind == "undo" and self.gm and self.live:
            if any(map(self.is_run_by, proposal.agreed)):
                return []
            if self.format.undo_is_the_gms:
                return [gm.id for gm in self.gms]  # Any one of them will do.
        asked = {"relocate": self.everyone, "share": self.ever_seated}.get(proposal.kind, self.members)
        return [member for member in asked if member not in proposal.agreed]

    @property
    def absentees(self) -> list[int]:
        """Those who have not agreed to go on after a Stop, if most have and the scene could do without them.

        Who stopped is not stored, so it has no bearing on this.
        """
        if not (self.status == Status.PAUSED and self.format.has_open_cast and self.proposal):
            return []
        unready = self.still_to_agree(self.proposal)
        rest = [member for member in self.everyone if member not in unready]
        has_a_gm_and_a_player = set(map(self.is_run_by, rest)) == {True, False}
        return unready if has_a_gm_and_a_player and len(rest) > len(unready) else []

    @property
    def still_to_do_without(self) -> list[int]:
        """Who has yet to agree to go on without the absentees."""
        if not (self.proposal and self.absentees):
            return []
        return [member for member in self.everyone if member not in (*self.absentees, *self.proposal.without)]

    def name_of(self, member: int) -> str:
        """The name of a GM, or the one that a player last played under."""
        gms = [*self.gms_ever, *([self.gm_offer.to] if self.gm_offer else [])]
        own = [p.name for p in self.players + self.newcomers if p.member == member and not p.npc]
        as_gm = [gm.name for gm in gms if gm.id == member]
        return (as_gm if self.is_run_by(member) or not own else own)[-1]

    def seats_of(self, member: int) -> list[Seat]:
        seats = [
            seat for seat, p in enumerate(self.players) if not p.left and member in self.acting_for(seat)
        ]
        return [*seats, GM] if self.is_run_by(member) else seats

    def character_of(self, member: int) -> str | None:
        """The name that the member plays under, if it is a character's."""
        own = (p for p in self.players if p.member == member and not (p.npc or p.left))
        return next((player.name for player in own if player.named or player.character), None)

    def seat_named(self, typed: str) -> Seat:
        seats = {self.names[seat]: seat for seat in self.present}
        for seat in seats.values():
            if typed.strip() == f"<@{self.players[seat].member}>" and not self.players[seat].npc:
                return seat
        return seats[spelled(typed, seats, "character here")]

    def shown_total(self, seat: Seat) -> int:
        return self.die_at(seat).total(self.shown[seat])

    def die_at(self, seat: Seat) -> Die:
        assert isinstance(self.prompt, Turn)
        return next(die for die in self.prompt.dice if die.seat == seat)

    def require_readable(self) -> None:
        if not self.readable:
            raise Refusal(UNREADABLE)

    def require_playing(self) -> None:
        self.require_readable()
        if self.is_being_taken_up:
            raise Refusal("This scene has just been taken up. It waits for everyone to press Go on.")
        if self.status == Status.PAUSED:
            raise Refusal("The match is stopped. Going on takes every player.")
        if self.status == Status.ASIDE:
            raise Refusal("This scene is put aside. Its GM can take it up from /matches.")
        if self.status in (Status.DRAFT, Status.INVITED):
            raise Refusal("This match has not begun. It waits for its players to accept.")
        if self.status == Status.WITHDRAWN:
            raise Refusal("This invitation was withdrawn.")
        if self.status != Status.PLAYING:
            raise Refusal("This match is over.")

    def require_card(self, card: int) -> None:
        if self.card != card:
            raise Refusal("That card is out of date, so nothing was changed.")

    def require_involved(self, member: int) -> None:
        if self.involves(member):
            return
        if self.is_run_by(member):
            raise Refusal("You have left as its GM. Press Return as GM first.")
        if self.seat_offered(member):
            raise Refusal("You are invited, and not in yet. Accept the invitation, and choose a character.")
        raise Refusal("You are not in this match.")

    def require_in_charge(self, member: int) -> None:
        """A match is its GM's, or with none, its players'."""
        if self.gm is None:
            self.require_involved(member)
        elif not self.is_run_by(member):
            raise Refusal(f"Only this match's GM, {' or '.join(gm.name for gm in self.gms)}, can do that.")


def roles_by_seat(roles: Sequence[str], seats: int) -> list[str]:
    """The last role goes for any further seats. Empty for a game without roles."""
    return [roles[min(seat, len(roles) - 1)] for seat in range(seats)] if roles else []
