"""Whoever is needed is pinged, and a Stop brings no pressure."""

import random

import discord
import pytest

from tests.features.privacy.test_privacy import erase
from tests.support.discord import Shown, components
from tests.support.matches import (
    STORY,
    accept_with_a_sample,
    alice_wins,
    duel,
    gm_invites,
    load_dice,
    play_round,
)
from tests.support.settings import block
from tussle.dice.sources import SeededDice
from tussle.features.matches.service.repository import Matches
from tussle.kit.rate_limits import Limits
from tussle.match.model import Status
from tussle.presets.catalog import shipped

IDLE = {"Odds", "Chart", "Log", "Rules", "Share", "Rematch", "Accept as…", "Type a build", "Move to a thread"}
IDLE |= {"Change terms"}
ENDING = {"Decline", "Withdraw", "Leave", "End match", "Concede", "Fast-forward", "Fast-forward to the end"}
TABLES = [
    *((each.name, "duel") for each in shipped() if each.name.count("-") == 0),
    ("ziavra-classes", "duel"),
    ("ravenous-evade", "group"),
    ("ziavra", "scene"),
]


def notified(shown, newest_before):
    """Discord notifies only of a mention in the text of a new message."""
    text = " ".join(each.content for each in shown.messages if each.id > newest_before)
    return {member for member in shown.pinged if f"<@{member}>" in text}


def needed(match):
    """Read from the match itself, and not from the rule under test."""
    if match.status == Status.PAUSED or match.closed:
        return set()
    return {
        *((member, "turn") for member in match.awaited_members),
        *((member, "agree") for member in (match.still_to_agree(match.proposal) if match.proposal else ())),
        *((player.member, "seat") for player in match.invited if player.member and not player.ready),
        *((match.players[seat].member, "post") for seat in match.to_post[:1]),
    }


async def anything(sim, chance, who, match):
    luck = chance.random() if match.head else 1
    if luck < 0.2:
        return await sim.say(who, chance.choice([STORY, STORY, f"{STORY} !1d20", "!undo"]))
    if luck < 0.23:
        return await sim.slash(who, "stop")
    cards = [each for each in sim.seen_by(who)[-6:] if components(each, discord.Button)]
    card = Shown([chance.choice(cards[-2:])]) if cards else await sim.slash(who, "status")
    labels = [label for label in card.buttons if label not in IDLE | ENDING | {"Stop", "More"}]
    return await sim.press(who, chance.choice([labels[0], *labels]), on=card) if labels else Shown([])


@pytest.mark.parametrize(("game", "table"), TABLES)
async def test_in_random_play_just_those_who_are_needed_are_pinged(sim, game, table):
    chance, matches = random.Random(game + table), sim.bot[Matches]
    matches.dice, sim.bot[Limits].spend = SeededDice(1), lambda member, limit: None
    if table == "scene":
        sent = await sim.slash(
            sim.gm, "gm start", game=game, player1=sim.alice, player2=sim.bob, npcs="Guard"
        )
    else:
        third = {"players": 3} if table == "group" else {}
        sent = await sim.slash(sim.alice, "challenge", game=game, opponent=sim.bob, **third)
    assert sim.bob.id in sent.pinged
    people = [sim.alice, sim.bob, *{"group": [sim.carol], "scene": [sim.gm]}.get(table, [])]
    (match,), asked_back = matches.memory.by_id.values(), set()

    for _ in range(40):
        before, newest = match, sim.seen_by(sim.alice)[-1].id
        awaited = [each for each in people if each.id in dict(needed(before))]
        who = chance.choice(awaited * 3 + people)
        pinged = notified(await anything(sim, chance, who, match), newest)
        match = await matches.get(match.id)

        if match.status == Status.PAUSED or match.closed:
            asks = match.proposal and not before.proposal
            assert pinged == (set(match.members) - {who.id} - asked_back if asks else set())
            asked_back |= pinged
            continue
        asked_back.clear()
        newly = {member for member, _ in needed(match) - needed(before)}
        has_joined = len(match.players) > len(before.players)  # That leaves it the same turn.
        if match.head != before.head and not (match.is_run_by(who.id) or has_joined):
            newly |= match.awaited_members
        answered = before.proposal.agreed[:1] if before.proposal and not match.proposal else ()
        result = match.members if match.status == Status.OVER and match.card != before.card else ()
        if match.head and not before.head and match.is_among_strangers:
            result = match.members  # The first card tells strangers who plays.
        second = [match.players[seat].member for seat in before.to_post[1:] if who.id == before.next_poster]
        assert newly - {who.id} <= pinged <= {*dict(needed(match)), *answered, *result, *second} - {who.id}
        assert match != before or not pinged
    assert match.head, "play has begun"


async def test_a_partners_build_pings_the_one_who_has_yet_to_choose(sim):
    await duel(sim, "basicbattles")
    chosen = await sim.fill(sim.bob, await sim.press(sim.bob, "Type a build"), "3/2/3/2")
    assert (chosen.pinged, chosen.buttons[0]) == ({sim.alice.id}, "Choose build")


async def test_a_refusal_pings_the_one_who_asked_though_they_have_rolled(sim):
    await duel(sim)
    await sim.press(sim.alice, "Roll")
    asked = await sim.slash(sim.alice, "undo")
    assert notified(await sim.press(sim.bob, "Refuse"), asked.messages[-1].id) == {sim.alice.id}


async def test_prey_who_rolled_first_and_won_is_pinged_to_post(sim):
    load_dice(sim, 3, 4, 1, 2)
    await sim.slash(sim.alice, "challenge", game="escape", players=3)
    for who in (sim.bob, sim.carol):
        await sim.press(who, "Accept")
    load_dice(sim, 15, 3)
    await sim.press(sim.bob, "Roll")
    won = await sim.press(sim.alice, "Roll")
    assert won.pinged == {sim.bob.id, sim.carol.id}
    assert won.messages[0].content.endswith(f"Your post, <@{sim.bob.id}>.")


@pytest.mark.parametrize("blocked", [False, True])
async def test_asking_to_go_on_pings_once_and_reads_the_same_across_a_block(sim, blocked):
    await duel(sim)
    await play_round(sim, 15, 3)
    if blocked:
        await block(sim, sim.bob, sim.alice)
    await sim.slash(sim.bob, "stop")
    assert not (await sim.say(sim.alice, STORY)).messages
    asked = await sim.press(sim.alice, "Go on")
    assert asked.pinged == (set() if blocked else {sim.bob.id})
    line = asked.messages[-1]
    assert line.content == f"<@{sim.bob.id}>: a player is ready to go on. You need not answer."
    assert not line.interaction_metadata

    await sim.restart()
    await sim.slash(sim.alice, "stop")
    assert not (await sim.press(sim.alice, "Go on")).pinged
    await sim.press(sim.bob, "Go on")
    await sim.slash(sim.bob, "stop")
    assert (await sim.press(sim.alice, "Go on")).pinged == asked.pinged


async def test_asking_to_go_on_after_a_result_gives_no_block_away(sim):
    await duel(sim)
    await alice_wins(sim)
    await block(sim, sim.bob, sim.alice)
    await sim.slash(sim.bob, "stop")
    asked = await sim.press(sim.alice, "Go on")
    assert ("a player is ready to go on" in asked.text, asked.pinged) == (True, set())


@pytest.mark.parametrize("way", ["/stop", "/leave", "!stop", "erase"])
async def test_the_gm_is_pinged_to_begin_when_the_last_invitee_withdraws(sim, way):
    await gm_invites(sim, "ziavra", sim.alice, sim.bob)
    await accept_with_a_sample(sim, sim.alice)
    if way == "erase":
        shown = await erase(sim, sim.bob)
    else:
        shown = await (sim.say(sim.bob, way) if way == "!stop" else sim.slash(sim.bob, way[1:]))
    assert shown.pinged == {sim.gm.id}
    assert shown.text.endswith(f"Waiting for <@{sim.gm.id}> to begin.")


async def test_a_withdrawal_does_not_tell_who_stopped_the_match_in_a_thread(sim):
    await sim.slash(sim.carol, "challenge", game="ravenous", opponent=sim.alice)
    sim.channel = await sim.thread(sim.adult)
    await duel(sim)
    shown = await sim.slash(sim.alice, "stop", sim.adult)
    private, public = shown.messages[-2:]
    assert (private.flags.ephemeral, private.content) == (True, f"Stopped in <#{sim.channel.id}>.")
    assert (public.content, public.interaction_metadata) == (
        "Someone has withdrawn from an invitation here.",
        None,
    )
