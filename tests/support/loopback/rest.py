"""The HTTP side: routes, and the faults that a test injects into them."""

import asyncio
import json
import re
import time
from dataclasses import dataclass, field

from aiohttp import web

from tests.support.loopback.messages import Messages, Refused
from tests.support.loopback.process import TOKEN
from tests.support.loopback.world import member, snowflake

_ERRORS = {
    403: (50013, "Missing Permissions"),
    404: (10062, "Unknown interaction"),
    429: (0, "You are being rate limited."),
    500: (0, "Internal Server Error"),
}


@dataclass
class Fault:
    """Answers the next requests whose method and path match with this status, and carries none out."""

    pattern: str
    status: int
    times: float
    delay: float
    struck: asyncio.Event = field(default_factory=asyncio.Event)


class Rest:
    def __init__(self, world, gateway):
        self.world, self.gateway = world, gateway
        self.messages = Messages(world, gateway)
        self.faults = []
        self.refusals = []
        """(Discord's code, or 0 for a route that is not modelled; details). Injected faults are left out."""
        self.syncs = 0
        self.logins_left = 1000
        self.portal = {"integration_types_config": {"0": {}, "1": {}}}
        """The application's settings."""
        self.latency = lambda: 0
        """Seconds for a request to get here and back."""
        self.posts_per_span, self.span = None, 5
        """A channel's limit, which is off unless set."""
        self._spans = {}

    async def serve(self, request):
        if not (delay := self.latency() / 2):
            return await self._serve_within_limit(request)
        await asyncio.sleep(delay)
        response = await self._serve_within_limit(request)
        await asyncio.sleep(delay)
        return response

    async def serve_file(self, request):
        return web.Response(body=self.world.files[request.match_info["id"]])

    async def _serve_within_limit(self, request):
        path, now = request.match_info["path"], time.monotonic()
        if not (
            self.posts_per_span and request.method == "POST" and re.fullmatch(r"channels/\d+/messages", path)
        ):
            return await self._serve(request)
        ends, used = self._spans.get(path, (0, 0))
        ends, used = self._spans[path] = (ends, used + 1) if now < ends else (now + self.span, 1)
        if used > self.posts_per_span:
            self.refusals.append((429, f"POST /{path}"))
            response = _json(429, {"message": _ERRORS[429][1], "retry_after": ends - now, "global": False})
        else:
            response = await self._serve(request)
        response.headers.update(
            {
                "X-RateLimit-Bucket": "posts",
                "X-RateLimit-Limit": str(self.posts_per_span),
                "X-RateLimit-Remaining": str(max(0, self.posts_per_span - used)),
                "X-RateLimit-Reset": str(time.time() + ends - now),
                "X-RateLimit-Reset-After": f"{ends - now + 0.001:.3f}",
            }
        )
        return response

    async def _serve(self, request):
        if request.content_type == "multipart/form-data":
            body = json.loads((await request.post()).get("payload_json", "{}"))
        else:
            body = await request.json() if request.can_read_body else {}
        path = request.match_info["path"]
        call = f"{request.method} /{path}"
        for fault in self.faults:
            if fault.times and re.search(fault.pattern, call):
                fault.times -= 1
                fault.struck.set()
                await asyncio.sleep(fault.delay)
                return _error(fault.status, *_ERRORS[fault.status])
        try:
            if request.headers.get("Authorization", f"Bot {TOKEN}") != f"Bot {TOKEN}":
                raise Refused(401, 0, "401: Unauthorized")
            result = await self._route(request, [request.method, *path.split("/")], body)
        except Refused as refusal:
            _, code, text = refusal.args
            self.refusals.append((code, f"{call}: {text}"))
            return _error(*refusal.args)
        return web.Response(status=204) if result is None else _json(200, result)

    async def _route(self, request, call, body):
        world = self.world
        match call:
            case ["POST", "interactions", _, token, "callback"]:
                return await self.messages.acknowledge(token, body["type"], body.get("data") or {})
            case [method, "webhooks", _, token, *rest]:
                return await self.messages.webhook(method, token, rest and rest[1], body)
            case [_, "channels", channel, *_] if channel not in world.channels_by_id:
                raise Refused(404, 10003, "Unknown Channel")
            case [_, "channels", channel, *_] if not world.may_reach(world.channels_by_id[channel]):
                raise Refused(403, 50001, "Missing Access")
            case ["PUT" | "POST", "channels", channel, "thread-members", "@me"]:
                return await self.gateway.add_to_thread(world.channels_by_id[channel])
            case ["POST", "channels", channel, "threads"]:
                thread = world.add_thread(body["name"], world.channels_by_id[channel])
                await self.gateway.add_to_thread(thread)
                return world.as_seen(thread)
            case ["POST", "channels", channel, "messages"]:
                return await self.messages.write("message", channel, None, body)
            case [method, "channels", _, "messages", message]:
                return await self.messages.existing(method, world.messages.get(message), body)
            case ["POST", "channels", _, "typing"]:
                return None
            case ["GET", "channels", channel]:
                return world.as_seen(world.channels_by_id[channel])
            case ["POST", "users", "@me", "channels"]:
                return world.channels["dm"]
            case ["GET", "users", "@me"]:
                return world.bot
            case ["GET", "guilds", _, "members", user]:
                if found := [each for each in world.people.values() if each["id"] == user]:
                    return member(found[0])
                raise Refused(404, 10007, "Unknown Member")
            case ["GET", *_, "applications", "@me"]:
                return self._application()
            case ["GET", "gateway", "bot"]:
                limit = {"total": 1000, "remaining": self.logins_left, "reset_after": 7_200_000}
                limit["max_concurrency"] = 1
                return {"url": f"ws://{request.host}/ws", "shards": 1, "session_start_limit": limit}
            case ["GET" | "PUT" as method, "applications", application, "commands"]:
                if method == "PUT":
                    allowed = set(map(int, self.portal["integration_types_config"]))
                    if any(not allowed.issuperset(each.get("integration_types") or ()) for each in body):
                        raise Refused(400, 50035, "Invalid Form Body: that integration type is not enabled")
                    self.syncs += 1
                    world.commands = [
                        each | {"id": snowflake(), "application_id": application} for each in body
                    ]
                return world.commands
        raise Refused(404, 0, "this route is not modelled")

    def _application(self):
        return {
            "id": self.world.bot["id"],
            "name": "bot",
            "description": "",
            "icon": None,
            "verify_key": "",
            "bot_public": False,
            "bot_require_code_grant": False,
            "owner": self.world.people["owner"],
            "flags": self.gateway.content_intent_enabled << 19,
            **self.portal,
        }


def _error(status, code, text):
    return _json(status, {"code": code, "message": text, "retry_after": 0.2, "global": False})


def _json(status, body):
    # Not json_response(): it appends a charset, and discord.py then treats the body as text.
    # Without Via, discord.py takes a 429 for a ban by Cloudflare.
    content = json.dumps(body).encode()
    return web.Response(status=status, body=content, content_type="application/json", headers={"Via": "1.1"})
