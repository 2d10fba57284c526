"""Whom a match waits for, and for what. Pings, reminders and `/matches` all follow from this.

To make a match wait for something new, add it to `waits`. Whoever it needs is then pinged.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum

from tussle.engine import GM
from tussle.engine.moves import SealedTurn
from tussle.match.edit import Edit
from tussle.match.model import Match, Status


class Need(StrEnum):
    """Each value finishes the sentence "It waits for Mara to…"."""

    ACCEPT = "accept"
    BUILD = "choose a build"
    CHARACTER = "choose a character"
    BEGIN = "begin"
    POST = "post"
    ROLL = "roll"
    MOVE = "move"
    PICK = "pick"
    AGREE = "agree or refuse"
    GO_ON = "go on"
    DO_WITHOUT = "say whether to go on without whoever has not answered"


@dataclass(frozen=True, slots=True)
class Wait:
    member: int
    need: Need
    about: int | None = None
    """The journal entry that tells it from an earlier wait for the same thing."""


def waits(match: Match) -> list[Wait]:
    """Everything that the match waits for, the most pressing first."""
    if match.status == Status.PAUSED or match.closed:
        unready = match.still_to_agree(match.proposal) if match.proposal else []
        return [*(Wait(member, Need.GO_ON) for member in unready), *_doing_without(match), *_new_gm(match)]
    return [*_answers(match), *_posts(match), *_turns(match), *_seating(match), *_new_gm(match)]


def to_ping(edit: Edit) -> set[int]:
    """Whoever the edit newly needs, or owes an answer. That may include the one who made it."""
    before, match = edit.before, edit.match
    if match.channel != before.channel and match.status != Status.PAUSED:
        return set(match.everyone) - edit.kept_apart  # A ping also brings them into a thread.
    if edit.fault:
        return set(match.members)
    if match.status == Status.PAUSED or match.closed:
        asked = set(match.asked_to_go_on) - set(before.asked_to_go_on)
        needed = {member for seat in asked for member in match.acting_for(seat)}
        needed &= {wait.member for wait in waits(match)}
        new = set(waits(match)) - set(waits(before))
        return (needed | {wait.member for wait in new if wait.need is not Need.GO_ON}) - edit.kept_apart

    needed = _newly_needed(edit)
    if before.proposal and (edit.agreed or "refuse" in edit.kinds):
        needed.add(before.proposal.agreed[0])
    if match.status == Status.OVER and match.card != before.card:
        needed.update(match.members)
    if match.live and match.gms != before.gms:
        needed.update(match.everyone)  # It changes who sees secrets.
    return needed - edit.kept_apart


def pressing(match: Match) -> list[Wait]:
    """The waits that hold the story up. Turns come after the next post, until its writer takes theirs."""
    later = list(_turns(match)) if match.next_poster in match.awaited_members else []
    return [wait for wait in waits(match) if wait not in later]


def to_remind(match: Match) -> set[int]:
    """Who owes the next post or turn."""
    owed = Need.POST, Need.ROLL, Need.MOVE, Need.PICK
    return {wait.member for wait in pressing(match) if wait.need in owed and match.live}


def _newly_needed(edit: Edit) -> set[int]:
    """Those who have something new to do, and the one who is now the last to do theirs."""
    before, match = edit.before, edit.match
    earlier = waits(before) if before.revision else []
    if edit.has_steps and match.last.move and match.last.move.seat == GM and not edit.agreed:
        # A GM's ruling leaves it the same turn.
        earlier += [wait for wait in _turns(match) if wait.member in before.awaited_members]
    if edit.actor and match.is_run_by(edit.actor):
        # One GM at the table is enough for the NPCs.
        earlier += [wait for wait in _turns(match) if match.is_run_by(wait.member)] if match.other_gms else []
    needed = {wait.member for wait in waits(match) if wait not in earlier}
    last = _last_to_act(match)
    return needed | {last} if last and last != _last_to_act(before) else needed


def _answers(match: Match) -> Iterator[Wait]:
    if proposal := match.proposal:
        yield from (Wait(member, Need.AGREE, proposal.number) for member in match.still_to_agree(proposal))


def _doing_without(match: Match) -> Iterator[Wait]:
    if match.proposal and match.proposal.without:
        yield from (Wait(member, Need.DO_WITHOUT) for member in match.still_to_do_without)


def _new_gm(match: Match) -> Iterator[Wait]:
    if match.gm_offer:
        yield Wait(match.gm_offer.to.id, Need.ACCEPT)


def _posts(match: Match) -> Iterator[Wait]:
    if member := match.next_poster:
        yield Wait(member, Need.POST)


def _turns(match: Match) -> Iterator[Wait]:
    for member in (each for each in match.members if each in match.awaited_members):
        choice = Need.PICK if isinstance(match.prompt, SealedTurn) else Need.MOVE
        yield Wait(member, Need.ROLL if match.awaited_dice else choice, match.head)


def _seating(match: Match) -> Iterator[Wait]:
    unready = [player for player in match.invited if not player.ready]
    for player in unready:
        if player.member and not player.accepted:
            yield Wait(player.member, Need.ACCEPT)
        elif player.member:
            yield Wait(player.member, Need.BUILD if match.terms.rules.shorthand else Need.CHARACTER)
    if match.gm and match.status == Status.INVITED and not unready:
        yield Wait(match.gm.id, Need.BEGIN)


def _last_to_act(match: Match) -> int | None:
    """The one member left of those who roll, pick or choose side by side. Nobody is hurried to accept."""
    side_by_side = list(_seating(match) if match.head is None else _turns(match))
    if len(side_by_side) != 1 or side_by_side[0].need is Need.ACCEPT or match.free_seats:
        return None
    return side_by_side[0].member
