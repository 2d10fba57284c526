"""The ways out. They work in any channel, from any card, and need no reason and no readable state."""

import logging
import re
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

from tussle.errors import Refusal
from tussle.features.matches.service.erasure import erase_from_match
from tussle.features.matches.service.places import Places
from tussle.features.matches.service.repository import Matches
from tussle.features.matches.store import finished, parties
from tussle.features.matches.store import matches as store
from tussle.kit.caller import Caller, Repeated
from tussle.kit.storage.database import Conflict, StorageFailure
from tussle.match.edit import Edit
from tussle.match.model import Match, Status
from tussle.names import folded

log = logging.getLogger(__name__)

_NOTE = re.compile(r"([0-9]+-){5}[01]")
_NO_EVENT = 0


@dataclass(frozen=True, slots=True)
class Stopped:
    """What one Stop did. It is false if there was nothing to stop."""

    halts: list[Edit]
    """An edit for each match. It has no entries if that match was stopped already."""
    withdrawals: Sequence[Edit] = ()
    """An edit for each invitation that it withdrew the member from."""
    failure: StorageFailure | None = None
    """Why it is not stored yet. It holds all the same."""

    def __bool__(self) -> bool:
        return bool(self.halts or self.withdrawals or self.failure)


@dataclass(frozen=True, slots=True)
class _Reach:
    """How far one Stop reaches. `Stop.stop` explains the first two fields."""

    on_card: int | None = None
    written: int | None = None
    nearby: bool = True
    """Whether it takes in the channel's parent and threads."""


class Stop:
    def __init__(self, matches: Matches, places: Places) -> None:
        self._matches = matches
        self._places = places
        self._right_of_way = matches.right_of_way
        self._pending = matches.db.pending("stop")

    def resume(self, is_our_server: Callable[[int], bool]) -> None:
        """Takes up the Stops that were not stored yet when the bot last went down."""
        for caller, reach in map(_from_note, filter(_NOTE.fullmatch, self._pending.notes())):
            if is_our_server(caller.server or 0):
                self._keep(caller, reach)

    async def stop(self, caller: Caller, on_card: int | None = None, written: int | None = None) -> Stopped:
        """Stops the caller's matches here, and the match `on_card`, whose button they pressed.

        For a Stop that may be old, `written` is its message's id. Matches they have played since are spared.
        """
        async with self._right_of_way.stop(caller):
            return await self._halt_or_keep(caller, _Reach(on_card, written))

    async def leave_here(self, caller: Caller) -> Edit | Stopped:
        """Leaves the channel's match. If there is none, or leaving fails, it acts as a Stop."""
        async with self._right_of_way.stop(caller):
            match = None
            with suppress(StorageFailure):
                match = await self._playing_here(caller) or await self._put_aside_here(caller)
            if match is None:
                return await self._halt_or_keep(caller, _Reach(nearby=False))
        try:
            return await self.leave(caller, match)
        except Refusal:
            return await self.stop(caller, match.id)

    async def leave(self, caller: Caller, match: Match, *, only_unseen: bool = False) -> Edit:
        """Whoever may still withdraw leaves no trace. With `only_unseen`, anyone else is refused."""
        async with self._matches.editing(match, caller) as edit:
            if not (edit.match.is_unfinished and edit.match.involves(caller.id)):
                raise Refusal("You are not in this match, or it is already over.")
            is_unseen = edit.match.lets_withdraw(caller.id)
            if only_unseen and not is_unseen:
                raise Refusal("You have played already. Stop and /leave still take you out, with no loss.")
            edit.leave(caller.id)
            if is_unseen:
                await erase_from_match(self._matches.db, edit, caller.id)
        return edit

    async def leave_party(self, caller: Caller) -> bool:
        """Whether they were in the channel's party, or invited to it."""
        if was_listed := caller.id in await parties.listed(self._matches.db, caller.channel):
            await self._matches.db.commit(*parties.remove(caller.channel, caller.id))
        return was_listed

    async def decline(self, caller: Caller, match: Match) -> Edit | Stopped:
        """Declines an invitation, or stops the match if it has begun in the meantime."""
        async with self._matches.editing(match, caller) as edit:
            if edit.match.invites(caller.id) or not _plays(edit.match, caller.id):
                _withdraw(edit, caller.id)
        return edit if edit.entries else await self.stop(caller, match.id)

    async def posting_as(self, channel: int, name: str) -> int | None:
        """The member who plays here under this name, to which a proxy may have added a tag."""
        with suppress(StorageFailure):
            await self._matches.live(channel)
        names = [
            (len(known), member)
            for match in self._matches.memory.last_known()
            if match.channel == channel and _is_live_or_invited(match)
            for known, member in _names(match)
            if re.search(rf"(?<!\w){re.escape(folded(known))}(?!\w)", folded(name))
        ]
        return max(names)[1] if names else None

    async def channel_deleted(self, channel: int) -> None:
        """Disbands its party, and ends its match, which frees the characters in it."""
        await self._matches.db.commit(parties.disband(channel))
        if match := await self._matches.live(channel):
            async with self._matches.editing(match, None) as edit:
                if edit.match.live and edit.match.channel == channel:
                    edit.end()

    async def _playing_here(self, caller: Caller) -> Match | None:
        match = await self._matches.live(caller.channel)
        return match if match and match.involves(caller.id) else None

    async def _put_aside_here(self, caller: Caller) -> Match | None:
        """The channel's last scene, if it is theirs and put aside. An invitation is withdrawn from first."""
        match = await self._matches.latest(caller.channel)
        if not (match and match.status == Status.ASIDE and match.involves(caller.id)):
            return None
        invitations = await self._matches.invitations(caller.channel, caller.id)
        return None if any(each.invites(caller.id) for each in invitations) else match

    async def _halt_or_keep(self, caller: Caller, reach: _Reach) -> Stopped:
        """A Stop that cannot be stored now is kept, and is stored before any match changes again."""
        stopped = await self._halt_all(caller, reach)
        if stopped.failure:
            # After a restart, nothing else would tell where a match has just moved to.
            first = stopped.halts[0].match.id if stopped.halts else None
            self._keep(caller, replace(reach, on_card=reach.on_card or first))
        return stopped

    def _keep(self, caller: Caller, reach: _Reach) -> None:
        self._pending.add(note := _as_note(caller, reach))
        self._right_of_way.keep(note, partial(self._store_kept, caller, reach))

    async def _store_kept(self, caller: Caller, reach: _Reach) -> None:
        try:
            if failure := (await self._halt_all(caller, reach)).failure:
                raise failure
        except StorageFailure:
            raise
        except Repeated:
            pass
        except Exception:
            # Trying again would not help, and would hold up every match for good.
            log.exception("A Stop that was kept has failed")
        self._pending.discard(_as_note(caller, reach))

    async def _halt_all(self, caller: Caller, reach: _Reach) -> Stopped:
        failure = None
        try:
            found = await self._candidates(caller, reach)
        except StorageFailure as error:
            # Memory cannot tell which result is the channel's last, so that waits for the database.
            found, failure = (
                [match for match in self._matches.memory.last_known() if _is_live_or_invited(match)],
                error,
            )
        halts, withdrawals = list[Edit](), list[Edit]()
        for match in await self._within_reach(caller, reach, found):
            event = caller.event if caller.event != _NO_EVENT and match.live and not halts else None
            edit, unsaved = await self._halt_one(match, caller.id, event)
            failure = failure or unsaved
            if "decline" in edit.kinds:
                withdrawals.append(edit)
            if "stop" in edit.kinds or _plays(edit.match, caller.id):
                halts.append(edit)
        return Stopped(halts, withdrawals, failure)

    async def _candidates(self, caller: Caller, reach: _Reach) -> list[Match]:
        """Every match that this Stop might reach."""
        matches = self._matches
        found: list[Match | None] = [await self._playing_here(caller)]
        if found[0] is None:
            found += await matches.live_of(caller.server, caller.id)
            found += [
                await matches.latest(caller.channel),
                *await matches.invitations(caller.channel, caller.id),
            ]
        earlier = await self._finished_here(caller, is_playing=found[0] is not None)
        for match_id in filter(
            None, [reach.on_card, *matches.memory.just_moved_from(caller.channel), *earlier]
        ):
            try:
                found.append(await matches.get(match_id))
            except StorageFailure:
                raise
            except Refusal:
                continue  # A match that is gone must not keep the others from stopping.
        return list({match.id: matches.as_stored(match) for match in found if match}.values())

    async def _finished_here(self, caller: Caller, *, is_playing: bool) -> list[int | None]:
        """The caller's finished matches here that could still lead to play, even after later ones."""
        if caller.server is None:
            return []
        theirs = self._matches.db, caller.server, caller.channel, caller.id
        last = None if is_playing else await finished.last_in(*theirs)
        return [last, *await finished.with_proposals_in(*theirs)]

    async def _within_reach(self, caller: Caller, reach: _Reach, found: Collection[Match]) -> list[Match]:
        theirs = [match for match in found if match.involves(caller.id) or match.invites(caller.id)]
        live = [match for match in theirs if _plays(match, caller.id)]
        reached = [match for match in live if match.channel == caller.channel]
        pending = [match for match in theirs if match.channel == caller.channel and match.proposal]
        if not reached:
            reached = await self._places.near(caller.channel, live) if reach.nearby else []
            moved = self._matches.memory.just_moved_from(caller.channel)
            pending = [match for match in theirs if match.channel == caller.channel or match.id in moved]
        reached += [match for match in theirs if match.id == reach.on_card and (match.live or not reached)]
        each_once = {match.id: match for match in reached + pending}.values()
        return [match for match in each_once if not await self._has_played_since(caller, reach, match)]

    async def _has_played_since(self, caller: Caller, reach: _Reach, match: Match) -> bool:
        if reach.written is None:
            return False
        with suppress(StorageFailure):
            return (
                max(match.id, await store.last_event(self._matches.db, match.id, caller.id)) > reach.written
            )
        return match.id > reach.written

    async def _halt_one(
        self, match: Match, member: int, event: int | None
    ) -> tuple[Edit, StorageFailure | None]:
        attempt = partial(self._matches.halt, match, event, partial(_halt, member=member))
        try:
            return await attempt()
        except Conflict:
            # Another process changed the match, and Stop must not need a second press.
            return await attempt()


def _as_note(caller: Caller, reach: _Reach) -> str:
    """It leaves out the event, so that pressing Stop again adds no note."""
    numbers = caller.server, caller.channel, caller.id, reach.on_card, reach.written, reach.nearby
    return "-".join(f"{number or 0:d}" for number in numbers)


def _from_note(note: str) -> tuple[Caller, _Reach]:
    server, channel, member, on_card, written, nearby = map(int, note.split("-"))
    caller = Caller(member, name="", event=_NO_EVENT, channel=channel, server=server or None)
    return caller, _Reach(on_card or None, written or None, bool(nearby))


def _halt(edit: Edit, member: int) -> None:
    """Withdraws the member from an invitation, pauses a live match, or closes a finished one."""
    if edit.match.invites(member) and not _plays(edit.match, member):
        _withdraw(edit, member)
    match = edit.match
    if not match.involves(member):
        return
    if match.status == Status.PLAYING or (match.live and match.proposal):
        edit.turn("stop", status=Status.PAUSED)
    elif match.status == Status.OVER and (match.proposal or not match.closed):
        edit.turn("stop", closed=True)


def _is_live_or_invited(match: Match) -> bool:
    return match.live or match.status == Status.INVITED


def _plays(match: Match, member: int) -> bool:
    return match.live and match.involves(member)


def _names(match: Match) -> list[tuple[str, int]]:
    names = [(player.name, player.member) for player in match.players if player.member and not player.left]
    return [*names, *((gm.name, gm.id) for gm in match.gms)]


def _withdraw(edit: Edit, member: int) -> None:
    """Withdraws the member. A seat that becomes free again keeps no trace of them."""
    edit.withdraw(member)
    if edit.before.lets_withdraw(member) and not edit.match.has_had(member):
        edit.writes += store.forget_member(edit.match.id, member)
