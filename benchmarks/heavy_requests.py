"""The heaviest thing that each command and each list of suggestions can be asked for, on the heavy server."""

from functools import partial
from itertools import pairwise
from pathlib import Path

from benchmarks.heavy_server import (
    ARENA,
    COUNTERS,
    CROWD,
    DUEL,
    HALL,
    LONG_ROLL,
    MARATHON,
    PARTY,
    SCENE,
    TAVERN,
    WITH_VALUES,
    all_stats,
    large_bestiary,
    large_game,
    large_rule_set,
    large_table,
    nested_table,
    padded,
    sheet,
)
from benchmarks.records import MEMBERS

RULES = {"game": "large-1"}
ATTACK = {"action": "attack", "actor": "Ogre Aa 1"}
NOTATION = LONG_ROLL[:96]
PIG = Path(__file__).parents[1] / "tests" / "cases" / "real-games" / "pig.toml"
PIG_GOAL = 130
"""It gives over 2 million positions."""

SUGGESTIONS = [
    *((command, "game", "l", {}) for command in ("balance", "character new", "character import", "rules")),
    *((command, "game", "l", {}) for command in ("challenge", "ladder", "gm bestiary", "gm start")),
    *((command, "options", "dice=3, ", RULES) for command in ("balance", "challenge", "gm start")),
    ("challenge", "options", "", {"game": "large-game"}),
    *(("balance", option, "3 Mara 1, M", RULES) for option in ("builds", "party", "npcs")),
    *((f"character {command}", "character", "M", {}) for command in ("show", "give", "use")),
    *((f"character {command}", "what", "", {"character": "Mara 1"}) for command in ("give", "use")),
    ("challenge", "character", "M", RULES),
    ("challenge", "role", "", {"game": "large-game"}),
    *((command, "dice", "s", {}) for command in ("roll", "odds", "init join", "init add", "init move")),
    *((command, "dice", NOTATION, {}) for command in ("roll", "odds")),
    *((f"init {command}", "who", "G", {}) for command in ("set", "condition", "move", "remove")),
    ("init condition", "name", "", {"who": "Goblin"}),
    ("macro delete", "name", "s", {}),
    ("stats", "character", "M", {}),
    ("game", "name", "", {}),
    *((f"table {command}", "name", "W", {}) for command in ("draw", "show", "delete")),
    *((f"gm {command}", "character", "", {"member": "gm"}) for command in ("award", "grant", "rest")),
    ("gm award", "to", "", {"member": "player1"}),
    ("gm start", "npcs", "3 Ogre Aa, O", RULES),
]
IN_THE_SCENE = [
    ("act", "action", "", {}),
    ("act", "actor", "", {"action": "attack"}),
    ("act", "target", "", ATTACK),
    ("act", "details", "", ATTACK),
    *((f"gm {command}", "who", "Ogre Aa 1, ", {}) for command in ("set", "condition", "remove")),
    ("gm set", "field", "", {"who": "all"}),
    ("gm set", "value", "", {"who": "all", "field": "Life"}),
    *(("gm condition", option, "", {"who": "all"}) for option in ("name", "effect")),
    ("gm add", "npcs", "O", {}),
    ("gm order", "first", "O", {}),
    ("gm bestiary", "save", "O", {}),
]


async def _type(server):
    await server.slash("gm", TAVERN, "rules", **RULES)  # The first to need the uploads reads all of them.
    lists = [(TAVERN, *each) for each in SUGGESTIONS] + [(SCENE, *each) for each in IN_THE_SCENE]
    for where, command, option, typed, filled in lists:
        await server.suggest("gm", where, command, option, typed, **filled)


async def _roll(server):
    gm = partial(server.slash, "gm", TAVERN)
    await gm("macro save", name="spell1", dice=LONG_ROLL)
    await gm("macro save", name="volley", dice=WITH_VALUES)
    for dice in ("100 10d1000000kh5", "1000d6kh500", "spell1", "volley 40 5"):
        await gm("roll", dice=dice, sort=True)
    for dice in ("1000d1000", "100d100!>20kh50", "spell1", "volley 40 5"):
        await gm("odds", dice=dice)
    await gm("history")
    await gm("macro list")
    await gm("macro delete", name="spell0")
    await gm("macro save", name="spell0", dice=LONG_ROLL)


async def _use_tables(server):
    gm = partial(server.slash, "gm", TAVERN)
    await gm("table list")
    await gm("table show", name="Wood 1")
    await gm("table draw", name="Wood 1", count=2)
    await gm("table draw", name="Wood 1", count=20, deck=True)
    await server.press("gm", await gm("table show", name="Wood 1"), "Shuffle")
    await gm("table delete", name="Wood 1")
    await gm("table save", name="Wood 1", file=large_table())
    await gm("table save", name="Maze", file=nested_table())
    await gm("table show", name="Maze")
    await gm("table draw", name="Maze", count=20)


async def _change_stats(server):
    gm = partial(server.slash, "gm", TAVERN)
    await server.press("gm", await gm("stats", character="Mara0"), "Mara1")
    await gm("stats", set=all_stats(" -999d1000kh500"))
    await gm("stats", set=all_stats(" -1"))
    await server.press("gm", await server.card_in(TAVERN), "Undo")
    await gm("stats", set=all_stats("=volley 40 5"))
    form = await server.press("gm", await gm("stats"), "Edit")
    await server.fill("gm", form, "Mara1", all_stats("=volley 40 6"))
    await gm("roll", dice="stat99")
    await _press_through(server, "gm", await gm("stats", character="Mara2"), "Delete", "Delete Mara2")
    await gm("stats", character="Mara1")


async def _keep_order(server):
    gm = partial(server.slash, "gm", TAVERN)
    await gm("init join", dice="spell1", counters=COUNTERS)
    for command in ("show", "next"):
        await gm(f"init {command}")
    await gm("init set", who="Goblin", value="HP -5")
    await gm("init condition", who="Goblin", name="Curse 1", rounds=5)
    await gm("init move", who="Goblin", dice="spell1")
    await gm("init remove", who="Goblin")
    await gm("init add", npcs="24 Goblin", dice="spell1", counters=COUNTERS)
    await gm("init end")


async def _list_matches(server):
    for command in ("matches", "status"):
        await server.slash("gm", TAVERN, command)


async def _write_a_game(server):
    gm, game = partial(server.slash, "gm", TAVERN), "large-game (draft)"
    await server.press("gm", await gm("game"), "draft-0")
    await gm("game", file=("large-game.toml", padded(large_game(goal=899))))
    card = await gm("game", file=("large-game.toml", padded(large_game())))
    await server.suggest("gm", TAVERN, "challenge", "options", "", game=game)
    await server.press("gm", card, "Download")
    await _press_through(server, "gm", card, "Undo edit", "Publish", "Approve")
    form = await server.press("gm", await gm("game"), "New game")
    lines = large_game(actions=3).decode().split("\n")
    boxes = ("\n".join(lines[start:end]) for start, end in pairwise([0, 125, 160, 185, None]))
    await _press_through(server, "gm", await server.fill("gm", form, "typed", *boxes), "Delete")
    await server.press("gm", await server.slash("gm", ARENA, "game", name=game), "Play the computer")
    await server.slash("gm", ARENA, "leave")


async def _solve(server):
    await server.slash("gm", TAVERN, "game", file=(PIG.name, PIG.read_bytes()))
    goal = round(PIG_GOAL * server.share ** (1 / 3))
    report = await server.slash("gm", TAVERN, "balance", game="pig", options=f"goal={goal}")
    assert "Every choice was the best one." in report.text, "the solve was called off"


async def _lead_a_crowd(server):
    """Outside a scene, and then in one that the party fills."""
    gm = partial(server.slash, "gm", HALL)
    await _reward(server, HALL)
    await gm("gm rest")
    await gm("gm start", **RULES)
    terms = await server.card_in(HALL)
    await server.together("Accept, 30 at once", [server.press(who, terms, "Accept") for who in CROWD])
    await server.slash(CROWD[0], HALL, "party")
    await _reward(server, HALL)


async def _reward(server, where):
    await server.slash("gm", where, "gm award", xp=100)
    await server.press("gm", await server.slash("gm", where, "party"), "Reverse: 100 XP")
    form = await server.press("gm", await server.slash("gm", where, "gm grant"), "Give money or supplies")
    await server.fill("gm", form, "10d6 gold")


async def _change_terms(server):
    for game, term, value in (("large-game", "Setting1:", "7"), ("large-1", "Note:", "Slowly")):
        await server.slash("gm", DUEL, "challenge", game=game)
        card = await server.press("gm", await server.card_in(DUEL), "Change terms")
        form = await server.press("gm", card, next(each for each in card.choices if each.startswith(term)))
        await server.press("gm", await server.fill("gm", form, value), "Send and keep as my usual")


async def _look(server):
    await server.slash("gm", TAVERN, "help")
    for game in ("large-1", "large-game"):
        await server.slash("gm", TAVERN, "rules", game=game)
        await server.slash("gm", TAVERN, "balance", game=game, players=6, trials=10_000)
    await server.slash("gm", TAVERN, "balance", party="15 Mara 1", npcs="15 Mara 2", **RULES)
    for number in range(1, MEMBERS + 1):  # They played the copied matches.
        server.fake.world.people[f"veteran{number}"]["id"] = str(number)
    await server.slash("veteran1", TAVERN, "record")
    await server.slash("veteran1", TAVERN, "ladder")
    await server.together("/log, seven at once", [server.slash(who, SCENE, "log") for who in ("gm", *PARTY)])


async def _press_through(server, who, card, *labels):
    for label in labels:
        card = await server.press(who, card, label)


async def _keep_sheets(server):
    gm, player = partial(server.slash, "gm", TAVERN), partial(server.slash, "player1", TAVERN)
    for labels in (["Spend"], ["Equip"], ["Edit", "Portrait"], ["Edit", "Export"]):
        await _press_through(server, "player1", await player("character show"), *labels)
    await gm("character play")
    await gm("character new", **RULES)
    await gm("character import", file=sheet("Last"), **RULES)
    await _press_through(server, "gm", await gm("character show", character="Last"), "Edit", "Delete")
    await player("character use", what="1 gold")
    await server.press("player2", await player("character give", to="player2", what="1 gold"), "Accept")
    ledger = await server.press("gm", await gm("gm grant", member="player1"), "Ledger")
    await server.press("gm", ledger, ledger.choices[-1])
    await server.press("gm", await gm("gm bestiary", file=large_bestiary()), "Export")


async def _duel(server):
    """Six play the largest game file, and then have the computer play it for them."""
    host, *guests = PARTY
    build = "/".join("1" * 10)
    await server.slash(host, ARENA, "challenge", game="large-game", players=6, character=build)
    terms = await server.card_in(ARENA)
    for who in guests:
        await server.press(who, terms, "Accept")
    for who in guests:
        chooser = await server.press(who, await server.card_in(ARENA), "Choose build")
        await server.press(who, chooser, next(iter(chooser.buttons)))
    await server.slash(host, ARENA, "act", action="move1", target=guests[0])
    await server.slash(host, ARENA, "move", channel=DUEL)
    await _agree(server, ARENA, guests)
    more = await server.press(host, await server.card_in(DUEL), "More")
    await server.press(host, more, "Fast-forward to the end")
    await _agree(server, DUEL, guests)
    await server.slash(host, DUEL, "log")
    await server.slash(host, DUEL, "stop")


async def _run_a_marathon(server):
    """Some 400 rounds that ask nobody, where a duel usually has 40."""
    first, second = PARTY[:2]
    await server.slash("gm", TAVERN, "settings", upload=("large-4.toml", MARATHON))
    await server.press(
        second, await server.slash(first, ARENA, "challenge", game="large-4", opponent=second), "Accept"
    )
    await server.press(
        first, await server.press(first, await server.card_in(ARENA), "More"), "Fast-forward to the end"
    )
    await _agree(server, ARENA, [second])
    result = await server.press(first, await server.card_in(ARENA), "More")
    await server.press(first, result, "Chart")
    await server.press(second, await server.press(first, result, "Share"), "Post it")


async def _agree(server, where, players):
    for who in players:
        await server.press(who, await server.card_in(where), "Agree")


async def _direct(server):
    gm = partial(server.slash, "gm", SCENE)
    await gm("status")
    await _reward(server, SCENE)
    await server.press("gm", await gm("gm end"), "Put aside")
    await server.press("gm", await server.card_in(SCENE), "Take up")
    for who in PARTY:
        await server.press(who, await server.card_in(SCENE), "Go on")
    await gm("gm set", who="all", field="Life", value="-1")
    await gm("gm rest", character="all")
    await gm("gm set", who="all", field="Circumstance", value="2")
    await gm("gm condition", who="all", name="Curse 1", effect="+2 Evasion")
    await gm("undo")
    await gm("gm remove", who="npcs")
    await gm("gm add", npcs="24 new Ogre Ab", hidden=True)
    await server.press("player1", await server.card_in(SCENE), "Attack")
    await gm("act", action="attack", actor="Ogre Ab 1", details="skill=Combat", target="Hero of player1")
    await gm("gm order", first="all")
    await gm("gm advance")
    await server.slash("player6", SCENE, "leave")
    await server.slash("player5", SCENE, "stop")
    await server.press("gm", await gm("gm end"), "End scene")
    await gm("gm start", npcs="24 Ogre Ac", computer="best", **RULES)
    terms = await server.card_in(SCENE)
    for who in PARTY[:5]:
        await server.press(who, terms, "Accept")


async def _tidy_up(server):
    gm = partial(server.slash, "gm", TAVERN)
    await gm("settings", upload=("large-1.toml", large_rule_set()))
    await gm("settings", upload=("large-game.toml", large_game()))
    await server.press("gm", await gm("settings"), "More…")
    for labels in (["large-game"], ["large-2", "Remove the preset"]):
        await _press_through(server, "gm", await gm("settings"), "Server settings", *labels)
    for who in ("player1", "gm"):
        await server.press(who, await server.slash(who, TAVERN, "settings"), "Export my data")
        asked = await server.press(who, await server.slash(who, TAVERN, "settings"), "Erase my data")
        await server.press(who, asked, "Erase it all")


PARTS = [
    _type,
    _roll,
    _use_tables,
    _change_stats,
    _keep_order,
    _list_matches,
    _solve,
    _look,
    _write_a_game,
    _keep_sheets,
    _lead_a_crowd,
    _change_terms,
    _duel,
    _run_a_marathon,
    _direct,
    _tidy_up,
]
