"""Stop and Leave. No rate limit and no age check applies to them."""

import logging
from contextlib import suppress
from dataclasses import replace
from functools import partial

import discord
from cachetools import LRUCache
from discord import app_commands
from discord.ext import commands, tasks

from tussle.features.matches.cards import stopping
from tussle.features.matches.cards.presses import (
    LeaveMatch,
    LeaveStoppedMatch,
    StopMatch,
    WithdrawUnseen,
)
from tussle.features.matches.cog.announcing import Announcer
from tussle.features.matches.service.repository import Matches
from tussle.features.matches.service.stop import Stop, Stopped
from tussle.features.matches.store.matches import live_channels
from tussle.kit.caller import Caller
from tussle.kit.cards import Answer, Card, in_turn
from tussle.kit.discord.channels import DiscordChannels
from tussle.kit.discord.client import Bot
from tussle.kit.discord.commands import answers
from tussle.kit.discord.readers import Readers, is_a_copy, is_from_a_member, mentions_of
from tussle.kit.discord.replies import reply, unattributed
from tussle.kit.posts import is_stop
from tussle.kit.servers.service import Servers
from tussle.kit.storage.database import StorageFailure
from tussle.match.edit import Edit
from tussle.match.model import Status

log = logging.getLogger(__name__)


class StopAnnouncer:
    """Tells of a Stop, and keeps trying to store one that the database did not take."""

    def __init__(self, matches: Matches) -> None:
        self._matches = matches

    async def stopped(self, caller: Caller, stopped: Stopped) -> Answer:
        self.keep_trying()
        if stopped:
            return in_turn(*stopping.stopped_cards(stopped, caller))
        return stopping.elsewhere_card(await self._matches.live_of(caller.server, caller.id))

    def keep_trying(self) -> None:
        if self._matches.right_of_way.has_unstored and not self._store_again.is_running():
            self._store_again.start()

    async def close(self) -> None:
        self._store_again.cancel()
        try:
            await self._matches.right_of_way.catch_up()
        except StorageFailure:
            log.warning("A Stop is not in the database yet, and has to wait for the next start")

    @tasks.loop(seconds=1)
    async def _store_again(self) -> None:
        with suppress(StorageFailure):
            await self._matches.right_of_way.catch_up()


class Stopping(commands.Cog):
    def __init__(self, bot: Bot) -> None:
        self.bot = bot
        self.stops = bot[Stop]
        self.matches = bot[Matches]
        self.servers = bot[Servers]
        self.announcer = bot[Announcer]
        self.stop_announcer = bot[StopAnnouncer]
        self._said_stop: LRUCache[int, None] = LRUCache(10_000)
        """The posts whose Stop was heard, so that mending a typo in one does not stop again."""
        bot.router.add(self._press_stop, self._press_leave, limit=None)
        bot[Readers].of_members.insert(0, self.read_stop)
        bot[Readers].of_copies.append(self.note_copy)

    async def cog_load(self) -> None:
        self.stops.resume(self.bot.is_on_our_shards)

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        """By now every feature has joined the commits. A move that comes sooner stores the Stops first."""
        self.stop_announcer.keep_trying()

    async def cog_unload(self) -> None:
        await self.stop_announcer.close()

    @app_commands.command(description="Stop your match here at once. No reason needed, and nobody loses")
    @answers(limit=None)
    async def stop(self, caller: Caller) -> Answer:
        return await self.stop_announcer.stopped(caller, await self.stops.stop(caller))

    @app_commands.command(description="Leave the match here, or the scene and its party, with no loss")
    @answers(limit=None)
    async def leave(self, caller: Caller) -> Answer:
        done = await self.stops.leave_here(caller)
        if isinstance(done, Edit):
            return self._left(caller, done)
        with suppress(StorageFailure):
            if not done.failure and await self.stops.leave_party(caller):
                return in_turn(*(stopping.stopped_cards(done, caller) if done else ()), stopping.LEFT_PARTY)
        return await self.stop_announcer.stopped(caller, done)

    async def read_stop(self, message: discord.Message) -> None:
        """Hears `!stop`, also with the server's own prefix or a mention, and an edit that adds it."""
        if await self._adds_stop(message):
            await reply(self.bot, message, partial(self._typed, message), limit=None)

    async def note_copy(self, message: discord.Message) -> None:
        """A Stop that a proxy's copy has from the start was heard in the original."""
        await self._adds_stop(message)

    @commands.Cog.listener()
    async def on_raw_message_edit(self, edit: discord.RawMessageUpdateEvent) -> None:
        if edit.message.edited_at and (is_from_a_member(edit.message) or is_a_copy(edit.message)):
            await self.read_stop(edit.message)

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self.stops.channel_deleted(channel.id)
        if isinstance(channel, discord.TextChannel | discord.ForumChannel):
            # Its archived threads have gone with it, and discord.py reports nothing of those.
            for other in await live_channels(self.bot.db, channel.guild.id):
                if await DiscordChannels(self.bot).is_deleted(other):
                    await self.stops.channel_deleted(other)

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, deleted: discord.RawThreadDeleteEvent) -> None:
        await self.stops.channel_deleted(deleted.thread_id)

    async def _press_stop(self, caller: Caller, press: StopMatch) -> Answer:
        return await self.stop_announcer.stopped(caller, await self.stops.stop(caller, press.match))

    async def _press_leave(
        self, caller: Caller, press: LeaveMatch | LeaveStoppedMatch | WithdrawUnseen
    ) -> Answer:
        says_end = isinstance(press, LeaveStoppedMatch)
        with suppress(StorageFailure):  # A way out that cannot be stored still stops.
            match = await self.matches.get(press.match)
            if not (says_end and match.status == Status.PLAYING):  # A stale End match only stops.
                if (
                    says_end
                    and match.live
                    and match.is_run_by(caller.id)
                    and not match.format.outlasts_a_player
                ):
                    return stopping.end_card(match)  # The GM's leaving would only pause it.
                edit = await self.stops.leave(caller, match, only_unseen=isinstance(press, WithdrawUnseen))
                return self._left(caller, edit)
        return await self._press_stop(caller, StopMatch(press.match))

    async def _adds_stop(self, message: discord.Message) -> bool:
        if message.guild is None:
            return False
        prefixes = ["!", *mentions_of(self.bot, message)]
        with suppress(StorageFailure):
            prefixes.append((await self.servers.settings(message.guild.id)).prefix)
        if not is_stop(message.content, prefixes):
            self._said_stop.pop(message.id, None)
            return False
        is_new = message.id not in self._said_stop
        self._said_stop[message.id] = None
        return is_new

    async def _typed(self, message: discord.Message, caller: Caller) -> Answer:
        """From someone who has nothing to stop, a typed `!stop` may be meant for another bot."""
        if is_a_copy(message):
            if (member := await self.stops.posting_as(caller.channel, message.author.name)) is None:
                return None
            caller = replace(caller, id=member)
        # A pin or a link's preview delivers a post again, with its last edit however old that is.
        written = discord.utils.time_snowflake(message.edited_at, high=True) if message.edited_at else None
        stopped = await self.stops.stop(caller, written=written)
        self.stop_announcer.keep_trying()
        return in_turn(*self._for_all_to_read(caller, stopped))

    def _for_all_to_read(self, caller: Caller, stopped: Stopped) -> list[Card]:
        """The answer to a post is public, so a match in a private thread is spoken of only in there."""
        hidden = [edit for edit in stopped.halts if self._is_hidden(edit.match.channel, caller)]
        rest = replace(stopped, halts=[edit for edit in stopped.halts if edit not in hidden])
        inside = stopping.stopped_cards(Stopped(hidden, failure=stopped.failure), caller) if hidden else []
        outside = stopping.stopped_cards(rest, caller) if rest else []
        return [*(card for card in inside if card.channel), *outside]

    def _is_hidden(self, channel: int, caller: Caller) -> bool:
        """An archived thread is not cached, and may be private."""
        found = self.bot.get_channel(channel)
        is_private = found is None or (isinstance(found, discord.Thread) and found.is_private())
        return is_private and channel != caller.channel

    def _left(self, caller: Caller, edit: Edit) -> Answer:
        told = stopping.left_cards(edit, caller)
        cards = in_turn(*told) if told else self.announcer.change(caller, edit)
        return cards if edit.match.has_had(caller.id) else unattributed(caller, cards)
