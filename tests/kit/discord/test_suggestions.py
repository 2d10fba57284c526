"""What holds for the suggestions of every command."""

import asyncio
from unittest.mock import patch

import discord
import pytest
from discord import app_commands

from tests.support.sheets import DRAGON, grant, new_ziavra, start_scene
from tussle.kit.discord.labels import Suggestion, choices, clean_options
from tussle.kit.rate_limits import SUGGESTIONS, Limits
from tussle.kit.servers.service import Servers
from tussle.presets.catalog import host_catalog

Kind = discord.AppCommandOptionType


async def offered(sim, who, command, option, typed="", /, **filled):
    """Values by their labels."""
    sim.forget_rate_limits()
    found = await who.autocomplete(sim.channel, command, option, typed, **filled)
    return {each["name"]: each["value"] for each in found}


def as_read(label):
    data = {"options": [{"options": [{"value": label}]}]}
    clean_options(data)
    return data["options"][0]["options"][0]["value"]


async def test_every_command_reads_each_label_as_its_value(sim):
    await new_ziavra(sim, sim.gm, "Vex")
    await grant(sim, sim.gm, "Give an item", "Mail", "+1 Health Defense", "", "")
    await new_ziavra(sim, sim.alice, "Ilse")
    await sim.slash(sim.gm, "macro save", name="stab", dice="+".join(["1d6"] * 40))
    await start_scene(sim, "ziavra", sim.alice, npcs="2 Guard", dice=(1, 6, 5))
    await sim.slash(sim.gm, "gm remove", who="Guard 2")
    texts = {"game": "ziavra", "who": "Ilse", "field": "health hp", "action": "attack"}
    others = {Kind.user: sim.alice, Kind.integer: 1, Kind.attachment: ("empty.toml", b"")}

    cases = []
    for command in sim.bot.tree.walk_commands():
        parameters = command.parameters if isinstance(command, app_commands.Command) else []
        needed = {
            each.display_name: others.get(each.type, texts.get(each.name, "x"))
            for each in parameters
            if each.required
        }
        for option in (each.display_name for each in parameters if each.autocomplete):
            filled = {name: text for name, text in needed.items() if name != option and name in texts}
            found = await offered(sim, sim.gm, command.qualified_name, option, **filled)
            assert all(len(label) <= 100 and as_read(label) == value for label, value in found.items())
            cases += [(command.qualified_name, needed, option, *first) for first in [*found.items()][:1]]

    received, noted = [], set()

    @sim.bot.listen()
    async def on_app_command_completion(interaction, command):
        received.append(interaction.namespace)

    for name, needed, option, label, value in cases:
        await sim.slash(sim.bob, name, sim.general, **needed | {option: label})
        assert received.pop()[option] == value
        if label != value:
            noted.add(f"{name} {option}")
    assert noted >= {"challenge game", "roll dice", "macro delete name", "gm set field", "gm add npcs"}


async def test_each_games_label_names_that_game_to_a_command_and_to_its_other_suggestions(sim):
    await sim.say(sim.alice, "Hello")
    games = await offered(sim, sim.alice, "challenge", "game")
    assert set(games.values()) == set(host_catalog(None).presets)
    for label, name in games.items():
        by_label, by_name = [await sim.slash(sim.alice, "rules", game=each) for each in (label, name)]
        assert by_label.text == by_name.text
        assert "no game called" not in by_label.text
        assert await offered(sim, sim.alice, "challenge", "options", game=label)


async def test_a_macros_label_rolls_with_what_is_typed_after_it(sim):
    await sim.slash(sim.alice, "macro save", name="stab", dice="1d1+4")
    [label] = await sim.suggest(sim.alice, "roll", "dice", "stab")
    assert "**7**" in (await sim.slash(sim.alice, "roll", dice=f"{label}+2")).text


@pytest.mark.parametrize("length", [1, 50, 93, 94, 95, 96, 100])
@pytest.mark.parametrize("note", ["", "short", "long " * 40, "a · ‹b› c"])
def test_a_label_is_cut_in_its_note_and_never_in_its_value(length, note):
    [choice] = choices([Suggestion("v" * length, note)])
    assert len(choice.name) <= 100
    assert as_read(choice.name) == choice.value == "v" * length


@pytest.mark.parametrize("typed", ["Bob ‹he/him›", "Vex (ziavra)", "1d20 stab · damage"])
def test_what_people_write_is_no_note(typed):
    assert as_read(typed) == typed


async def test_past_their_limit_a_member_gets_no_suggestions_but_can_still_roll(sim):
    sim.bot[Limits].clock = lambda: 0
    for _ in range(239):
        sim.bot[Limits].spend(sim.alice.id, SUGGESTIONS)
    assert await sim.suggest(sim.alice, "challenge", "game")
    assert not await sim.suggest(sim.alice, "challenge", "game")
    assert await sim.suggest(sim.bob, "challenge", "game")
    assert "**5**" in (await sim.slash(sim.alice, "roll", dice="1d1+4")).text


@pytest.mark.races
async def test_keys_typed_after_a_restart_share_one_reading_of_the_uploads(sim):
    await sim.slash(sim.gm, "settings", upload=("dragons.toml", DRAGON))
    servers = Servers(sim.db, sim.bot.catalog)  # Just restarted, and yet to read ahead.
    with patch.object(servers, "with_uploads", wraps=servers.with_uploads) as reading:
        catalogs = await asyncio.gather(*(servers.catalog(sim.guild.id) for _ in range(5)))
    assert reading.call_count == 1
    assert all("dragons" in catalog.presets for catalog in catalogs)
