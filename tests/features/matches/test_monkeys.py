"""Members who press any button that they can see, however old, and use any command at any time."""

import os
import random

import discord
import pytest

from tests.support.discord import Shown, components
from tests.support.matches import log_of
from tests.support.sheets import new_fighter, new_ziavra
from tussle.dice.sources import SeededDice
from tussle.features.matches.service.repository import Matches
from tussle.kit.rate_limits import Limits
from tussle.match.log import Log, discrepancies

SEEDS = int(os.environ.get("TEST_MONKEYS", 1))
SLOW_BUTTONS = {"Odds", "Chart"}
RARE_BUTTONS = {"Stop", "Leave", "Decline", "End match", "Concede", "Fast-forward to the end"}
GAMES = {
    "ravenous-conquest": {"options": "rounds_to_win=2, fatigue=on, pregnancy_risk=on"},
    "basicbattles": {"options": "energy=6"},
    "ziavra": {},
    "ziavra-classes": {},
}


def any_command(sim, chance, game):
    player, other = chance.sample([sim.alice, sim.bob, sim.carol], 2)
    name = chance.choice(["Alice", "Bob", "Vex", "Guard", "Guard 1", "Guard 2, Bob"])
    npcs = {
        "npcs": chance.choice(["2 Guard", "Guard", ""]),
        "hidden": "ziavra" in game and chance.random() < 0.5,
    }
    field, value = chance.choice(
        [("health", "1"), ("life", "0"), ("inside", name), ("tokens", "0"), ("energy", "1")]
    )
    return chance.choice(
        [
            (player, "challenge", {"opponent": other, "game": game, **GAMES[game]}),
            (sim.gm, "gm start", {"player1": player, "player2": other, "game": game, **GAMES[game]}),
            (sim.gm, "gm start", {"player1": player, "game": game, **npcs, **GAMES[game]}),
            (sim.gm, "gm add", chance.choice([{"player": player}, npcs])),
            (sim.gm, "gm set", {"who": name, "field": field, "value": value}),
            (sim.gm, *chance.choice([("gm remove", {"who": name}), ("gm order", {"first": name})])),
            (sim.gm, chance.choice(["gm advance", "gm rest", "undo"]), {}),
            (sim.gm, "gm award", {"xp": 2}),
            (player, chance.choice(["status", "undo", "character show"]), {}),
            (player, "act", {"action": chance.choice(["attack", "roll", "pass", "check"])}),
            (chance.choice([player, sim.gm]), chance.choice(["status"] * 4 + ["stop", "leave"]), {}),
        ]
    )


async def any_press(sim, chance):
    who = chance.choice([sim.alice, sim.bob, sim.carol, sim.gm])
    cards = [each for each in sim.seen_by(who)[-30:] if components(each, discord.Button)]
    if cards:
        card = Shown([chance.choice(cards if chance.random() < 0.15 else cards[-2:])])
        label = chance.choice([card.buttons[0], chance.choice(card.buttons)])
        if label not in SLOW_BUTTONS and (label not in RARE_BUTTONS or chance.random() < 0.2):
            assert (await sim.press(who, label, on=card)).result.acknowledged, label


@pytest.mark.parametrize("seed", range(SEEDS))
@pytest.mark.parametrize("game", GAMES)
async def test_everything_is_answered_nothing_breaks_and_the_log_verifies(sim, game, seed):
    chance, matches = random.Random(f"{game}{seed}"), sim.bot[Matches]
    matches.dice, sim.bot[Limits].spend = SeededDice(seed), lambda member, limit: None
    await (new_fighter if game == "ziavra-classes" else new_ziavra)(sim, sim.alice, "Vex")
    for _ in range(120):
        if chance.random() < 0.3:
            who, command, options = any_command(sim, chance, game)
            assert (await sim.slash(who, command, **options)).messages, command
        else:
            await any_press(sim, chance)
        if match := await matches.latest(sim.channel.id):
            assert match == await matches.read(match.id)
    if match:
        reader = next(each for each in (sim.gm, sim.alice, sim.bob, sim.carol) if match.has_had(each.id))
        assert list(discrepancies(Log(**(await log_of(sim, reader))[1]))) == []
