"""Runs first in each child process: aims discord.py at the fake, and forbids every other host."""

import os
import sys


def loopback_only(event, args):
    if event == "socket.getaddrinfo":
        host = args[0]
    elif event == "socket.connect" and isinstance(args[1], tuple):
        host = args[1][0]
    else:
        return
    if host not in (None, "127.0.0.1", "::1", "localhost"):
        raise PermissionError(f"only loopback is allowed here, not {host!r}")


try:
    sys.addaudithook(loopback_only)
    # The odds worker never speaks to Discord: it keeps the guard, and is spared the import.
    is_a_worker = any(word.startswith("from multiprocessing.") for word in sys.orig_argv)
    if "discord" in sys.modules or not is_a_worker:
        import discord
        import yarl

        url = yarl.URL(os.environ["FAKE_DISCORD_URL"])
        discord.http.Route.BASE = str(url / "api/v10")
        discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = url.with_scheme("ws") / "ws"
        discord.Asset.BASE = str(url / "cdn")
except BaseException as error:
    # Python would carry on after an exception here, with the real hosts still in place.
    print("could not aim discord.py at loopback:", repr(error), file=sys.stderr, flush=True)
    os._exit(97)
