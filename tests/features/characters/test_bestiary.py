"""A server's bestiary."""

import pytest

from tests.support.sheets import new_ziavra, start_scene
from tussle.features.characters.service import bestiary
from tussle.kit.storage import ownership

FILE = b"""game = "ziavra"

[[npcs]]
name = "Rat"
numbers = "health=4 Bite=2"

[[npcs]]
game = "ziavra-classes"
name = "Ogre"
numbers = "life=40 strength=6"
"""


async def export(sim):
    await sim.slash(sim.gm, "gm bestiary")
    return (await (await sim.press(sim.gm, "Export")).files())["bestiary.toml"]


async def test_an_npc_is_saved_from_a_scene_edited_used_and_removed(sim):
    await new_ziavra(sim, sim.alice)
    await start_scene(sim, "ziavra", sim.alice, npcs="2 Guard", dice=(6, 2, 1))
    saved = await sim.slash(sim.gm, "gm bestiary", save="guard 2", numbers="hp=4")
    assert ("Health: 4/4 HP, Defense 2" in saved.text, saved.private) == (True, True)
    await sim.fill(sim.gm, await sim.press(sim.gm, "Edit"), "Recruit", "defense=0")
    await sim.restart()
    assert "Health 4/4" in (await sim.slash(sim.gm, "gm add", npcs="recruit")).text
    assert (await sim.slash(sim.gm, "gm bestiary")).choices == ["Recruit (Ziavra)"]
    await sim.pick(sim.gm, "Recruit (Ziavra)")
    (file,) = (await (await sim.press(sim.gm, "Remove")).files()).items()
    assert "0 of 75" in (await sim.slash(sim.gm, "gm bestiary")).text
    assert "Recruit" in (await sim.slash(sim.gm, "gm bestiary", file=file)).text


async def test_a_file_comes_back_as_it_was_exported_and_goes_with_the_server(sim):
    assert "Imported 2 NPCs" in (await sim.slash(sim.gm, "gm bestiary", file=("b.toml", FILE))).text
    assert "Life: 40/40" in (await sim.pick(sim.gm, "Ogre (Ziavra Classes)")).text
    exported = await export(sim)
    await sim.slash(sim.gm, "gm bestiary", file=("b.toml", exported))
    assert await export(sim) == exported
    server = sim.channel.guild.id
    assert (await bestiary.lookup(sim.db, server, "ziavra"))["Rat"].skills["Bite"].level == 2
    assert await bestiary.lookup(sim.db, server + 1, "ziavra") == {}
    await sim.db.commit(*ownership.erase_server(server))
    assert await bestiary.lookup(sim.db, server, "ziavra") == {}


async def test_an_import_hands_back_the_npcs_that_it_changes(sim):
    assert await (await sim.slash(sim.gm, "gm bestiary", file=("b.toml", FILE))).files() == {}
    before = await export(sim)
    answer = await sim.slash(sim.gm, "gm bestiary", file=("b.toml", FILE.replace(b"life=40", b"life=9")))
    assert "replaced 1 NPC." in answer.text
    assert await export(sim) != before
    (file,) = (await answer.files()).items()
    await sim.slash(sim.gm, "gm bestiary", file=file)
    assert await export(sim) == before


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (FILE.replace(b"life=40", b"life=0"), "NPC 2: life must be"),
        (FILE.replace(b"health", b"helth"), "Did you mean health?"),
        (FILE + b'[[npcs]]\nname = "rat"', "rat is there twice"),
        (FILE + b'[[npcs]]\nname = "x"\n' * 74, "holds 75"),
        (b"npcs = 3", "has no NPCs"),
    ],
    ids=["a number", "a slip", "twice", "too many", "no list"],
)
async def test_one_bad_npc_keeps_the_whole_file_out(sim, content, reason):
    assert reason in (await sim.slash(sim.gm, "gm bestiary", file=("b.toml", content))).text
    assert "0 of 75" in (await sim.slash(sim.gm, "gm bestiary")).text


async def test_players_neither_see_nor_play_npcs(sim):
    await sim.slash(sim.gm, "gm bestiary", file=("b.toml", FILE))
    assert "Rat" not in (await sim.slash(sim.alice, "gm bestiary")).text
    assert await sim.suggest(sim.alice, "gm bestiary", "save") == []
    rat = b'game = "ziavra"\nname = "Rat"\nnpc = true\nquality = "Rat"\nskills = {}\n' + b"".join(
        b"%s = { hp = 99, defense = 9 }\n" % track for track in (b"health", b"vore", b"will")
    )
    assert "an NPC's sheet" in (await sim.slash(sim.alice, "character import", file=("rat.toml", rat))).text


async def test_an_entry_can_have_the_portrait_of_a_sheet_file(sim):
    file = FILE.replace(b'name = "Ogre"', b'name = "Ogre"\nportrait = "https://example.com/ogre.png"')
    assert "Imported 2 NPCs" in (await sim.slash(sim.gm, "gm bestiary", file=("b.toml", file))).text
