"""The fake as a test drives it: run a bot, act as members, read the replies, break things."""

import asyncio
from contextlib import asynccontextmanager

from aiohttp import web

from tests.support.loopback.gateway import Gateway
from tests.support.loopback.process import guarded
from tests.support.loopback.rest import Fault, Rest
from tests.support.loopback.world import (
    ALL_PERMISSIONS,
    PRIVATE_THREAD,
    Interaction,
    World,
    components_of,
    member,
    snowflake,
)

COMMAND, PRESS, SUGGEST, SUBMIT = 2, 3, 4, 5
USER_OPTION, CHANNEL_OPTION, FILE_OPTION = 6, 7, 11
MEMBER_MENU = 5


class FakeDiscord:
    def __init__(self, *, servers=1, rooms=0, forked=False):
        self.forked = forked
        """Whether `tussle` starts with its code loaded already. Benchmarks must pay for that."""
        self.world = World(servers, rooms)
        self.gateway = Gateway(self.world)
        self.rest = Rest(self.world, self.gateway)

    async def __aenter__(self):
        app = web.Application(client_max_size=25 << 20)
        app.router.add_get("/ws", self.gateway.serve)
        app.router.add_get("/files/{id}", self.rest.serve_file)
        app.router.add_route("*", "/api/v10/{path:.*}", self.rest.serve)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=1024).start()
        self.url = f"http://127.0.0.1:{self._runner.addresses[0][1]}"
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    def start(self, argv, **env):
        """Starts a program aimed here, and stops it on leaving the block."""
        return guarded(argv, self.url, env, forked=self.forked)

    @asynccontextmanager
    async def run(self, argv, **env):
        """As `start`, but waits for the bot to log in."""
        logins = self.gateway.logins
        async with self.start(argv, **env) as program:
            await program.until(lambda: self.gateway.logins > logins)
            yield program

    def mention(self, name):
        return f"<@{self.world.people[name]['id']}>"

    async def say(self, name, channel, text):
        place = self.world.channels[channel]
        message = self.world.new_message(place["id"], self.world.people[name], text)
        if self.mention("bot") in text:
            message["mentions"] = [self.world.bot]
            if place["type"] == PRIVATE_THREAD:
                await self.gateway.add_to_thread(place)
        elif "guild_id" in message and not self.gateway.session_for(message["guild_id"]).reads_messages:
            message["content"] = ""
        if self.world.hears(place):
            await self._send("MESSAGE_CREATE", message)

    async def slash(self, name, channel, command, /, **options):
        """Sent even where Discord would hide the command. A member is a name, and a file (name, content)."""
        return await self._interact(COMMAND, name, self.world.channels[channel], self._call(command, options))

    async def suggest(self, name, channel, command, option, typed, /, **filled):
        """The answer's message has the `choices`."""
        data = self._call(command, filled | {option: typed}, focused=option)
        return await self._interact(SUGGEST, name, self.world.channels[channel], data)

    def _call(self, command, options, focused=None):
        top, *path = command.split()
        spec = next(each for each in self.world.commands if each["name"] == top)
        resolved = {"users": {}, "members": {}, "channels": {}, "attachments": {}}
        data = node = {"id": spec["id"], "name": top, "type": 1, "resolved": resolved}
        for part in path:
            spec = next(each for each in spec["options"] if each["name"] == part)
            node["options"] = [{"name": part, "type": spec["type"]}]
            node = node["options"][0]
        types = {each["name"]: each["type"] for each in spec.get("options", ())}
        node["options"] = []
        for key, value in options.items():
            if types[key] == USER_OPTION:
                user = self.world.people[value]
                value = user["id"]
                resolved["users"][value], resolved["members"][value] = user, member(user)
            elif types[key] == CHANNEL_OPTION:
                channel = self.world.channels[value]
                value = channel["id"]
                resolved["channels"][value] = channel | {"permissions": ALL_PERMISSIONS}
            elif types[key] == FILE_OPTION:
                (filename, content), value = value, snowflake()
                self.world.files[value], url = content, f"{self.url}/files/{value}"
                file = {"id": value, "filename": filename, "size": len(content)}
                resolved["attachments"][value] = file | {"url": url, "proxy_url": url}
            focus = {"focused": True} if key == focused else {}
            node["options"].append({"name": key, "type": types[key], "value": value} | focus)
        return data

    async def press(self, name, card, label):
        """Presses a button as that reply showed it, so an older reply acts as a stale client."""
        channel = self.world.channels_by_id[card.message["channel_id"]]
        data = {"component_type": 2, "custom_id": card.buttons[label]}
        return await self._interact(PRESS, name, channel, data, card.message)

    async def pick(self, name, card, label):
        """From a menu on that reply."""
        (data,) = (
            {"component_type": 3, "custom_id": menu["custom_id"], "values": [option["value"]]}
            for menu in components_of(card.message)
            for option in menu.get("options", ())
            if option["label"] == label
        )
        channel = self.world.channels_by_id[card.message["channel_id"]]
        return await self._interact(PRESS, name, channel, data, card.message)

    async def pick_members(self, name, card, placeholder, *names):
        """From the member menu on that reply whose placeholder starts so."""
        menus = (each for each in components_of(card.message) if each["type"] == MEMBER_MENU)
        (menu,) = (each for each in menus if each["placeholder"].startswith(placeholder))
        users = {self.world.people[each]["id"]: self.world.people[each] for each in names}
        resolved = {"users": users, "members": {id: member(user) for id, user in users.items()}}
        data = {"component_type": MEMBER_MENU, "custom_id": menu["custom_id"], "values": list(users)}
        channel = self.world.channels_by_id[card.message["channel_id"]]
        return await self._interact(PRESS, name, channel, data | {"resolved": resolved}, card.message)

    async def fill(self, name, form, *typed):
        """Submits the form that a reply opened, with its blanks in order."""
        while "Open the form" in form.buttons:  # A busy bot had it ready too late.
            form = await self.answer(await self.press(name, form, "Open the form"))
        blanks = [
            {"type": 18, "component": {"type": 4, "custom_id": str(number), "value": text}}
            for number, text in enumerate(typed)
        ]
        data = {"custom_id": form.message["custom_id"], "components": blanks}
        return await self._interact(SUBMIT, name, self.world.channels_by_id[form.message["channel_id"]], data)

    async def answer(self, interaction):
        """The first reply to an interaction that shows anything."""
        async with asyncio.timeout(30):  # `wait_for` loses a cancellation that comes with the answer.
            return await asyncio.shield(interaction.answer)

    async def next_reply(self, channel):
        """The oldest unread thing that the bot did in a channel."""
        async with asyncio.timeout(30):
            return await self.world.unread[self.world.channels[channel]["id"]].get()

    def take_replies(self, channel):
        """Everything unread in a channel."""
        unread = self.world.unread[self.world.channels[channel]["id"]]
        return [unread.get_nowait() for _ in range(unread.qsize())]

    async def repeat_event(self):
        """Sends what a member last did once more, under the same id."""
        await self.gateway.dispatch(*self._last_event)

    def fail(self, pattern, status, *, times=1, delay=0):
        self.rest.faults.append(fault := Fault(pattern, status, times, delay))
        return fault

    def delete_message(self, reply):
        del self.world.messages[reply.message["id"]]

    async def delete_channel(self, channel):
        deleted = self.world.channels_by_id.pop(self.world.channels[channel]["id"])
        await self.gateway.dispatch("CHANNEL_DELETE", deleted)

    async def set_age_restricted(self, channel, restricted):
        self.world.channels[channel]["nsfw"] = restricted
        await self.gateway.dispatch("CHANNEL_UPDATE", self.world.channels[channel])

    async def hide(self, channel):
        """Takes View Channel from the bot. Commands still arrive."""
        self.world.hidden.add(self.world.channels[channel]["id"])
        await self.gateway.dispatch("CHANNEL_UPDATE", self.world.as_seen(self.world.channels[channel]))

    async def set_nsfw_level(self, level):
        """Of the first server. Its channels keep their own flags."""
        self.world.nsfw_level = level
        await self.gateway.dispatch("GUILD_UPDATE", self.world.server(self.world.server_ids[0]))

    async def _interact(self, kind, name, channel, data, shown=None):
        source = shown and self.world.messages.get(shown["id"], shown)
        interaction = Interaction(snowflake(), channel["id"], self.world.people[name], source)
        token = f"token{interaction.id}"
        self.world.interactions[token] = interaction
        user, server = self.world.people[name], channel.get("guild_id")
        is_hidden = self.world.hidden & {channel["id"], channel.get("parent_id")}
        event = {
            "id": interaction.id,
            "token": token,
            "type": kind,
            "version": 1,
            "data": data,
            "application_id": self.world.bot["id"],
            "channel_id": channel["id"],
            "channel": channel,
            "locale": "en-US",
            "app_permissions": "0" if is_hidden else ALL_PERMISSIONS,
            "attachment_size_limit": 10 << 20,
            "authorizing_integration_owners": {"0": server or "0"},
        }
        if server:
            event |= {"context": 0, "guild_id": server, "member": member(user)}
        else:
            event |= {"context": 1, "user": user}
        if shown:
            event["message"] = shown
        await self._send("INTERACTION_CREATE", event)
        return interaction

    async def _send(self, event, data):
        self._last_event = event, data
        await self.gateway.dispatch(event, data)
