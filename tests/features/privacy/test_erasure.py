"""After an erasure, no byte of the database tells of the member, whatever they did."""

import asyncio
import os
import random
import sqlite3
from contextlib import closing, suppress

import discord
import pytest

from tests.features.privacy.test_privacy import erase
from tests.support.discord import Shown, components
from tests.support.matches import duel, log_of, stored
from tests.support.settings import block
from tests.support.sheets import ROGUE, new_fighter, new_ziavra
from tussle.dice.sources import SeededDice
from tussle.features.matches.service.repository import Matches
from tussle.features.privacy import service as privacy
from tussle.kit.rate_limits import Limits
from tussle.kit.storage.engines import backend_at
from tussle.match.log import Log, discrepancies

SEEDS = int(os.environ.get("TEST_MONKEYS", 1))
GAMES = "ravenous", "basicbattles", "ziavra", "ziavra-classes"
NEVER_PRESSED = {"Odds", "Chart", "Erase it all", "Share"}
SELDOM_PRESSED = {"Stop", "Leave", "Decline", "End match", "Concede", "Fast-forward to the end"}


@pytest.fixture
def database_url(sqlite_url):
    """PostgreSQL's files are its own to clear."""
    return sqlite_url


@pytest.fixture
def traces(sqlite_url):
    """Which of a member's id and names the files have. SQLite writes an id as digits, or as eight bytes."""
    path = backend_at(sqlite_url).path

    def find(member, *names):
        content = b"".join(file.read_bytes() for file in path.parent.glob(f"{path.name}*"))
        wanted = [member.id.to_bytes(8), *(str(each).encode() for each in (member.id, member.name, *names))]
        return [each for each in wanted if each in content or each.lower() in content]

    return find


def every_command(sim, chance, game):
    """By name: who uses it, and with what. Each player's character is Sir and their name."""
    player, other = chance.sample([sim.alice, sim.bob, sim.carol], 2)
    gm, anyone = chance.choice([sim.gm] * 5 + [sim.visitor]), chance.choice([player, sim.gm])
    name = chance.choice([player.name, f"Sir {player.name}", player.mention, "Guard"])
    field, value = chance.choice(
        [("health", "1"), ("inside", f"Sir {other.name}"), ("inside", other.mention)]
    )
    own = f"{anyone.name}s"
    cast = chance.choice([{"player2": other}, {"npcs": "Guard"}, {"npcs": "3/2/3/2"}])
    bare = (
        "character show, character play, settings, help, rules, history, init show, init join, init next, "
        "init end, macro list, status, undo, log, move, record, ladder, stop, "
        "leave, table list"
    )
    return {command: (anyone, {}) for command in bare.split(", ")} | {
        "act": (anyone, {"action": chance.choice(["attack", "roll", "check"]), "target": name}),
        "balance": (anyone, {"game": own}),
        "game": (anyone, {"file": (f"{own}.toml", f"# By {anyone.name}".encode())}),
        "odds": (anyone, {"dice": own}),
        "challenge": (player, {"game": game, **chance.choice([{"opponent": other}, {"players": 2}])}),
        "character new": (player, {"game": game}),
        "character give": (player, {"to": other, "what": "1 gold"}),
        "character use": (player, {"what": "1 gold"}),
        "character import": (player, {"file": ("sheet.toml", ROGUE)}),
        "stats": (anyone, {"character": f"{own} hero", "set": f"{own}_luck=3"}),
        "init add": (anyone, {"npcs": f"{own} hound", "counters": "hp 5"}),
        "init set": (anyone, {"who": anyone.name, "value": "hp -1"}),
        "init condition": (anyone, {"who": anyone.name, "name": "Dazed"}),
        "init move": (anyone, {"who": anyone.name, "dice": "3"}),
        "init remove": (anyone, {"who": anyone.name}),
        "macro save": (anyone, {"name": own, "dice": "1d6"}),
        "macro delete": (anyone, {"name": own}),
        "roll": (anyone, {"dice": f"1d20 # {own} luck", "to": "gms_too"}),
        "table save": (anyone, {"name": own, "entries": f"{own} hat; a coat", "deck": True}),
        **{f"table {verb}": (anyone, {"name": own}) for verb in ("draw", "show", "delete")},
        "matches": (anyone, {}),
        "gm bestiary": (gm, {"save": "Guard"}),
        "gm award": (gm, {"xp": 2, "member": player}),
        "gm grant": (gm, chance.choice([{"member": player}, {}])),
        "party": (anyone, {}),
        "gm start": (gm, {"game": game, "player1": player, **cast}),
        **{f"gm {verb}": (gm, {}) for verb in ("advance", "rest")},
        "gm set": (chance.choice([gm, player]), {"who": name, "field": field, "value": value}),
        "gm condition": (gm, {"who": name, "name": "Dazed", "effect": "-1"}),
        "gm add": (gm, chance.choice([{"player": other}, {"npcs": "Guard"}])),
        "gm remove": (gm, {"who": name}),
        "gm order": (gm, {"first": name}),
        "gm end": (sim.visitor, {}),
    }


async def press_something(sim, chance, who):
    cards = [each for each in sim.seen_by(who)[-8:] if components(each, discord.Button)]
    if cards:
        card = Shown([chance.choice(cards[-2:])])
        label = chance.choice([card.buttons[0], chance.choice(card.buttons)])
        if label not in NEVER_PRESSED and (label not in SELDOM_PRESSED or chance.random() < 0.2):
            await sim.press(who, label, on=card)


async def seat_everyone(sim, game, chance):
    """Without this, few invitations would ever become matches."""
    if not await sim.bot[Matches].live(sim.channel.id):
        command = chance.choice(["challenge", "gm start"])
        who, options = every_command(sim, chance, game)[command]
        await sim.slash(who, command, **options)
        for who in (sim.alice, sim.bob, sim.carol):
            with suppress(LookupError):
                await sim.press(who, "Accept")
            await press_something(sim, chance, who)


@pytest.mark.parametrize("seed", range(SEEDS))
@pytest.mark.parametrize("game", GAMES)
async def test_no_byte_is_left_after_random_play_over_every_command(sim, traces, game, seed):
    chance, players = random.Random(f"{game}{seed}"), [sim.alice, sim.bob, sim.carol]
    sim.bot[Matches].dice, sim.bot[Limits].spend = SeededDice(seed), lambda member, limit: None
    sim.visitor = sim.guild.add_member(sim.env.create_user("Vesper"), roles=[sim.managers])
    # Others' blocks on a member are theirs, and stay.
    await block(sim, chance.choice(players), sim.member("Otto"))
    for who in players:
        await (new_fighter if game == "ziavra-classes" else new_ziavra)(sim, who, f"Sir {who.name}")
    commands = sorted(every_command(sim, chance, game))
    offered = [
        each for each in sim.bot.tree.walk_commands() if isinstance(each, discord.app_commands.Command)
    ]
    assert commands == sorted(each.qualified_name for each in offered)

    chance.shuffle(commands)
    for number, command in enumerate(commands):
        if number % 8 == 0:
            await seat_everyone(sim, game, chance)
        who, options = every_command(sim, chance, game)[command]
        await sim.slash(who, command, **options)
        await press_something(sim, chance, chance.choice([who, who, *players]))

    for who in chance.sample([*players, sim.gm, sim.visitor], 5):
        assert who not in players or traces(who)
        await privacy.erase(sim.bot[Matches], who.id)
        assert traces(who) == []


async def test_a_gm_who_only_ended_a_match_is_erased_from_it(sim, traces):
    await duel(sim)
    asked = await sim.slash(sim.gm, "gm end")
    await sim.press(sim.gm, asked.buttons[0])
    assert traces(sim.gm)
    await erase(sim, sim.gm)
    assert traces(sim.gm) == []


async def test_picking_a_build_leaves_an_npc_its_name(sim, traces):
    await sim.slash(sim.gm, "gm start", game="basicbattles", player1=sim.alice, npcs="3/2/3/2")
    await sim.press(sim.alice, "Accept")
    chooser = await sim.press(sim.gm, "Choose build")
    await sim.press(sim.gm, chooser.buttons[0])
    (match,) = await sim.bot[Matches].invitations(sim.channel.id, sim.gm.id)
    assert match.names == ["NPC", "Alice"]
    await erase(sim, sim.gm)
    assert traces(sim.gm) == []


@pytest.mark.parametrize("npc", ["Guard", "Gale"])
async def test_a_gms_name_does_not_stay_on_their_npc(sim, traces, npc):
    await sim.slash(sim.gm, "gm start", game="ravenous", player1=sim.alice, npcs=npc)
    await sim.press(sim.alice, "Accept")
    await erase(sim, sim.gm)
    assert traces(sim.gm) == []
    assert ("Guard" in (await stored(sim)).names) == (npc == "Guard")
    assert list(discrepancies(Log(**(await log_of(sim, sim.alice))[1]))) == []


async def test_erasing_beside_a_backup_does_not_wait_for_it_and_clears_the_log_afterwards(
    sim, traces, sqlite_url
):
    await duel(sim, character="Quillfeather")
    with closing(sqlite3.connect(backend_at(sqlite_url).path, isolation_level=None)) as backup:
        backup.execute("BEGIN")
        backup.execute("SELECT * FROM matches").fetchall()
        assert "erased" in (await erase(sim, sim.alice)).text
        assert "**" in (await sim.say(sim.bob, "!1d20")).text
        assert traces(sim.alice, "Quillfeather")
        backup.execute("COMMIT")
        async with asyncio.timeout(60):
            while traces(sim.alice, "Quillfeather"):  # noqa: ASYNC110
                await asyncio.sleep(0.05)
