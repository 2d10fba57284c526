"""Writes the next folder of stored files, by using the bot: `pytest tests/formats/write.py`.

Run it once for each release, without TEST_POSTGRES_URL, and teach test_formats.py what the new folder holds.
"""

import json
from itertools import count
from pathlib import Path

import discord

from tests.support.dice import load_free_dice
from tests.support.discord import components
from tests.support.matches import STORY, alice_wins, battle, duel, gm_ends, load_dice, play_round, set_term
from tests.support.scenes import HIT
from tests.support.settings import block, set_gm_role, set_prefix, turn_reminders_on
from tests.support.sheets import DRAGON, act, exported, grant, new_fighter, new_ziavra, on_sheet, start_scene
from tussle.dice import ScriptedDice
from tussle.kit.storage.backup import back_up
from tussle.kit.storage.engines import backend_at

HOUSE = b'base = "ravenous-fatigue"\ntitle = "House"\nresist_die = 8\nendings = ["nap"]\n'
DARTS = b"""base = "homebrew"
title = "Darts"
players = [2, 3]
wins = "score >= goal"

[settings]
goal = 12

[stats]
names = ["aim", "luck"]
points = 3
most = 3

[counters]
score = {}
nerve = { steps = ["Calm", "Shaky"] }

[actions.throw]
roll = "2d6 + aim - nerve"
outcomes = [
  { name = "Bull", if = "roll >= 10", do = "score += roll; target.nerve = 1", reply = ["breathe", "shrug"] },
  { name = "Rim", do = "score += 1" },
]

[actions.breathe]
follow_up = true
do = "nerve = 0"

[actions.shrug]
follow_up = true
do = "score += 1"
"""
FOREST = "1-3 [[2d4]] goblins; 4-5 Wolves; 6 A dragon"
PORTRAIT = "https://example.com/nyx.png"
PIG = b"""base = "homebrew"
title = "Mud fight"
loses = "mud >= 10"
counters.mud = { start = 0 }
actions.throw.do = "target.mud += 1d6"
"""


async def ravenous(sim):
    load_dice(sim, 4, 2)
    await duel(sim, "house", character="Mara")
    await play_round(sim, 3, 15)
    await sim.slash(sim.alice, "undo")
    await sim.press(sim.bob, "Agree")
    await play_round(sim, 20, 3)
    load_dice(sim, 14)
    await sim.press(sim.alice, "Roll")


async def basicbattles(sim):
    await battle(sim, 12, 2, 6)
    await sim.press(sim.alice, "Attack")
    await sim.slash(sim.bob, "stop")


async def ziavra(sim):
    await new_ziavra(sim, sim.alice, "Vex")
    await sim.press(sim.alice, "Vex", await sim.slash(sim.alice, "character play"))
    await sim.slash(sim.gm, "gm award", member=sim.alice, xp=4)
    await grant(sim, sim.alice, "Give an item", "Mail", "+1 Health Defense", "", "")
    await start_scene(sim, "ziavra", sim.alice, npcs="2 Guard", hidden=True, dice=(6, 5, 4))
    await act(sim, sim.alice, "attack", 1, 2, 4, skill="Stab", target="Guard 1", track="health")
    await act(sim, sim.gm, "attack", 3, 3, 4, skill="Slash", target="Vex", track="health")


async def ziavra_classes(sim):
    await new_fighter(sim, sim.bob, "Odo", game="dragons")
    await start_scene(sim, "dragons", sim.bob, npcs="Guard", dice=(6, 6, 1, 1))
    await act(sim, sim.bob, "attack", *HIT, skill="Combat")


async def finished(sim):
    await duel(sim)
    await alice_wins(sim)
    await sim.press(sim.alice, "Ending: release")


def button(shown, label):
    """Its id."""
    buttons = [each for message in shown.messages for each in components(message, discord.Button)]
    return next(each.custom_id for each in buttons if each.label == label)


async def attached(shown):
    (content,) = (await shown.files()).values()
    return content


async def game_file(sim, dana, eli):
    """Eli has to answer Dana's throw."""
    await sim.slash(sim.gm, "settings", upload=("darts.toml", DARTS))
    await sim.slash(dana, "challenge", opponent=eli, game="darts", character="2/1")
    await sim.press(eli, "Accept")
    await sim.fill(eli, await sim.press(eli, "Type a build"), "1/2")
    load_dice(sim, 4, 5)
    return {"shrug": button(await sim.press(dana, "Throw"), "Shrug")}


async def made_up(sim, dana, eli):
    """It is the poisoned Ida's turn against an Ogre, and she has offered Finn some gold."""
    await new_fighter(sim, dana, "Ida")
    await new_fighter(sim, eli, "Finn")
    await grant(sim, dana, "Make up a trait", "Scales", "+5 Life", "", "")
    await grant(sim, dana, "Give money or supplies", "20 gold")
    offer = await sim.slash(dana, "character give", to=eli, what="5 gold", character="Ida")
    await start_scene(sim, "ziavra-classes", dana, npcs="Ogre life=40 strength=6", dice=HIT)
    await sim.slash(sim.gm, "gm condition", who="Ida", name="Poisoned", effect="-2 Life each turn", rounds=3)
    await sim.slash(sim.gm, "gm bestiary", save="Ogre")
    await sim.slash(sim.gm, "gm bestiary", save="Rat", numbers="health=4 Bite=2", game="ziavra")
    return {"gift": button(offer, "Accept")}


async def hunt(sim, dana, eli):
    """Eli is Grappled, and Carol has declared a rescue."""
    load_dice(sim, 3, 4, 1, 2)
    await sim.slash(dana, "challenge", game="ravenous-evade", players=3, character=f"Nyx {PORTRAIT}")
    await sim.press(eli, "Accept")
    await sim.press(sim.carol, "Accept")
    load_dice(sim, 15, 3)
    for who in (dana, eli):
        await sim.press(who, "Roll")
    return {"hunt roll": button(await sim.press(sim.carol, "Rescue"), "Roll")}


async def rated(sim, dana, eli):
    """Dana beats Eli, and asks to share the match."""
    await sim.press(sim.gm, "Turn it on", await sim.slash(sim.gm, "ladder"))
    for who in (dana, eli):
        await sim.press(who, "Join the ladder", await sim.slash(who, "ladder"))
    terms = {"game": "ravenous-conquest", "options": "rounds_to_win=1", "rated": True}
    await sim.slash(dana, "challenge", opponent=eli, **terms)
    await sim.press(eli, "Accept")
    load_dice(sim, 15, 3)
    for who in (dana, eli):
        await sim.press(who, "Roll")
    await sim.slash(dana, "ladder")
    await sim.press(dana, "More")
    return {"keep private": button(await sim.press(dana, "Share"), "Keep it private")}


async def table_tools(sim, dana, eli):
    await sim.slash(dana, "init join", dice="18", name="Ida", counters="HP 9/20")
    await sim.slash(sim.gm, "init add", npcs="Ogre", dice="5")
    await sim.slash(sim.gm, "init condition", who="Ida", name="Dazed", rounds=2)
    order = await sim.slash(sim.gm, "init next")
    await sim.slash(sim.gm, "table save", name="Forest", entries=FOREST, server=True)
    await sim.slash(dana, "table save", name="Omens", entries="Sun; Moon", deck=True)
    sim.bot.get_cog("Tables").shelf.source = ScriptedDice([6, 1])
    forest = await sim.slash(dana, "table draw", name="Forest")
    omens = await sim.slash(dana, "table draw", name="Omens")
    load_free_dice(sim, 731, 6, 2)
    whisper = await sim.slash(dana, "roll", dice="1d1000", to="gms_only")
    year_zero = await sim.slash(dana, "roll", dice="year_zero 2")
    return {
        "next turn": button(order, "Next turn"),
        "table": button(forest, "Draw again"),
        "deck": button(omens, "Draw again"),
        "whisper": button(whisper, "Open"),
        "push": button(year_zero, "Push"),
    }


async def in_its_own_channel(sim, play, members, buttons):
    """Adds the buttons that it returns to those for buttons.json."""
    sim.channel = sim.adult_channel(play.__name__)
    for name, custom_id in (await play(sim, *members)).items():
        buttons[name] = {"channel": sim.channel.id, "id": custom_id}


async def added_in_version_2(sim, buttons):
    dana, eli = sim.member("Dana"), sim.member("Eli")
    files = {"rulesets/darts.toml": DARTS}
    for play in (game_file, made_up, hunt, rated, table_tools):
        await in_its_own_channel(sim, play, (dana, eli), buttons)
        if play is not table_tools:
            log = await sim.slash(sim.gm if play is made_up else dana, "log")
            files[f"logs/{play.__name__}.json"] = (await log.files())["log.json"]
    replaced = await sim.slash(sim.gm, "table save", name="Forest", entries=FOREST, server=True)
    await sim.slash(sim.gm, "gm bestiary")
    return files | {
        "bestiary.toml": await attached(await sim.press(sim.gm, "Export")),
        "sheets/ida.toml": await exported(sim, dana, character="Ida"),
        "forest.txt": await attached(replaced),
    }


async def secret_picks(sim, fay, gus):
    """Both have gathered once. Fay has picked a bolt, and Gus has yet to pick."""
    await sim.slash(fay, "challenge", opponent=gus, game="spell-duel")
    await sim.press(gus, "Accept")
    for who in (fay, gus):
        shown = await sim.press(who, "Gather")
    await sim.press(fay, "Bolt")
    return {"gather": button(shown, "Gather")}


async def alone(sim, fay, gus):
    """Fay has opened a lock of 3 with her pick of 4, and is at a lock of 2."""
    load_dice(sim, 2, 1)
    await sim.slash(fay, "challenge", game="five-locks", players=1)
    return {"force": button(await sim.slash(fay, "act", action="pick_it=4"), "Force it")}


async def together(sim, fay, gus):
    """Fay has taken 2 of the wyrm's 8, and roused it."""
    await sim.slash(fay, "challenge", opponent=gus, game="wyrm-raid")
    await sim.press(gus, "Accept")
    load_dice(sim, 6, 6)
    return {"strike": button(await sim.press(fay, "Strike"), "Strike")}


async def posts(sim, fay, gus):
    """On Fay's usual terms. She has won a round and posted, so the post is Gus's."""
    await sim.slash(fay, "challenge", opponent=gus, game="ravenous")
    await sim.press(fay, "Change terms")
    await set_term(sim, "Note", "One post a day", fay)
    await sim.press(fay, "Send and keep as my usual")
    await sim.press(gus, "Accept")
    load_dice(sim, 15, 3)
    for who in (fay, gus):
        await sim.press(who, "Roll")
    await sim.say(fay, STORY)
    await sim.slash(fay, "settings")
    await sim.press(fay, "Turn post lines off")
    return {}


async def party(sim, fay, gus):
    """Kit is Cursed for good. The party has had 3 XP, and its second scene, with two GMs, is put aside."""
    hana = sim.guild.add_member(sim.env.create_user("Hana"), roles=[sim.managers])
    await new_ziavra(sim, fay, "Kit")
    await new_ziavra(sim, gus, "Ash")
    await start_scene(sim, "ziavra", fay, gus, dice=(6, 5))
    await sim.slash(sim.gm, "gm condition", who="Kit", name="Cursed", effect="lasting, -1")
    await gm_ends(sim)
    award = await sim.slash(sim.gm, "gm award", xp=3)
    await start_scene(sim, "ziavra", fay, gus, npcs="Guard", hidden=True, dice=(6, 5, 4))
    await sim.slash(sim.gm, "gm set", who="Guard", field="Health", value="3")
    await sim.slash(sim.gm, "gm end")
    await sim.press(sim.gm, "Add a GM or hand over")
    await sim.pick_members(sim.gm, "Add a GM", hana)
    await sim.press(hana, "Accept as GM")
    await sim.slash(hana, "gm end")
    await sim.press(hana, "Put aside")
    listed = await sim.slash(hana, "matches")
    return {"reverse": button(award, "Reverse (GM)"), "take up": button(listed, "Take up")}


async def own_tools(sim, fay, gus):
    await sim.slash(fay, "game", file=("pig.toml", PIG))
    publishing = await sim.press(fay, "Publish")
    await sim.slash(fay, "stats", character="Mara", set="dex=3, bow=1d20+dex")
    await sim.slash(fay, "macro save", name="pool", dice="{1}d10t8")
    await sim.slash(fay, "table save", name="Loot", entries="A ring; A sword")
    await sim.slash(fay, "table save", name="Chest", entries="Dust; [[Loot]] and [[1d6]] coins")
    sim.bot.get_cog("Tables").shelf.source = ScriptedDice([1])
    chest = await sim.slash(fay, "table draw", name="Chest")
    await sim.slash(fay, "init join", dice="15.4", counters="HP 9/20")
    await sim.slash(sim.gm, "init add", npcs="Troll", dice="5", counters="HP 84", hidden=True)
    order = await sim.slash(sim.gm, "init next")
    load_free_dice(sim, 417)
    whisper = await sim.slash(fay, "roll", dice="1d1000 listening", to="gms_only")
    return {
        "publish": button(publishing, "Approve"),
        "nested table": button(chest, "Draw again"),
        "hidden turn": button(order, "Next turn"),
        "stored whisper": button(whisper, "Open"),
    }


async def added_in_version_3(sim, buttons):
    fay, gus = sim.member("Fay"), sim.member("Gus")
    files = {}
    for play in (secret_picks, alone, together, posts, party, own_tools):
        await in_its_own_channel(sim, play, (fay, gus), buttons)
        if play in (secret_picks, alone, together):
            files[f"logs/{play.__name__}.json"] = (await (await sim.slash(fay, "log")).files())["log.json"]
    await sim.fill(fay, await on_sheet(sim, fay, "Edit", "Portrait", character="Kit"), PORTRAIT)
    return files | {"sheets/kit.toml": await exported(sim, fay, character="Kit")}


async def test_write(sim, database_url):
    folder = next(each for number in count(1) if not (each := Path(__file__).parent / str(number)).exists())
    files = {"rulesets/house.toml": HOUSE, "rulesets/dragons.toml": DRAGON}
    for name, content in files.items():
        await sim.slash(sim.gm, "settings", upload=(Path(name).name, content))
    for play in (ravenous, basicbattles, ziavra, ziavra_classes, finished):
        sim.channel = sim.adult_channel(play.__name__)
        await play(sim)
        reader = sim.gm if play in (ziavra, ziavra_classes) else sim.alice
        files[f"logs/{play.__name__}.json"] = (await (await sim.slash(reader, "log")).files())["log.json"]
        if play is ziavra:
            files["logs/masked.json"] = (await (await sim.slash(sim.alice, "log")).files())["log.json"]
    files["sheets/vex.toml"] = await exported(sim, sim.alice, character="Vex")
    files["sheets/odo.toml"] = await exported(sim, sim.bob)
    await sim.say(sim.alice, "!3d1+4")
    await sim.slash(sim.alice, "macro save", name="stab", dice="1d1+5")
    await turn_reminders_on(sim, sim.alice)
    await block(sim, sim.alice, sim.carol)
    await set_prefix(sim, "?")
    await set_gm_role(sim, sim.managers)
    await sim.slash(sim.carol, "challenge", opponent=sim.bob, game="ravenous")
    await sim.slash(sim.carol, "character import", file=("vex.toml", files["sheets/vex.toml"]))
    buttons = {}
    for added in (added_in_version_2, added_in_version_3):
        files |= await added(sim, buttons)
    files["buttons.json"] = json.dumps(buttons, indent=2).encode()
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    await back_up(backend_at(database_url), folder / "tussle.db")
