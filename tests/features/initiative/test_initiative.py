"""/init, in a channel that is not age-restricted."""

import asyncio
import re

import pytest

from tests.support.discord import text_of
from tussle.dice import ScriptedDice
from tussle.errors import Refusal
from tussle.features.initiative import store as turn_orders
from tussle.features.initiative.service.tracker import Tracker
from tussle.kit.caller import Caller, Repeated
from tussle.kit.storage import ownership


@pytest.fixture(autouse=True)
def in_general(sim):
    sim.channel = sim.general


def tracker(sim):
    return sim.bot[Tracker]


def caller(sim, who, event=1):
    return Caller(who.id, who.name, event, sim.channel.id, sim.guild.id)


async def stored(sim):
    return await tracker(sim).order(caller(sim, sim.alice))


def listed(shown):
    return shown.messages[-1].embeds[0].description.split("\n")


@pytest.fixture
async def fight(sim, in_general):
    """Alice's turn in round 1, before Bob's and the GM's ogre's."""
    await sim.slash(sim.bob, "init join", dice="12")
    await sim.slash(sim.alice, "init join", dice="18", counters="HP 20/20")
    await sim.slash(sim.gm, "init add", npcs="Ogre", dice="5", counters="HP 30 AC 11")
    return await sim.press(sim.gm, "Start")


async def test_joining_by_button_modifier_and_macro(sim):
    tracker(sim).source = ScriptedDice([11, 17, 2, 6])
    await sim.slash(sim.carol, "macro save", name="init", dice="2d6+1")
    await sim.slash(sim.gm, "init show")
    shown = await sim.fill(sim.alice, await sim.press(sim.alice, "Join"), "1d20+3", "Mara", "")
    assert "Alice joined as Mara: `1d20+3` [11] + 3 = **14**" in shown.text
    await sim.slash(sim.bob, "init join", dice="+2")
    assert listed(await sim.slash(sim.carol, "init join")) == ["19 · Bob", "14 · Mara", "9 · Carol"]


async def test_a_doubtful_roll_keeps_its_note(sim):
    assert "4d6dl1" in (await sim.slash(sim.alice, "init join", dice="4d6 - L")).text


async def test_nobody_gets_a_second_roll_by_joining_twice(sim, fight):
    assert "already" in (await sim.slash(sim.bob, "init join", dice="20")).text
    assert [place.initiative for place in (await stored(sim)).places] == [18, 12, 5]


async def test_turns_ping_whoever_is_next_and_come_round(sim, fight):
    assert fight.pinged == {sim.alice.id}
    assert (await sim.press(sim.alice, "Next turn")).pinged == {sim.bob.id}
    await sim.restart()
    assert (await sim.press(sim.bob, "Next turn")).pinged == {sim.gm.id}
    assert "Round 2: **Alice**'s turn." in (await sim.slash(sim.gm, "init next")).text


async def test_playing_by_buttons_leaves_one_card(sim):
    await sim.slash(sim.alice, "init join", dice="3")
    await sim.fill(sim.gm, await sim.press(sim.gm, "Add NPC"), "Rat", "1", "", "2")
    await sim.press(sim.gm, "Start")
    shown = await sim.press(sim.alice, "Next turn")
    assert listed(shown) == ["3 · Alice", "**▶ 1 · Rat 1**", "1 · Rat 2"]
    messages = sim.channel.history(viewer=sim.alice)
    assert sum(bool(message.components) for message in messages) == 1
    assert messages[0].content == "Alice joined: **3**"


@pytest.mark.parametrize("action", ["next", "undo"])
@pytest.mark.races
async def test_two_taps_at_once_count_once(sim, fight, action):
    order = await stored(sim)
    taps = [caller(sim, sim.alice, event) for event in (1, 2)]
    act, shown = (
        (tracker(sim).next_turn, order.moment) if action == "next" else (tracker(sim).undo, order.version)
    )
    results = await asyncio.gather(*(act(tap, shown) for tap in taps), return_exceptions=True)
    assert sum(isinstance(result, Refusal) for result in results) == 1
    after = await stored(sim)
    assert (after.current and after.current.name, len(after.places)) == (
        "Bob" if action == "next" else None,
        3,
    )


async def test_an_older_card_works_only_for_its_own_turn(sim, fight):
    await sim.slash(sim.bob, "init set", who="Ogre", value="-4")
    assert "has changed since" in (await sim.press(sim.alice, "Undo", on=fight)).text
    assert (await sim.press(sim.alice, "Next turn", on=fight)).pinged == {sim.bob.id}
    assert "over already" in (await sim.press(sim.alice, "Next turn", on=fight)).text


async def test_an_event_counts_once_even_after_a_restart_or_an_undo(sim, fight):
    await tracker(sim).next_turn(caller(sim, sim.alice, 7))
    await tracker(sim).undo(caller(sim, sim.alice, 8))
    await sim.restart()
    with pytest.raises(Repeated):
        await tracker(sim).next_turn(caller(sim, sim.alice, 7))
    assert (await stored(sim)).current.name == "Alice"


async def test_a_condition_wears_off_as_its_bearers_turn_ends_and_undo_brings_it_back(sim, fight):
    await sim.slash(sim.gm, "init condition", who="bob, og", name="Dazed", rounds=1)
    assert "wore off" not in (await sim.press(sim.alice, "Next turn")).text
    shown = await sim.press(sim.bob, "Next turn")
    assert "Dazed wore off." in shown.text
    assert shown.text.count("↳ Dazed (1 round)") == 1
    assert (await sim.press(sim.gm, "Undo")).text.count("↳ Dazed (1 round)") == 2


async def test_the_menu_changes_someone_wholly_or_not_at_all(sim, fight):
    shown = await sim.fill(sim.gm, await sim.pick(sim.gm, "Ogre"), "hp -9", "", "", "Prone", "")
    assert shown.private
    shown = await sim.fill(sim.gm, await sim.pick(sim.gm, "Ogre"), "hp -9", "Prone", "2", "ac", "13")
    assert "Ogre: HP 30 → 21, now Prone (2 rounds), no more AC" in shown.text
    assert listed(shown)[1] == "13 · Ogre · HP 21"
    shown = await sim.fill(sim.gm, await sim.pick(sim.gm, "Ogre"), "", "", "", "ogre", "")
    assert len(listed(shown)) == 2


async def test_a_latecomer_above_the_turn_waits_for_the_next_round(sim, fight):
    await sim.slash(sim.carol, "init join", dice="25")
    turns = []
    for _ in range(3):
        await sim.slash(sim.gm, "init next")
        turns.append((await stored(sim)).current.name)
    assert turns == ["Bob", "Ogre", "Carol"]


async def test_leaving_or_moving_down_on_ones_turn_passes_it_on(sim, fight):
    assert (await sim.slash(sim.alice, "init move", who="Alice", dice="12")).pinged == {sim.bob.id}
    assert (await sim.slash(sim.bob, "init remove", who="Bob")).pinged == {sim.alice.id}
    assert (await stored(sim)).round == 1


async def test_lowest_first(sim):
    await sim.slash(sim.alice, "init join", dice="8")
    await sim.pick(sim.alice, "Lowest first")
    assert listed(await sim.slash(sim.bob, "init join", dice="3")) == ["3 · Bob", "8 · Alice"]


async def test_npcs_of_one_name_are_numbered_on_and_can_be_named_together(sim):
    await sim.slash(sim.gm, "init add", npcs="2 Rat", dice="4")
    await sim.slash(sim.gm, "init add", npcs="rat", dice="3")
    shown = await sim.slash(sim.gm, "init set", who="RAT", value="HP 2")
    assert listed(shown) == ["4 · Rat 1 · HP 2", "4 · Rat 2 · HP 2", "3 · rat 3 · HP 2"]
    assert "holds 25" in (await sim.slash(sim.gm, "init add", npcs="23 Bat")).text
    assert len((await stored(sim)).places) == 3


@pytest.mark.parametrize("command", ["next", "end"])
async def test_an_onlooker_changes_nothing(sim, fight, command):
    before = await stored(sim)
    assert (await sim.slash(sim.carol, f"init {command}")).private
    assert (await sim.press(sim.carol, "Undo")).private
    assert await stored(sim) == before


async def test_an_end_can_be_undone(sim, fight):
    before = await stored(sim)
    assert (await sim.slash(sim.bob, "init end")).text == "Bob ended the turn order in round 1."
    await sim.press(sim.bob, "Undo")
    assert await stored(sim) == before


async def test_undo_goes_back_twenty_changes(sim, fight):
    events = (caller(sim, sim.alice, event) for event in range(1, 99))
    for _ in range(25):
        await tracker(sim).edit(next(events), "Ogre", counters="-1")
    for _ in range(20):
        await tracker(sim).undo(next(events))
    with pytest.raises(Refusal, match="nothing more"):
        await tracker(sim).undo(next(events))
    assert (await stored(sim)).places[2].counters[0].value == 25


async def test_a_suggestions_label_works_as_its_value(sim, fight):
    await sim.slash(sim.carol, "macro save", name="quick", dice="1d1+40")
    [macro] = await sim.suggest(sim.carol, "init join", "dice", "q")
    assert listed(await sim.slash(sim.carol, "init join", dice=macro, name="A, B"))[0] == "41 · A, B"
    [who] = await sim.suggest(sim.carol, "init set", "who", ",")
    await sim.slash(sim.carol, "init set", who=who, value="Ki 3")
    assert listed(await sim.slash(sim.carol, "init set", who=who, value="ki="))[0] == "41 · A, B"


async def test_erasure_reaches_every_version(sim, fight):
    assert (await ownership.member_data(sim.db, sim.alice.id))["turn_orders"][0]["name"] == "Alice"
    await sim.db.commit(*ownership.erase_member(sim.alice.id))
    assert (await ownership.member_data(sim.db, sim.alice.id))["turn_orders"] == []
    assert (await sim.slash(sim.gm, "init next")).pinged == {sim.bob.id}
    for _ in range(3):
        assert "Alice" not in (await sim.press(sim.gm, "Undo")).text
    await sim.db.commit(*ownership.erase_server(sim.guild.id))
    assert await turn_orders.newest(sim.db, sim.channel.id) == {}


async def test_the_beginning_of_a_name_is_enough_for_numbered_npcs_too(sim, fight):
    await sim.slash(sim.gm, "init add", npcs="2 Orc", dice="3", counters="HP 7")
    await sim.slash(sim.gm, "init set", who="or", value="-2")
    unclear = await sim.slash(sim.gm, "init set", who="o", value="-2")
    assert unclear.text == "Several names begin with o: Ogre, Orc 1, Orc 2."
    assert [place.counters[0].value for place in (await stored(sim)).places[2:]] == [30, 5, 5]


async def test_a_lone_number_for_someone_without_counters_says_what_is_missing(sim, fight):
    assert "no counter yet" in (await sim.slash(sim.gm, "init set", who="Bob", value="-5")).text


async def test_everyone_rolls_again_at_the_top_of_a_round_and_the_highest_starts(sim):
    tracker(sim).source = ScriptedDice([18, 4, 2, 19, 3, 17])
    await sim.slash(sim.alice, "init join", dice="+1")
    await sim.slash(sim.bob, "init join")
    await sim.slash(sim.gm, "init add", npcs="Lair", dice="10")
    await sim.press(sim.gm, "Start")
    shown = await sim.pick(sim.gm, "Roll everyone again now")
    assert (listed(shown), shown.pinged) == (["**▶ 19 · Bob**", "10 · Lair", "3 · Alice"], {sim.bob.id})
    await sim.pick(sim.gm, "Roll again each round")
    for _ in range(3):
        shown = await sim.press(sim.gm, "Next turn")
    assert listed(shown) == ["**▶ 18 · Alice**", "10 · Lair", "3 · Bob"]
    assert "Round 2" in shown.text
    assert "Alice: initiative 3 → `1d20+1` [17] + 1 = **18**" in shown.text


async def test_moving_everyone_lets_the_highest_start(sim, fight):
    tracker(sim).source = ScriptedDice([5, 9, 20])
    assert listed(await sim.slash(sim.gm, "init move", who="all", dice="1d20"))[0].startswith("**▶ 20 · Ogre")


async def test_decimals_break_ties_and_a_sign_changes_an_initiative(sim):
    tracker(sim).source = ScriptedDice([13])
    await sim.slash(sim.alice, "init join", dice="15.1")
    assert listed(await sim.slash(sim.bob, "init join", dice="1d20+2.4")) == ["15.4 · Bob", "15.1 · Alice"]
    assert listed(await sim.slash(sim.bob, "init move", who="Bob", dice="-5")) == [
        "15.1 · Alice",
        "10.4 · Bob",
    ]
    assert listed(await sim.slash(sim.bob, "init move", who="Bob", dice="=-5"))[1] == "−5 · Bob"


async def test_a_condition_can_last_until_someones_next_turn_begins(sim, fight):
    await sim.slash(
        sim.alice, "init condition", who="Ogre", name="Stunned until the start of Alice's next turn"
    )
    shown = await sim.slash(sim.gm, "init condition", who="Ogre", name="Cursed until dawn")
    assert listed(shown)[3:] == ["\u2003↳ Stunned until Alice's turn", "\u2003↳ Cursed until dawn"]
    await sim.slash(sim.alice, "init move", who="Alice", dice="11")
    for _ in range(2):  # The turn that she put off is not her next.
        assert "wore off" not in (await sim.press(sim.gm, "Next turn")).text
    assert "wore off" not in (await sim.press(sim.gm, "Next turn")).text
    assert "Ogre: Stunned wore off." in (await sim.press(sim.gm, "Next turn")).text
    shown = await sim.slash(sim.gm, "init condition", who="npcs", name="cursed until dawn", remove=True)
    assert len(listed(shown)) == 3


async def test_a_condition_that_speaks_of_a_turn_wears_off_or_is_refused(sim, fight):
    def give(name, **options):
        return sim.slash(sim.alice, "init condition", who="Ogre", name=name, **options)

    assert "Dazed until Alice's turn" in (await give("Dazed (until my next turn)")).text
    assert "Slow until Alice's turn" in (await give("Slow", effect="until Alice's next turn")).text
    assert "Did you mean Alice?" in (await give("Hexed until Allice's turn")).text
    assert "Hexed until the end of days" in (await give("Hexed until the end of days")).text


async def test_each_npc_rolls_its_own_counters_and_one_roll_hits_several(sim):
    tracker(sim).source = ScriptedDice([6, 5, 2, 6, 3])
    await sim.slash(sim.gm, "init add", npcs="2 Rat", dice="4", counters="HP 2d6")
    shown = await sim.slash(sim.gm, "init set", who="Rat", value="-1d4+1")
    assert listed(shown) == ["4 · Rat 1 · HP 7", "4 · Rat 2 · HP 4"]
    assert "`1d4+1` [3] + 1 = **4**" in shown.text


async def test_a_hidden_counter_is_in_nothing_that_players_see(sim):
    await sim.slash(sim.alice, "init join", dice="9")
    await sim.slash(sim.gm, "init add", npcs="Dragon", dice="5", counters="HP 777/777", hidden=True)
    await sim.fill(sim.gm, await sim.pick(sim.gm, "Dragon"), "HP -111, Rage 555 hidden", "", "", "", "")
    await sim.slash(sim.alice, "init set", who="Dragon", value="-22")
    for value in ("HP shown", "HP 644", "HP="):
        assert "Only a GM" in (await sim.slash(sim.alice, "init set", who="Dragon", value=value)).text
    assert (await sim.press(sim.alice, "Hidden counters")).private
    seen = sim.channel.history(viewer=sim.alice)
    assert not re.search("777|666|644|555|111", " ".join(map(text_of, seen)).replace(str(sim.alice.id), ""))
    assert sim.gm.id not in [each.interaction_metadata.user.id for each in seen if each.interaction_metadata]
    assert (await sim.press(sim.gm, "Hidden counters")).text == "Dragon: HP 644/777, Rage 555"
    assert listed(await sim.slash(sim.gm, "init set", who="Dragon", value="HP shown"))[1:] == [
        "5 · Dragon · HP 644/777, Rage ?"
    ]


async def test_another_bots_command_is_pointed_to_ours_and_rolls_no_macro(sim):
    await sim.slash(sim.alice, "macro save", name="init", dice="1d1")
    for post in ("!init join", "!init status", "!i join -p 12", "!i n"):
        assert (await sim.say(sim.alice, post)).text.startswith("The turn order is a slash command")
    assert not (await sim.say(sim.alice, "!I join the others")).messages
    assert (await sim.say(sim.alice, "!init")).text.endswith("= **1**")


@pytest.mark.parametrize(
    ("until", "turns"),
    [("Alice's turn", 1), ("my next turn", 4), ("Bob's next turn", 2), ("their turn", 3)],
)
async def test_a_condition_can_last_until_someones_turn_ends(sim, fight, until, turns):
    shown = await sim.slash(sim.alice, "init condition", who="Ogre", name=f"Marked until the end of {until}")
    assert "↳ Marked until the end of" in shown.text
    ended = ["Marked wore off" in (await sim.press(sim.gm, "Next turn")).text for _ in range(4)]
    assert ended == [turn == turns for turn in range(1, 5)]
