"""Challenges that anyone may take up."""

import asyncio
import json

import discord
import pytest

from tests.support.matches import accept_with_a_sample, duel, load_dice, log_of, play_round, set_term, stored
from tests.support.settings import block
from tussle.features.challenges.service.lobby import Lobby, NoSeat
from tussle.features.matches.service.repository import Matches
from tussle.features.matches.store import matches as store
from tussle.kit.caller import Caller
from tussle.match.model import Status

NEUTRAL = "That seat is not available. /challenge starts a match of your own."


async def ask_anyone(sim, game="ravenous", channel=None, **options):
    return await sim.slash(sim.alice, "challenge", channel, game=game, **options)


async def has_a_trace(sim, match_id, member):
    row, journal = await store.load(sim.db, match_id), await store.journal(sim.db, match_id)
    kept = json.dumps([row.progress, [(entry.actor, entry.data) for entry in journal]])
    is_listed = match_id in await store.ids_of_member(sim.db, member.id)
    return is_listed or str(member.id) in kept or member.name in kept


async def test_anyone_takes_the_seat_and_the_first_card_names_everyone(sim):
    asked = await ask_anyone(sim)
    assert "challenges anyone to **Ravenous**: 1 seat free" in asked.text
    assert not asked.pinged
    await sim.restart()
    begun = await sim.press(sim.carol, "Accept")
    assert begun.messages[-1].content.startswith(f"<@{sim.alice.id}> and <@{sim.carol.id}> play **Ravenous**")
    assert begun.pinged == {sim.alice.id}
    assert (await stored(sim)).members == [sim.alice.id, sim.carol.id]


async def test_the_challenger_cannot_take_a_second_seat(sim):
    await ask_anyone(sim)
    assert "accepted already" in (await sim.press(sim.alice, "Accept")).text


async def test_a_stranger_can_accept_as_a_character(sim):
    await ask_anyone(sim)
    await sim.fill(sim.bob, await sim.press(sim.bob, "Accept as…"), "Vex", "")
    assert (await stored(sim)).names == ["Alice", "Vex"]


@pytest.mark.races
async def test_of_two_who_accept_the_last_seat_at_once_one_gets_it(sim):
    await ask_anyone(sim)
    (match,) = await sim.bot[Matches].invitations(sim.channel.id, sim.alice.id)
    callers = [
        Caller(who.id, who.name, event, sim.channel.id, sim.guild.id, adult=True)
        for event, who in enumerate((sim.bob, sim.carol), 1)
    ]
    presses = (sim.bot[Lobby].accept(caller, match, match.card) for caller in callers)
    results = await asyncio.gather(*presses, return_exceptions=True)
    (loser,) = (who for who, result in zip(callers, results, strict=True) if isinstance(result, NoSeat))
    (winner,) = set(callers) - {loser}
    assert (await stored(sim)).members == [sim.alice.id, winner.id]
    assert not await has_a_trace(sim, match.id, loser)


async def test_a_kept_seat_is_not_for_others(sim):
    asked = await ask_anyone(sim, "hoard", opponent=sim.bob, players=3)
    assert asked.pinged == {sim.bob.id}
    await sim.press(sim.carol, "Accept")
    refused = await sim.press(sim.gm, "Accept")
    assert (refused.text, refused.private) == (NEUTRAL, True)
    await sim.press(sim.bob, "Accept")
    assert (await stored(sim)).names == ["Alice", "Bob", "Carol"]


@pytest.mark.parametrize("button", ["Accept", "Accept as…"])
@pytest.mark.parametrize("pair", ["alice carol", "carol alice", "bob carol", "carol bob"])
async def test_a_block_between_any_two_seats_reads_like_a_taken_seat(sim, pair, button):
    blocker, blocked = (getattr(sim, name) for name in pair.split())
    await block(sim, blocker, blocked)
    await ask_anyone(sim, "hoard", players=3)
    await sim.press(sim.bob, "Accept")
    refused = await sim.press(sim.carol, button)
    assert (refused.text, refused.private) == (NEUTRAL, True)
    assert "Hoard" not in (await sim.slash(sim.carol, "status")).text
    await sim.press(sim.gm, "Accept")
    assert (await stored(sim)).names == ["Alice", "Bob", "Gale"]


@pytest.mark.parametrize("way", ["button", "stop", "leave"])
async def test_withdrawing_before_the_start_frees_the_seat(sim, way):
    await ask_anyone(sim, "hoard", players=3)
    await sim.press(sim.bob, "Accept")
    await (sim.press(sim.bob, "Withdraw") if way == "button" else sim.slash(sim.bob, way))
    await sim.press(sim.carol, "Accept")
    await sim.press(sim.gm, "Accept")
    match = await stored(sim)
    assert match.names == ["Alice", "Carol", "Gale"]
    assert not await has_a_trace(sim, match.id, sim.bob)


async def test_only_the_challenger_withdraws_it_for_all(sim):
    await ask_anyone(sim)
    assert (await sim.press(sim.bob, "Withdraw")).private
    assert "withdrawn" in (await sim.press(sim.alice, "Withdraw")).text
    assert "Ravenous" not in (await sim.slash(sim.bob, "status")).text


@pytest.mark.parametrize("way", ["button", "leave"])
async def test_until_their_own_first_roll_a_player_withdraws_with_no_trace(sim, way):
    await ask_anyone(sim)
    await sim.press(sim.bob, "Accept")
    await sim.press(sim.alice, "Roll")
    assert "played already" in (await sim.press(sim.alice, "Withdraw")).text
    await (sim.press(sim.bob, "Withdraw") if way == "button" else sim.slash(sim.bob, way))
    card = sim.channel.history(viewer=sim.alice)[-1]
    assert card.content.startswith("A player has withdrawn.")
    assert card.interaction_metadata is None
    match = await stored(sim)
    assert match.status == Status.ENDED
    assert not await has_a_trace(sim, match.id, sim.bob)
    assert "Bob" not in str(await log_of(sim, sim.alice))
    assert "Ravenous" not in (await sim.slash(sim.bob, "record")).text
    assert "Bob" not in (await sim.slash(sim.alice, "record")).text


async def test_after_their_first_roll_they_stay_in_the_log(sim):
    await ask_anyone(sim)
    await sim.press(sim.bob, "Accept")
    assert "Withdraw" not in (await play_round(sim, 15, 3)).buttons
    await sim.slash(sim.bob, "leave")
    assert await has_a_trace(sim, (await stored(sim)).id, sim.bob)


async def test_a_group_goes_on_without_whoever_withdraws(sim):
    load_dice(sim, 1, 6, 2)
    await ask_anyone(sim, "hoard", players=3)
    await sim.press(sim.bob, "Accept")
    await sim.press(sim.carol, "Accept")
    assert (await sim.press(sim.bob, "Withdraw")).pinged == {sim.carol.id}
    match = await stored(sim)
    assert (match.status, match.members) == (Status.PLAYING, [sim.alice.id, sim.carol.id])
    assert not await has_a_trace(sim, match.id, sim.bob)


async def test_a_stranger_picks_their_team(sim):
    await ask_anyone(sim, "ziavra", character="Rogue")
    await sim.press(sim.alice, "Change terms")
    await set_term(sim, "Teams", "2")
    asked = await sim.press(sim.alice, "Send changes")
    assert {"Accept: Team 1", "Accept: Team 2"} <= set(asked.buttons)
    await sim.press(sim.bob, (await sim.press(sim.bob, "Accept: Team 2")).buttons[0])
    await accept_with_a_sample(sim, sim.carol)
    await accept_with_a_sample(sim, sim.gm)
    sides = {player.name: player.side for player in (await stored(sim)).players}
    assert sides == {"Rogue": 0, "Carol": 0, "Bob": 1, "Gale": 1}


async def test_status_lists_the_open_challenges_that_the_member_can_see(sim):
    hidden = sim.adult_channel(
        "hidden", overwrites={sim.bob: discord.PermissionOverwrite(view_channel=False)}
    )
    other, lifted = sim.adult_channel("other"), sim.adult_channel("lifted")
    for channel in (hidden, other, lifted):
        await ask_anyone(sim, channel=channel)
    await sim.slash(sim.alice, "challenge", other, game="hoard", opponent=sim.bob)
    sim.lift_age_restriction(lifted)
    for who, seen in ((sim.bob, [other]), (sim.carol, [hidden, other])):
        shown = await sim.slash(who, "status")
        assert shown.private
        assert [each for each in (hidden, other, lifted) if f"<#{each.id}>" in shown.text] == seen
        assert "Hoard" not in shown.text.partition("Open challenges")[2]


async def test_status_offers_every_seat_in_its_own_channel(sim):
    await ask_anyone(sim)
    await ask_anyone(sim, "hoard")
    shown = await sim.slash(sim.bob, "status")
    assert "Accept" in shown.buttons
    await sim.press(sim.bob, "Accept", on=await sim.press(sim.bob, "See 1"))
    assert (await stored(sim)).terms.title == "Ravenous"


async def test_where_another_match_got_ahead_a_stranger_can_take_it_to_a_thread(sim):
    asked = await ask_anyone(sim)
    await duel(sim)
    assert "Open challenges" in (await sim.slash(sim.carol, "status")).text
    await sim.press(sim.carol, "Accept", on=asked)
    await sim.press(sim.carol, "Play in a new thread")
    begun = await sim.press(sim.carol, "Accept", channel=sim.channel.threads[-1])
    assert "Roll" in begun.buttons
