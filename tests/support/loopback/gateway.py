"""The websocket side: one session per shard, which replays what was missed on resuming."""

from collections import deque
from contextlib import suppress
from dataclasses import dataclass, field

from aiohttp import WSMsgType, web

from tests.support.loopback.world import snowflake

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, INVALID_SESSION, HELLO, HEARTBEAT_ACK = 0, 1, 2, 6, 9, 10, 11
CONTENT_INTENT = 1 << 15


@dataclass
class Session:
    socket: web.WebSocketResponse | None
    request: web.Request
    reads_messages: bool
    id: str = field(default_factory=snowflake)
    sequence: int = 0
    backlog: deque = field(default_factory=lambda: deque(maxlen=1000))

    async def send(self, event, data):
        self.sequence += 1
        self.backlog.append(frame := {"op": DISPATCH, "t": event, "s": self.sequence, "d": data})
        if self.socket is not None:
            with suppress(ConnectionError):
                await self.socket.send_json(frame)


class Gateway:
    def __init__(self, world):
        self.world = world
        self.content_intent_enabled = True
        self.logins = self.resumes = 0
        self._sessions = {}
        """By server id. Direct messages go to the first server's, which is on shard 0."""

    def session_for(self, server_id):
        return self._sessions[server_id if server_id in self.world.server_ids else self.world.server_ids[0]]

    async def dispatch(self, event, data):
        await self.session_for(data.get("guild_id")).send(event, data)

    async def add_to_thread(self, thread):
        self.world.joined.add(thread["id"])
        await self.dispatch("THREAD_CREATE", self.world.as_seen(thread))

    def cut(self):
        """Drops every connection without a goodbye, as a network does."""
        for session in self._sessions.values():
            session.socket = None
            session.request.transport.abort()

    async def invalidate(self):
        """Tells the first shard that its session is gone for good, as Discord does after an outage."""
        await self.session_for(None).socket.send_json({"op": INVALID_SESSION, "d": False})

    async def close(self, code):
        """Ends the first shard's session with one of Discord's close codes."""
        # `close` would hang up before the bot has answered, and it might then see no code.
        await self.session_for(None).socket.send_frame(code.to_bytes(2), WSMsgType.CLOSE)

    async def serve(self, request):
        socket = web.WebSocketResponse(compress=False)  # discord.py takes plain text frames too
        await socket.prepare(request)
        await socket.send_json({"op": HELLO, "d": {"heartbeat_interval": 41250}})
        async for raw in socket:
            if raw.type is not WSMsgType.TEXT:
                break
            frame = raw.json()
            if frame["op"] == HEARTBEAT:
                await socket.send_json({"op": HEARTBEAT_ACK})
            elif frame["op"] == IDENTIFY:
                await self._identify(socket, request, frame["d"])
            elif frame["op"] == RESUME:
                await self._resume(socket, request, frame["d"])
        return socket

    async def _identify(self, socket, request, data):
        session = Session(socket, request, reads_messages=bool(data["intents"] & CONTENT_INTENT))
        if session.reads_messages and not self.content_intent_enabled:
            await socket.close(code=4014)
        else:
            shard, count = data.get("shard", (0, 1))
            servers = [each for each in self.world.server_ids if (int(each) >> 22) % count == shard]
            ready = {
                "v": 10,
                "user": self.world.bot,
                "session_id": session.id,
                "shard": [shard, count],
                "resume_gateway_url": f"ws://{request.host}/ws",
                "application": {"id": self.world.bot["id"], "flags": 0},
                "guilds": [{"id": server, "unavailable": True} for server in servers],
            }
            await session.send("READY", ready)
            for server in servers:
                await session.send("GUILD_CREATE", self.world.server(server))
                self._sessions[server] = session
        self.logins += 1

    async def _resume(self, socket, request, data):
        session = next(each for each in self._sessions.values() if each.id == data["session_id"])
        seen = data["seq"]
        while missed := next((frame for frame in session.backlog if frame["s"] > seen), None):
            await socket.send_json(missed)
            seen = missed["s"]
        session.socket, session.request = socket, request
        await session.send("RESUMED", {})
        self.resumes += 1
