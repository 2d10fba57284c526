"""Finding the players of a GM's match: those named, those picked from a menu, or the party."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import suppress

from tussle.engine.scene import MAX_COMBATANTS
from tussle.errors import Refusal
from tussle.features.challenges.cards import invitations
from tussle.features.challenges.cards.presses import InviteMore, InviteParty, InvitePicked
from tussle.features.challenges.cog.announcing import LobbyAnnouncer
from tussle.features.challenges.cog.presses import LobbyRouter
from tussle.features.challenges.service.lobby import Seating
from tussle.features.challenges.service.starts import Plan, Starts
from tussle.kit.caller import Caller, Member
from tussle.kit.cards import Answer, Card, in_turn
from tussle.kit.discord.callers import picked_invitees
from tussle.kit.discord.client import Bot
from tussle.match.model import Match

_SENT = Card(["The invitation is below."], private=True, replaces=True)


class Starting:
    def __init__(self, bot: Bot) -> None:
        self.bot = bot
        self.starts = bot[Starts]
        self.announcer = bot[LobbyAnnouncer]
        bot.router.add(self._invite_picked)
        LobbyRouter(bot).add(self._invite_more)

    async def begin(self, caller: Caller, plan: Plan, named: Sequence[Member]) -> AsyncIterator[Card]:
        """With nobody named, a scene is for the party if there is one. Otherwise the GM is asked."""
        if named:
            return self._told(caller, await self.starts.invite(caller, plan, named))
        party = await self.starts.party(caller)
        if not (party and plan.match.format.keeps_damage):
            return in_turn(invitations.players_question(plan.match, has_party=bool(party)))
        if len(party) + len(plan.match.players) > MAX_COMBATANTS:
            return in_turn(invitations.crowded_question(plan.match, len(party)))
        return await self._invite_party(caller, plan)

    async def _invite_picked(self, caller: Caller, press: InvitePicked | InviteParty) -> Answer:
        plan = await self.starts.unsent(caller, press.plan)
        if isinstance(press, InviteParty):
            return await self._invite_party(caller, plan)
        if not press.members:
            raise Refusal("Pick at least one player.")
        members = await picked_invitees(self.bot, caller, press.members)
        return self._told(caller, await self.starts.invite(caller, plan, members))

    async def _invite_more(self, caller: Caller, match: Match, press: InviteMore) -> Answer:
        members = await picked_invitees(self.bot, caller, press.members)
        return self.announcer.seating(caller, await self.starts.invite_more(caller, match, members))

    async def _invite_party(self, caller: Caller, plan: Plan) -> AsyncIterator[Card]:
        party = await self.starts.party(caller)
        found = await asyncio.gather(*(self._if_invitable(caller, each.id) for each in party))
        if not any(found):
            raise Refusal("Nobody of the party can be invited. Name a player.")
        seating = await self.starts.invite(caller, plan, list(filter(None, found)))
        uninvited = [each.name for each, member in zip(party, found, strict=True) if not member]
        return self._told(caller, seating, uninvited)

    async def _if_invitable(self, caller: Caller, member: int) -> Member | None:
        """One who has left the server, lost the channel or blocked the GM must not hold up the rest."""
        with suppress(Refusal):
            if await self.starts.is_welcome(caller, member):
                return (await picked_invitees(self.bot, caller, [str(member)]))[0]
        return None

    def _told(self, caller: Caller, seating: Seating, uninvited: Sequence[str] = ()) -> AsyncIterator[Card]:
        return in_turn(
            _SENT if caller.on_private_card else None,
            self.announcer.seating(caller, seating),
            invitations.uninvited_card(uninvited) if uninvited else None,
        )
