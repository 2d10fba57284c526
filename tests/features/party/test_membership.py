"""Who is in a channel's party, who is invited, and who sees what."""

import pytest

from tests.support.matches import accept_with_a_sample, duel, gm_ends, stored, under_more
from tests.support.sheets import new_fighter, start_scene
from tussle.features.matches.service.repository import Matches
from tussle.features.matches.store import matches as store
from tussle.features.matches.store import members, parties
from tussle.features.privacy import service as privacy
from tussle.kit.storage import ownership
from tussle.kit.storage.writes import Write


async def invited(sim):
    return (await sim.slash(sim.gm, "gm start", game="ziavra")).pinged


async def test_a_gm_picks_the_first_players_from_a_menu_and_they_are_the_party(sim):
    asked = await sim.slash(sim.gm, "gm start", game="ziavra", npcs="Rat health=4", hidden=True)
    assert (asked.private, asked.pinged) == (True, set())
    four = sim.alice, sim.bob, sim.carol, sim.member("Dana")
    terms = await sim.pick_members(sim.gm, "Players", *four)
    assert terms.pinged == {each.id for each in four}
    assert "pools, conditions, XP, money" in terms.text
    for member in four:
        await accept_with_a_sample(sim, member)
    assert [(each.side, each.hidden) for each in (await stored(sim)).players] == [(0, False)] * 4 + [
        (1, True)
    ]
    await gm_ends(sim)
    assert await invited(sim) == terms.pinged


async def test_only_its_gm_adds_players_to_an_invitation_and_acceptances_stand(sim):
    await sim.slash(sim.gm, "gm start", game="ziavra", player1=sim.alice, player2=sim.bob, versus=True)
    await accept_with_a_sample(sim, sim.alice)
    assert "Only its GM" in (await sim.pick_members(sim.alice, "Invite more", sim.carol)).text
    assert "only through NPCs" in (await sim.pick_members(sim.gm, "Invite more", sim.gm)).text
    assert (await sim.pick_members(sim.gm, "Invite more", sim.bob, sim.carol)).pinged == {sim.carol.id}
    await accept_with_a_sample(sim, sim.bob)
    await accept_with_a_sample(sim, sim.carol)
    assert [each.side for each in (await stored(sim)).players] == [0, 1, 2]


async def test_it_lasts_through_a_duel_a_decline_and_a_restart(sim, party):
    await duel(sim, character="Mara")
    await sim.slash(sim.alice, "leave")
    await invited(sim)
    await sim.press(sim.bob, "Decline")
    await sim.press(sim.gm, "Decline")
    await sim.restart()
    assert await invited(sim) == {sim.alice.id, sim.bob.id}
    assert await sim.bot[Matches].live(sim.channel.id) is None
    await sim.press(sim.alice, "Accept")
    await sim.press(sim.bob, "Accept")
    assert (await stored(sim)).names == ["Vex", "Ash"]


@pytest.mark.parametrize("when", ["between scenes", "invited", "playing", "by the button"])
async def test_whoever_leaves_is_not_invited_awarded_or_shown_the_party(sim, party, when):
    if when == "invited":
        await invited(sim)
    elif when != "between scenes":
        await start_scene(sim, "ziavra", sim.alice, sim.bob)
    await (under_more(sim, sim.bob, "Leave") if when == "by the button" else sim.slash(sim.bob, "leave"))
    assert "Ash" not in (await sim.slash(sim.gm, "gm award", xp=1)).text
    assert "Vex" not in (await sim.slash(sim.bob, "party")).text
    if when in ("playing", "by the button"):
        await gm_ends(sim)
    assert await invited(sim) == {sim.alice.id}


async def test_whoever_left_the_party_is_not_called_back_to_a_scene_that_was_put_aside(sim, party):
    await start_scene(sim, "ziavra", sim.alice, sim.bob)
    await under_more(sim, sim.gm, "Put aside")
    await start_scene(sim, "ziavra", sim.alice)
    await gm_ends(sim)
    await sim.slash(sim.bob, "leave")
    asked = await sim.press(sim.gm, "Take up", on=await sim.slash(sim.gm, "matches"))
    assert "Ash is no longer in the party" in asked.text
    assert (await sim.press(sim.gm, "Take up without them")).pinged == {sim.alice.id}


async def test_one_whom_the_gm_takes_out_of_a_scene_stays_in_the_party(sim, party):
    await start_scene(sim, "ziavra", sim.alice, sim.bob)
    await sim.slash(sim.gm, "gm remove", who="Ash")
    assert "Ash is passed over" in (await sim.slash(sim.gm, "gm rest")).text
    assert "Ash gets 1 XP" in (await sim.slash(sim.gm, "gm award", xp=1)).text


async def test_it_is_shown_in_private_to_its_members_and_gms_and_only_gms_get_controls(sim, party):
    await sim.slash(sim.alice, "character show")
    await sim.press(sim.alice, "Edit")
    await sim.fill(sim.alice, await sim.press(sim.alice, "Write a note"), "A secret plan")
    seen = await sim.slash(sim.bob, "party")
    assert "Health 5/12 · Vore 12/12 · Will 12/12\nXP to spend: 10" in seen.text
    assert (seen.private, seen.buttons, seen.choices, "plan" in seen.text) == (True, [], [], False)
    assert "Vex" not in (await sim.slash(sim.carol, "party")).text
    assert "for adults" in (await sim.slash(sim.gm, "party", sim.general)).text
    assert sim.bot.age_flags["party"]
    await sim.slash(sim.gm, "party")
    assert "Ledger" in (await sim.pick(sim.gm, "Vex")).buttons


async def test_a_borrowed_sample_and_a_scenes_conditions_are_shown(sim):
    await sim.slash(sim.gm, "gm start", game="ziavra-classes", player1=sim.alice)
    await accept_with_a_sample(sim, sim.alice)
    await sim.slash(sim.gm, "gm set", who="Alice", field="Life", value="2")
    await sim.slash(sim.gm, "gm condition", who="Alice", name="Dazed")
    seen = (await sim.slash(sim.alice, "party")).text
    assert ("Life 2/" in seen, "Dazed" in seen) == (True, True)


async def test_a_gm_invites_and_drops_and_nobody_is_in_it_before_accepting(sim, party):
    await new_fighter(sim, sim.carol, "Mara")
    await sim.slash(sim.gm, "party")
    dana = sim.member("Dana")
    asked = await sim.pick_members(sim.gm, "Invite", sim.carol, dana, sim.alice)
    assert asked.pinged == {sim.carol.id, dana.id}
    assert "pools, conditions, XP, money" in asked.text
    assert "Vex" not in (await sim.slash(sim.carol, "party")).text
    assert "not for you" in (await sim.press(sim.member("Eli"), "Accept")).text
    await sim.press(dana, "Decline")
    assert "not for you" in (await sim.press(dana, "Accept")).text
    assert "as Mara" in (await sim.press(sim.carol, "Accept")).text
    assert "Fighter: level 1" in (await sim.slash(sim.alice, "party")).text
    await sim.slash(sim.gm, "party")
    await sim.pick(sim.gm, "Drop Ash")
    assert await invited(sim) == {sim.alice.id, sim.carol.id}


async def test_blocks_hold_and_one_block_does_not_hold_up_the_rest(sim, party):
    await sim.db.commit(
        *members.block(sim.alice.id, sim.bob.id, 9, "Too many."),
        *members.block(sim.alice.id, sim.gm.id, 9, "Too many."),
    )
    assert "5/12" not in (await sim.slash(sim.bob, "party")).text
    started = await sim.slash(sim.gm, "gm start", game="ziavra")
    assert started.pinged == {sim.bob.id}
    assert ["Vex" in each.content for each in started.messages if each.flags.ephemeral] == [True]
    await sim.slash(sim.gm, "party")
    await sim.pick(sim.gm, "Drop Vex")
    assert not (await sim.pick_members(sim.gm, "Invite…", sim.alice)).pinged


async def test_no_button_or_menu_works_once_the_channel_is_not_age_restricted(sim, party):
    await sim.slash(sim.gm, "gm award", xp=1)
    await sim.slash(sim.gm, "gm start", game="ravenous")
    await sim.slash(sim.gm, "party")
    await sim.pick_members(sim.gm, "Invite", sim.carol)
    sim.lift_age_restriction(sim.channel)
    answers = [
        await sim.press(sim.carol, "Accept"),
        await sim.pick_members(sim.gm, "Invite", sim.member("Dana")),
        await sim.pick_members(sim.gm, "Players", sim.alice, sim.bob),
        *[await sim.press(sim.gm, label) for label in ("Give to each", "Reverse (GM)", "The party")],
        *[await sim.pick(sim.gm, label) for label in ("Vex", "Drop Vex", "Reverse: 1 XP")],
    ]
    assert all("for adults" in each.text for each in answers)
    assert "You have left" in (await sim.slash(sim.alice, "leave")).text


async def test_it_is_exported_and_erased(sim, party):
    await sim.slash(sim.gm, "gm award", xp=1)
    (row,) = (await ownership.member_data(sim.db, sim.alice.id))["party_members"]
    assert (row["channel"], row["name"]) == (str(sim.channel.id), "Vex")
    await privacy.erase(sim.bot[Matches], sim.alice.id)
    assert list(await parties.listed(sim.db, sim.channel.id)) == [sim.bob.id]
    assert "XP to spend: 11 → 10" in (await sim.press(sim.gm, "Reverse (GM)")).text


async def test_an_invitation_from_before_parties_shows_nobodys_numbers(sim):
    await sim.slash(sim.gm, "gm start", game="ziavra", player1=sim.alice, player2=sim.bob)
    progress = (await sim.db.one(store.matches.select())).progress
    del progress["has_party_terms"]
    await sim.db.commit(Write(store.matches.update(), {"progress": progress}))
    await sim.restart()
    for member in sim.alice, sim.bob:
        await accept_with_a_sample(sim, member)
    assert (await sim.slash(sim.alice, "party")).text.count("Health") == 1
    await sim.slash(sim.bob, "party")
    await sim.press(sim.bob, "Accept")
    assert (await sim.slash(sim.alice, "party")).text.count("Health") == 2


async def test_a_gm_picks_from_a_party_that_does_not_fit_into_the_scene(sim, party):
    asked = await sim.slash(sim.gm, "gm start", game="ziavra", npcs="29 Guard")
    assert (asked.private, asked.pinged, asked.buttons) == (True, set(), [])
    assert "The party has 2 players, and this scene has room for 1." in asked.text
    assert "/party" in asked.text
    assert (await sim.pick_members(sim.gm, "Players", sim.bob)).pinged == {sim.bob.id}
