"""What owners and GMs do with a character: make, import, look at, change and delete. It checks who asks."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from tussle.engine import pack
from tussle.engine.amounts import roller
from tussle.engine.campaign import REWRITE, SheetChange
from tussle.engine.sheet_wording import BUILD, Offer, Page
from tussle.features.characters.service import gifts, inventions, requests
from tussle.features.characters.service.character import Character
from tussle.features.characters.service.ledger import LedgerEntry, Saved, SheetOutdated, rewrite
from tussle.features.characters.service.personas import read_portrait
from tussle.features.characters.service.requests import ChangeRequest
from tussle.features.characters.service.roster import Characters
from tussle.kit.caller import Caller
from tussle.kit.storage.database import Write
from tussle.presets.catalog import Preset
from tussle.presets.sheets import campaign_of, portrait_in, read_any_sheet


@dataclass(frozen=True, slots=True)
class SheetPage:
    character: Character
    page: Page = "sheet"
    waiting: Sequence[ChangeRequest] = ()


@dataclass(frozen=True, slots=True)
class LedgerPage:
    character: Character
    entries: Sequence[LedgerEntry]
    for_gm: bool


@dataclass(frozen=True, slots=True)
class SheetChanged:
    change: SheetChange
    saved: Saved
    page: SheetPage | None
    """The page to show the caller next. A GM's gift to a player has none, and is told in public."""


async def create(
    characters: Characters, caller: Caller, preset: Preset, answers: Sequence[str], link: str = ""
) -> SheetPage:
    widened = await inventions.for_new_characters(characters.db, caller.adult_server(), preset)
    sheet, portrait = campaign_of(widened).create(answers), read_portrait(link)
    if widened is not preset:
        sheet = campaign_of(preset).adopted(sheet, widened.options)
    character = Character(caller.event, caller.adult_server(), caller.id, preset, sheet, portrait=portrait)
    return await _open(characters, caller, character)


async def import_file(
    characters: Characters, caller: Caller, filename: str, content: bytes, game: str | None = None
) -> SheetPage | SheetChanged | ChangeRequest:
    """Makes a new character, or a new sheet for the member's character of that name and game."""
    server = caller.adult_server()
    catalog = await characters.servers.catalog(server)
    chosen = [catalog.find(game)] if game else []
    preset, sheet = read_any_sheet(filename, content, catalog, chosen)
    portrait = read_portrait(portrait_in(filename, content))
    for old in await characters.all_of(server, caller.id):
        if old.sheet.game == sheet.game and old.is_called(sheet.name):
            preset, sheet = read_any_sheet(filename, content, catalog, [*chosen, old.preset])
            new = replace(old, preset=preset, portrait=portrait or old.portrait)
            return await make_change(
                characters, caller, new, rewrite(sheet), "sheet", new.write_of_portrait()
            )
    character = Character(caller.event, server, caller.id, preset, sheet, portrait=portrait)
    reasons = character.campaign.unearned(None, sheet)
    if reasons and not await _is_own_npc(characters, caller, character):
        character = await characters.with_portrait(character)
        return await requests.ask_to_admit(characters, caller, character, reasons)
    return await _open(characters, caller, character)


async def sheet_page(characters: Characters, caller: Caller, character: Character, page: Page) -> SheetPage:
    await _authorise(characters, caller, character, by_gm=page == "grant")
    return await _page(characters, character, page)


async def ledger_page(characters: Characters, caller: Caller, character: Character) -> LedgerPage:
    is_gm = await characters.servers.is_gm(caller)
    await _authorise(characters, caller, character, by_gm=is_gm)
    return LedgerPage(character, await characters.ledger.entries(character), is_gm)


async def open_requests(characters: Characters, caller: Caller, character: Character) -> SheetPage:
    """Returns the sheet with the requests that wait, to its owner or a GM."""
    await _authorise(characters, caller, character, by_gm=await characters.servers.is_gm(caller))
    return await _page(characters, character, "sheet")


async def portray(characters: Characters, caller: Caller, character: Character, link: str) -> SheetPage:
    character.require_owner(caller)
    character = replace(character, portrait=read_portrait(link))
    await characters.ledger.commit(character, character.write_of_portrait())
    return await _page(characters, character, "sheet")


async def take_offer(
    characters: Characters,
    caller: Caller,
    character: Character,
    revision: int,
    page: Page,
    picked: tuple[str, str],
    typed: Sequence[str],
) -> SheetChanged | ChangeRequest | Offer:
    """`picked` is the offer's action and subject, and `revision` that of the sheet that offered it.

    The offer itself comes back if its blanks have yet to be filled in.
    """
    await _authorise(characters, caller, character, by_gm=page == "grant")
    offer = next((each for each in character.offers(page) if (each.action, each.subject) == picked), None)
    # A double tap buys once. A GM's page stays good, so that they can give one thing after another.
    if offer is None or (revision != character.revision and page != "grant"):
        raise SheetOutdated(character.name)
    if offer.blanks and not typed:
        # Better to hear it now than after filling in the form.
        await characters.ledger.require_allowed_now(character, offer.action)
        return offer
    change = pack.rolled(SheetChange(offer.action, offer.arguments(typed)), roller(characters.matches.dice))
    change = character.campaign.clarified(character.sheet, change)
    if (offer.action, offer.subject) == (REWRITE, BUILD):
        change = rewrite(character.campaign.create(typed))
    change, keeping = await inventions.with_inventions(characters.db, character, change)
    return await make_change(characters, caller, character, change, page, *keeping)


async def make_change(
    characters: Characters,
    caller: Caller,
    character: Character,
    change: SheetChange,
    page: Page,
    *also: Write,
) -> SheetChanged | ChangeRequest:
    """Saves the change, or asks for approval. It does not check that the caller may make it."""
    ledger, kind, reasons = characters.ledger, character.campaign.kind(change.action), []
    if change.action == REWRITE:
        sheet = (await ledger.prepare(character, change)).sheet
        change, reasons = rewrite(sheet), character.campaign.unearned(character.sheet, sheet)
    own_npc = await _is_own_npc(characters, caller, character)
    if (kind.waits or reasons) and not own_npc:
        return await requests.ask(characters, caller, character, change, reasons, *also)
    update = await ledger.prepare(character, change)
    saved = await ledger.save(caller.id, caller.event, [update], *also, quietly=kind.by_gm)
    if kind.by_gm and not own_npc:
        return SheetChanged(change, saved, None)
    return SheetChanged(
        change, saved, await _page(characters, update.after, "sheet" if character.problem else page)
    )


async def reverse(characters: Characters, caller: Caller, character: Character, number: int) -> Saved:
    await characters.servers.require_gm(caller)
    updates = [await characters.ledger.prepare_reversal(character, number)]
    if gift := (await characters.ledger.entries(character))[number - 1].gift:
        updates.append(await gifts.other_half(characters, caller, gift))
    return await characters.ledger.save(caller.id, caller.event, updates)


async def require_deletable(characters: Characters, caller: Caller, character: Character) -> None:
    character.require_owner(caller)
    await characters.ledger.require_outside_scenes(character)


async def delete(characters: Characters, caller: Caller, character: Character) -> None:
    character.require_owner(caller)
    await characters.ledger.delete(character)


async def _open(characters: Characters, caller: Caller, character: Character) -> SheetPage:
    return SheetPage(await characters.ledger.open(caller, await characters.with_portrait(character)))


async def _page(characters: Characters, character: Character, page: Page) -> SheetPage:
    return SheetPage(character, page, await requests.waiting(characters, character))


async def _is_own_npc(characters: Characters, caller: Caller, character: Character) -> bool:
    """If so, the caller's word is a GM's approval, and nothing is posted."""
    return character.may_be_npc_of(caller.id) and await characters.servers.is_gm(caller)


async def _authorise(characters: Characters, caller: Caller, character: Character, *, by_gm: bool) -> None:
    if by_gm:
        await characters.servers.require_gm(caller)
    else:
        character.require_owner(caller)
