"""What the host sees when the bot starts, fails to, and stops."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

from tests.support.database import needs_postgres
from tests.support.loopback import TOKEN, TUSSLE, TUSSLE_BOT
from tests.support.loopback.duel import Duel
from tussle.kit.storage.engines import backend_at


async def outcome(fake, argv=TUSSLE_BOT, **env):
    async with fake.start(argv, **env) as program:
        code = await program.exit_code()
        assert "Traceback" not in program.log
        assert fake.gateway.logins == 0
        return code, program.log


async def test_first_start_clean_stop_and_second_start(fake, tmp_path):
    url = f"sqlite:///{tmp_path / 'tussle.sqlite3'}"
    fake.forked = False
    async with fake.run(TUSSLE, DATABASE_URL=url, LOG_LEVEL="debug") as bot:
        await fake.say("mara", "general", "!1d1+41 a private comment")
        assert "42" in (await fake.next_reply("general")).content
        await bot.until(lambda: "Online in 2 servers" in bot.log)
        bot.process.terminate()
        assert await bot.exit_code() == 0
        assert f"client_id={fake.world.bot['id']}" in bot.log
        assert "permissions=309237763072" in bot.log
        assert bot.log.endswith("Stopped\n")
        for unwanted in (TOKEN, "private comment", "WARNING", "ERROR", "Warning"):
            assert unwanted not in bot.log
    assert [path.name for path in tmp_path.iterdir() if path.suffix != ".lock"] == [
        "tussle.sqlite3"
    ]  # its journal is folded in

    fake.forked = True
    async with fake.run(TUSSLE_BOT, DATABASE_URL=url):
        assert fake.rest.syncs == 1
    assert fake.rest.refusals == []


async def test_a_stop_lets_a_reply_under_way_finish(fake):
    async with fake.run(TUSSLE_BOT) as bot:
        limited = fake.fail("POST /channels", 429, delay=0.3)
        await fake.say("mara", "general", "!1d1+41")
        await bot.until(limited.struck.is_set)
        bot.process.terminate()
        assert await bot.exit_code() == 0
        assert ["42" in reply.content for reply in fake.take_replies("general")] == [True]


async def test_without_the_intent_it_says_so_and_carries_on(fake):
    fake.gateway.content_intent_enabled = False
    async with fake.run(TUSSLE_BOT) as bot:
        assert "Message Content Intent is off" in bot.log
        await fake.say("mara", "general", f"{fake.mention('bot')} 1d1+41")
        assert "42" in (await fake.next_reply("general")).content
        assert "43" in (await fake.answer(await fake.slash("mara", "general", "roll", dice="1d1+42"))).content


async def test_a_broken_rule_set_is_named_and_the_rest_are_played(fake, tmp_path):
    (tmp_path / "mine.toml").write_text('base = "ravenus"')
    async with fake.run(TUSSLE_BOT, RULESETS_DIR=str(tmp_path)) as bot:
        assert "A rule set was left out. mine.toml" in bot.log
        await Duel(fake, "adult").begin()


@pytest.mark.parametrize(("code", "advice"), [(4004, "Reset Token"), (4011, "Raise SHARD_COUNT")])
async def test_being_sent_away_by_discord_names_the_fix_and_asks_for_no_restart(fake, code, advice):
    async with fake.run(TUSSLE_BOT) as bot:
        await fake.gateway.close(code)
        assert await bot.exit_code() == 2
        assert advice in bot.log.splitlines()[-1]


@pytest.mark.parametrize(
    ("env", "advice"),
    [
        ({"DISCORD_TOKEN": ""}, "DISCORD_TOKEN is not set"),
        ({"DISCORD_TOKEN": "hunter2"}, "Discord refused DISCORD_TOKEN"),
        ({"DISCORD_TOKEN": "“hunter2”"}, "Paste the token again"),
        ({"DATABASE_URL": "sqlite:///."}, "Let this user write that file"),
    ],
)
async def test_a_fault_of_the_hosts_names_its_fix_and_asks_for_no_restart(fake, env, advice):
    code, log = await outcome(fake, **env)
    assert code == 2
    assert advice in log
    assert "hunter2" not in log


async def test_an_outage_of_discords_asks_for_a_restart(fake):
    fake.fail("users/@me", 403)
    code, log = await outcome(fake)
    assert (code, "Cannot reach Discord" in log) == (75, True)


@needs_postgres
async def test_an_outage_of_postgres_asks_for_a_restart(fake, tmp_path):
    code, log = await outcome(fake, DATABASE_URL=f"postgres://me:hunter2@/tussle?host={tmp_path}")
    assert (code, "Check that its server is running" in log) == (75, True)
    assert "hunter2" not in log


async def test_the_last_logins_of_the_day_are_not_spent(fake):
    fake.rest.logins_left = 3
    async with fake.start(TUSSLE_BOT) as bot:
        await bot.until(lambda: "Waiting 120 minutes" in bot.log)
        await asyncio.sleep(0.3)
        bot.process.terminate()
        assert await bot.exit_code() == 0
    assert fake.gateway.logins == 0


async def test_doctor_passes_a_sound_set_up_and_changes_nothing(fake, sqlite_url):
    before = backend_at(sqlite_url).path.read_bytes()
    code, log = await outcome(fake, (*TUSSLE, "doctor"), DATABASE_URL=sqlite_url)
    assert code == 0
    assert [line.partition(":")[0] for line in log.splitlines()] == [
        "ok  Token",
        "ok  Intent",
        "ok  Database",
        "ok  Rule sets",
    ]
    assert backend_at(sqlite_url).path.read_bytes() == before


async def test_doctor_lists_every_fault_at_once(fake, sqlite_url, tmp_path):
    fake.gateway.content_intent_enabled = False
    (tmp_path / "mine.toml").write_text('base = "ravenus"')
    with closing(sqlite3.connect(backend_at(sqlite_url).path)) as connection, connection:
        connection.execute("UPDATE alembic_version SET version_num = 'future'")
    code, log = await outcome(fake, (*TUSSLE, "doctor"), DATABASE_URL=sqlite_url, RULESETS_DIR=str(tmp_path))
    assert code == 2
    for fault in ("FIX Intent", "newer Tussle", "FIX Rule sets: mine.toml"):
        assert fault in log
