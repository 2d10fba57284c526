"""The real bot in this process, on simcord's simulated Discord: the `sim` fixture.

shown = await sim.slash(sim.alice, "challenge", opponent=sim.bob, game="ravenous")
shown = await sim.press(sim.bob, "Accept")
assert "Waiting for" in shown.text
"""

import asyncio
import logging
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import Any
from unittest.mock import patch

import discord
import pytest
import simcord

from tussle.bot import client
from tussle.bot.chores import Chores
from tussle.config import Config
from tussle.errors import Refusal
from tussle.kit.oracle import Oracle
from tussle.kit.rate_limits import Limits
from tussle.kit.storage.connections import ThreadedConnections
from tussle.kit.storage.database import Database

WAITS = [
    "tussle.kit.discord.interactions._PATIENCE",
    "tussle.features.matches.service.agreements.SECONDS_TO_FORWARD",
    "tussle.kit.oracle.MOVE_PATIENCE",
    "tussle.kit.oracle.ODDS_PATIENCE",
    "tussle.kit.servers.service._SECONDS_TO_SUGGEST",
]
"""After these the bot answers in another way, which a busy machine must not bring about."""


@dataclass
class Shown:
    """The messages that one action made the bot send or change, oldest first."""

    messages: list[discord.Message]
    result: Any = None
    pinged: frozenset[int] = frozenset()

    @property
    def text(self):
        """Their Markdown, embeds included."""
        return "\n".join(map(text_of, self.messages))

    @property
    def private(self):
        return bool(self.messages) and all(message.flags.ephemeral for message in self.messages)

    @property
    def buttons(self):
        """The labels on the last of them."""
        return [item.label for item in components(self.messages[-1], discord.Button)]

    @property
    def choices(self):
        """The labels in the last one's menus."""
        menus = components(self.messages[-1], discord.SelectMenu)
        return [option.label for menu in menus for option in menu.options]

    async def files(self):
        attachments = [attachment for message in self.messages for attachment in message.attachments]
        return {attachment.filename: await attachment.read() for attachment in attachments}


def text_of(message):
    return "\n".join([message.content, *(embed.description for embed in message.embeds)])


def has_changed(message, earlier):
    if not (earlier and message.edited_at):
        return not earlier
    return (text_of(message), repr(message.components)) != (text_of(earlier), repr(earlier.components))


def pinged_by(requests):
    bodies = [
        request.json.get("data", request.json) for request in requests if isinstance(request.json, dict)
    ]
    allowed = [body.get("allowed_mentions", {}) for body in bodies]
    assert not any(each.get("parse") for each in allowed), "only single members may be pinged"
    return frozenset(int(member) for each in allowed for member in each.get("users", ()))


def components(message, kind):
    return [item for row in message.components for item in row.children if isinstance(item, kind)]


class Sim:
    """One server with the channels `general` and `adult`, three players, and a GM who manages it."""

    def __init__(self, env):
        self.env, self.db = env, env.bot.db
        self.guild = env.create_guild()
        self.general = self.guild.create_text_channel("general")
        self.adult = self.channel = self.guild.create_text_channel("adult")
        self._adult_channels = [self.adult]
        self.managers = self.guild.create_role("Managers", permissions=discord.Permissions(manage_guild=True))
        self.gm = self.guild.add_member(env.create_user("Gale"), roles=[self.managers])
        self.alice, self.bob, self.carol = map(self.member, ("Alice", "Bob", "Carol"))
        self._last_look, self._public, self._private = (None, 0), [], {}

    @property
    def bot(self):
        return self.env.bot

    @property
    def the_bot(self):
        """As a member, to be named in a command."""
        user = simcord.UserHandle(self.env, self.env.backend.bot_user)
        return simcord.MemberActor(self.env, self.guild, user)

    def member(self, name):
        return self.guild.add_member(self.env.create_user(name))

    def adult_channel(self, name, guild=None, **options):
        self._adult_channels.append((guild or self.guild).create_text_channel(name, **options))
        return self._adult_channels[-1]

    async def thread(self, parent):
        await self._mark_adult_channels()
        await self.bot.get_channel(parent.id).create_thread(
            name="aside", type=discord.ChannelType.public_thread
        )
        return parent.threads[-1]

    def lift_age_restriction(self, channel):
        self._adult_channels.remove(channel)
        self.bot.get_channel(channel.id).nsfw = False

    def forget_rate_limits(self):
        self.bot[Limits]._buckets.clear()

    async def restart(self):
        """A new bot on the same database, remembering nothing else."""
        await self.env.restart_bot(new_bot(self.db))

    async def say(self, who, text, channel=None):
        channel = channel or self.channel
        return await self._watch(who, channel, lambda: who.send(channel, text))

    async def edit(self, who, message, text):
        return await self._watch(who, self.channel, lambda: who.edit(message, text))

    async def slash(self, who, name, channel=None, /, **options):
        """A file option is given as (filename, content)."""
        channel = channel or self.channel
        return await self._watch(who, channel, lambda: who.slash(channel, name, **options))

    async def suggest(self, who, name, option, typed="", /, **filled):
        await self._mark_adult_channels()
        return [
            choice["name"] for choice in await who.autocomplete(self.channel, name, option, typed, **filled)
        ]

    async def press(self, who, label, on=None, channel=None):
        """Press the newest such button that they can see, or the one on an earlier `Shown`."""
        channel = channel or self.channel
        for message in reversed(on.messages if on else self.seen_by(who, channel)):
            if any(button.label == label for button in components(message, discord.Button)):
                return await self._watch(who, channel, lambda: who.click(message, label=label))  # noqa: B023
        raise LookupError(f"{who.name} sees no button {label!r}")

    async def pick(self, who, label, channel=None):
        """Pick from the newest menu that offers this."""
        channel = channel or self.channel
        message, menu, option = [
            (message, menu, option)
            for message in self.seen_by(who, channel)
            for menu in components(message, discord.SelectMenu)
            for option in menu.options
            if option.label == label
        ][-1]
        return await self._watch(
            who, channel, lambda: who.select(message, [option.value], custom_id=menu.custom_id)
        )

    async def pick_members(self, who, placeholder, *members, channel=None):
        """Leave just these picked in the newest member menu whose placeholder starts so."""
        channel = channel or self.channel
        message, menu = [
            (message, menu)
            for message in self.seen_by(who, channel)
            for menu in components(message, discord.SelectMenu)
            if menu.type is discord.ComponentType.user_select and menu.placeholder.startswith(placeholder)
        ][-1]
        return await self._watch(who, channel, lambda: who.select(message, members, custom_id=menu.custom_id))

    async def fill(self, who, form, *typed, channel=None):
        """Submit the form that an earlier `Shown` opened, with its blanks in order."""
        values = {str(number): text for number, text in enumerate(typed)}
        return await self._watch(who, channel or self.channel, lambda: who.submit_modal(form.result, values))

    def seen_by(self, who, channel=None):
        """The channel's messages. Each look makes simcord build them all anew, so the last ones are kept."""
        channel = channel or self.channel
        if self._last_look != (channel.id, len(self.env.http_requests)):
            self._private.clear()
        if who.id not in self._private:
            return self._look(who, channel)
        return sorted(self._public + self._private[who.id], key=lambda message: message.id)

    def _look(self, who, channel):
        messages = channel.history(viewer=who)
        if self._last_look[0] != channel.id:
            self._private.clear()
        self._last_look = channel.id, len(self.env.http_requests)
        self._public = [message for message in messages if not message.flags.ephemeral]
        self._private[who.id] = [message for message in messages if message.flags.ephemeral]
        return messages

    async def _watch(self, who, channel, act):
        await self._mark_adult_channels()
        before = {message.id: message for message in self.seen_by(who, channel)}
        earlier_requests = len(self.env.http_requests)
        result = await act()
        changed = [
            message
            for message in self._look(who, channel)
            if message.author.bot and has_changed(message, before.get(message.id))
        ]
        return Shown(changed, result, pinged_by(self.env.http_requests[earlier_requests:]))

    async def _mark_adult_channels(self):
        # simcord has no age restriction, so it is set in the bot's own cache.
        if not all(self.bot.get_channel(channel.id) for channel in self._adult_channels):
            await self.env.settle()
        for channel in self._adult_channels:
            self.bot.get_channel(channel.id).nsfw = True


def new_bot(db):
    return client.Tussle(Config(shard_count=1), db, message_content=True)


async def take_off_age_flags(bot):
    """simcord refuses the flags, so they are kept for tests to see. It syncs when a command is first used."""
    bot.age_flags = {command.name: command.nsfw for command in bot.tree.get_commands()}
    for command in bot.tree.get_commands():
        command.nsfw = False


async def do_nothing(*_):
    pass


async def no_opening_odds(oracle, game, server):
    raise Refusal("Not in this test.")


def brisk(wait):
    """An `asyncio.wait` for simcord, which waits for the bot in naps of 50 ms, even once its last task ends.

    Its actions have no option for that, and most of them would take longer asleep than awake.
    """
    last = None

    def shortened(tasks, *, timeout=None, **options):
        nonlocal last
        if timeout == 0.05:
            timeout, last = 0.005 if tasks == last else 0, tasks
        return wait(tasks, timeout=timeout, **options)

    return shortened


def on_the_loop(pool, function, *args):
    """In place of waking a thread, for which simcord would look at every task again."""

    async def call():
        return function(*args)

    return asyncio.ensure_future(call())


@asynccontextmanager
async def simulated(database_url, pools=None):
    with patch.object(client, "sync_commands", take_off_age_flags):
        db = await Database.open(database_url)
        if pools:
            pools.lend_to(db)
        env = simcord.Env(new_bot(db), settle_timeout=60, strict_sync=False)
        try:
            # Chores would find nothing to do yet, and simcord allows a start only 5 s. A restart runs them.
            with patch.object(Chores, "on_ready", do_nothing):
                await env.start()
            yield env
        finally:
            await env.bot[Oracle].close()
            await env.shutdown()
            await db.close()
    env.raise_errors()


@pytest.fixture
async def sim_env(database_url, monkeypatch, request, shared_worker, shared_pools):
    """Challenge cards get their odds only in tests marked `opening_odds`, since that takes a solve."""
    for wait in WAITS:
        monkeypatch.setattr(wait, 3600)
    if not request.node.get_closest_marker("opening_odds"):
        monkeypatch.setattr(Oracle, "opening", no_opening_odds)
    if "tick" not in request.fixturenames:  # Only a new process takes up that clock.
        monkeypatch.setattr("tussle.odds.worker.Worker", lambda: shared_worker)
    monkeypatch.setattr(asyncio, "wait", brisk(asyncio.wait))
    # simcord would not end this pause between two commits while the second one waits for it.
    monkeypatch.setattr("tussle.kit.storage.database._SECONDS_TO_GATHER", 0)
    if not request.node.get_closest_marker("races"):
        monkeypatch.setattr(ThreadedConnections, "_call", on_the_loop)
    async with simulated(database_url, shared_pools) as env:
        yield env


@pytest.fixture
async def sim(sim_env, caplog):
    yield Sim(sim_env)
    errors = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert not errors, logging.Formatter().format(errors[0])
