"""A server's bestiary: NPCs that its GMs keep, and that players never see."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import tomli_w

from tussle.engine import Sheet
from tussle.engine.campaign import RECEIVE
from tussle.engine.files import MAX_FILE_BYTES, parse_toml, unknown_key
from tussle.engine.packages import installed
from tussle.errors import Refusal
from tussle.features.characters.service.roster import Characters
from tussle.features.characters.store import bestiary as store
from tussle.kit.caller import Caller
from tussle.kit.storage.database import Database
from tussle.names import find, folded
from tussle.presets.catalog import Catalog, Preset
from tussle.presets.sheets import PORTRAIT_KEY, campaign_of, sheet_keys

MAX_NPCS = 75
"""The limit is for each server. No more fit the menus of one card."""


@dataclass(frozen=True, slots=True)
class Beast:
    preset: Preset
    """This is always the game's standard preset. The sheet carries any house rules that it needs."""
    sheet: Sheet

    @property
    def key(self) -> tuple[str, str]:
        return self.sheet.game, folded(self.sheet.name)


@dataclass(frozen=True, slots=True)
class Invented:
    game: str
    table: str
    name: str


@dataclass(frozen=True, slots=True)
class Bestiary:
    server: int
    catalog: Catalog
    beasts: Sequence[Beast]
    inventions: Sequence[Invented]

    def called(self, game: str, name: str) -> Beast:
        for beast in self.beasts:
            if beast.key == (game, folded(name)):
                return beast
        raise Refusal(f"{name} is no longer in the bestiary.")


async def lookup(db: Database, server: int, game: str) -> dict[str, Sheet]:
    """Returns a game's NPCs by name. It does not check who may see them."""
    rows = [row for row in await store.of_server(db, server) if (row.game, row.kind) == (game, store.NPC)]
    return {row.name: installed()[game].rules.sheet_type.model_validate(row.data) for row in rows}


async def opened(characters: Characters, caller: Caller) -> Bestiary:
    """Reads the server's bestiary, and refuses anyone but a GM."""
    server = caller.adult_server()
    await characters.servers.require_gm(caller)
    catalog, rows = await characters.servers.catalog(server), await store.of_server(characters.db, server)
    inventions = [Invented(row.game, row.kind, row.name) for row in rows if row.kind != store.NPC]
    return Bestiary(server, catalog, _beasts(catalog, rows), inventions)


async def in_scene(characters: Characters, caller: Caller) -> dict[str, Sheet]:
    """Returns the NPCs of the last scene that the caller ran here. Another GM's may be secret."""
    match = await characters.matches.latest(caller.channel)
    players = match.players if match and match.is_run_by(caller.id) else ()
    return {player.name: player.sheet for player in players if player.npc and player.sheet}


async def save(characters: Characters, caller: Caller, name: str, numbers: str, game: str | None) -> Beast:
    """Saves an NPC with these numbers, based on a namesake in the scene, the bestiary or the samples."""
    bestiary, name = await opened(characters, caller), " ".join(name.split())
    preset = await _preset_meant(characters, caller, bestiary, name, game)
    kept = {each.sheet.name: each.sheet for each in bestiary.beasts if each.preset.rules is preset.rules}
    present = {} if game else await in_scene(characters, caller)
    known = {sheet.name: sheet for sheet in preset.samples} | kept | present
    base = None
    if found := find(name, present) or find(name, known):
        base, name = known[found], re.sub(r" \d+$", "", found) if found in present else found
    beast = _improvised(bestiary.catalog, preset, name, base, numbers)
    await _keep(characters.db, bestiary, [beast])
    return beast


async def edit(characters: Characters, caller: Caller, game: str, old: str, name: str, numbers: str) -> Beast:
    bestiary = await opened(characters, caller)
    before = bestiary.called(game, old)
    beast = _improvised(bestiary.catalog, before.preset, name, before.sheet, numbers)
    await _keep(characters.db, bestiary, [beast], before)
    return beast


async def rewrite(characters: Characters, caller: Caller, game: str, old: str, text: str) -> Beast:
    bestiary = await opened(characters, caller)
    beast = _read(bestiary.catalog, parse_toml("The sheet", text.encode()), "The sheet")
    await _keep(characters.db, bestiary, [beast], bestiary.called(game, old))
    return beast


async def remove(characters: Characters, caller: Caller, game: str, name: str) -> Beast:
    bestiary = await opened(characters, caller)
    beast = bestiary.called(game, name)
    await characters.db.commit(store.remove(bestiary.server, game, store.NPC, folded(name)))
    return beast


async def forget(characters: Characters, caller: Caller, invented: Invented) -> None:
    """Removes a made-up skill, trait or class from the server. Characters who have it keep it."""
    bestiary = await opened(characters, caller)
    await characters.db.commit(
        store.remove(bestiary.server, invented.game, invented.table, folded(invented.name))
    )


async def import_file(characters: Characters, caller: Caller, filename: str, content: bytes) -> list[Beast]:
    """Imports all of the file's NPCs, or none. Each replaces a namesake, and the others stay."""
    bestiary = await opened(characters, caller)
    beasts = read_file(bestiary.catalog, filename, content)
    await _keep(characters.db, bestiary, beasts)
    return beasts


def read_file(catalog: Catalog, filename: str, content: bytes) -> list[Beast]:
    """Reads a list of `[[npcs]]`, which may share a `game`, or one character's file."""
    data = parse_toml(filename, content)
    if "npcs" not in data and "name" in data:
        return [_read(catalog, data, filename)]
    for key in data.keys() - {"game", "npcs"}:
        raise Refusal(f"{filename}: {unknown_key(key, ('game', 'npcs'))}")
    npcs = data.pop("npcs", None)
    if not (npcs and isinstance(npcs, list) and all(isinstance(each, dict) for each in npcs)):
        raise Refusal(f"{filename} has no NPCs. Each begins with the line [[npcs]].")
    if len(npcs) > MAX_NPCS:
        raise Refusal(f"{filename} has {len(npcs)} NPCs, and a bestiary holds {MAX_NPCS}.")
    beasts: dict[tuple[str, str], Beast] = {}
    for number, keys in enumerate(npcs, 1):
        beast = _read(
            catalog, data | {key.lower(): v for key, v in keys.items()}, f"{filename}, NPC {number}"
        )
        if beasts.setdefault(beast.key, beast) is not beast:
            raise Refusal(f"{filename}: {beast.sheet.name} is there twice.")
    return list(beasts.values())


def write_file(beasts: Sequence[Beast]) -> bytes:
    return tomli_w.dumps({"npcs": [sheet_keys(beast.sheet) for beast in beasts]}).encode()


def _read(catalog: Catalog, data: dict[str, Any], origin: str) -> Beast:
    """Reads a whole sheet, or a name with `numbers` as they are typed."""
    try:
        game, name, numbers = data.get("game"), data.get("name"), data.pop("numbers", "")
        if not (isinstance(game, str) and isinstance(name, str) and isinstance(numbers, str)):
            raise Refusal('It needs a game and a name, as in game = "ziavra", and any numbers in quotes.')
        preset = _with_npcs(catalog.find(game))
        data.pop(PORTRAIT_KEY, None)  # A sheet file has its character's, and an NPC has none.
        is_whole = data.keys() - {"game", "name"}
        base = campaign_of(preset).sheet_from(data | {"npc": True}, f"{name:.60}") if is_whole else None
        if base:
            preset.rules.check_sheet(preset.options, base)
        return _improvised(catalog, preset, name, base, numbers)
    except Refusal as refusal:
        raise Refusal(f"{origin}: {refusal}") from None


def _improvised(catalog: Catalog, preset: Preset, name: str, base: Sheet | None, numbers: str) -> Beast:
    home = catalog.presets[preset.rules.name]
    sheet = campaign_of(home).adopted(campaign_of(preset).improvise(name, base, numbers), preset.options)
    home.rules.check_sheet(home.options, sheet)
    return Beast(home, sheet)


async def _preset_meant(
    characters: Characters, caller: Caller, bestiary: Bestiary, name: str, game: str | None
) -> Preset:
    if game:
        return _with_npcs(bestiary.catalog.find(game))
    match = await characters.matches.latest(caller.channel)
    if match and match.readable and match.format.keeps_damage:
        return replace(_with_npcs(bestiary.catalog.find(match.terms.rules.name)), options=match.terms.options)
    namesakes = [beast.preset for beast in bestiary.beasts if beast.key[1] == folded(name)]
    if len(namesakes) == 1:
        return namesakes[0]
    raise Refusal(f"Say which game {name:.60} is for, in the game option.")


def _with_npcs(preset: Preset) -> Preset:
    if RECEIVE not in campaign_of(preset).actions:
        raise Refusal(f"{preset.title} has no made-up NPCs.")
    return preset


async def _keep(db: Database, bestiary: Bestiary, new: Sequence[Beast], *gone: Beast) -> None:
    """The limits are checked inside the commit, as another GM may have saved meanwhile."""

    def check(rows: Sequence[Any]) -> None:
        after = {each.key: each for each in _beasts(bestiary.catalog, rows)}
        for each in gone:
            after.pop(each.key, None)
        for each in new:
            if gone and each.key in after:
                raise Refusal(f"The bestiary has {each.sheet.name} already.")
            after[each.key] = each
        if len(after) > MAX_NPCS:
            raise Refusal(
                f"That would be {len(after)} NPCs, and a bestiary holds {MAX_NPCS}. Remove some first."
            )
        if len(write_file(list(after.values()))) > MAX_FILE_BYTES:
            raise Refusal(f"The bestiary would no longer fit a file of {MAX_FILE_BYTES // 1024} KiB.")

    writes = [store.remove(bestiary.server, each.key[0], store.NPC, each.key[1]) for each in gone]
    for each in new:
        (game, key), sheet = each.key, each.sheet
        writes += store.save(bestiary.server, game, store.NPC, key, sheet.name, sheet.model_dump(mode="json"))
    async with db.transaction() as transaction:
        check(await store.of_server(transaction, bestiary.server))
        await transaction.write(*writes)


def _beasts(catalog: Catalog, rows: Sequence[Any]) -> list[Beast]:
    return [
        Beast(preset, preset.rules.sheet_type.model_validate(row.data))
        for row in rows
        if row.kind == store.NPC and (preset := catalog.presets.get(row.game))
    ]
