"""The cards about characters."""

from collections.abc import Sequence
from dataclasses import replace

from tussle.engine import Sheet
from tussle.engine.campaign import GIVE, ChangeKind
from tussle.engine.sheet_wording import PORTRAIT, Offer, Page
from tussle.features.characters.cards import presses
from tussle.features.characters.service.character import NAME_ONLY, Character
from tussle.features.characters.service.ledger import LedgerEntry, Saved, Update
from tussle.features.characters.service.personas import Personas
from tussle.features.characters.service.requests import ChangeRequest
from tussle.features.characters.service.sheets import LedgerPage, SheetChanged, SheetPage
from tussle.kit.cards import (
    Button,
    Card,
    File,
    Form,
    Line,
    Markdown,
    Mention,
    Menu,
    Panel,
    Strong,
    Tone,
    menus_of,
    paragraphs,
)
from tussle.kit.presses import Press
from tussle.presets.catalog import Catalog, Preset, preset_name
from tussle.presets.sheets import wording_of, write_sheet

_MOST_MENUS = 4
_MOST_JOINED_BUTTONS = 10
"""This many leave room for the buttons of a scene's card."""
_ENTRIES_A_PAGE = 8
_READY = "Ready to play."
_BESIDE_THE_OTHERS = "Approving adds all that follows. The player's other characters keep what they have."
_PROMPTS = {"spend": "Spend on…", "equip": "Equip or unequip…", "edit": "Change…", "grant": "Give or take…"}
_NEW = Button("New character", presses.NewCharacter())
_ANSWERS = {ChangeKind.OFFER: ("Accept", "Reject"), ChangeKind.DECREE: ("Acknowledge", "Withdraw (GM)")}


def game_question(catalog: Catalog) -> Card:
    games = [
        Button(each.title, presses.NewCharacter(each.name))
        for each in catalog
        if each.rules.sheet_type is not Sheet
    ]
    anyone = Button("Name and portrait", presses.NewCharacter(NAME_ONLY))
    return _question("A name and a portrait play every game. Or make a sheet for one.", [anyone, *games])


def start_question(preset: Preset) -> Card:
    wording = wording_of(preset)
    starts = [
        Button(offer.label, presses.NewCharacter(preset.name, n)) for n, offer in enumerate(wording.starts())
    ]
    return _question(wording.first_question, starts)


def new_form(preset: Preset, start: int) -> Form:
    wording = wording_of(preset)
    blanks = [*wording.starts()[start].blanks, PORTRAIT]
    return Form(f"New character: {wording.purpose}", presses.CreateCharacter(preset.name, start), blanks)


def retry_card(open_form: Press, reason: str, typed: Sequence[str], *, replaces: bool = True) -> Card:
    """Gives back what was typed, since Discord has closed the form by now."""
    lines = [reason, "", "You typed:", *filter(None, typed)]
    return Card(lines, [Button("Try again", open_form, Tone.MAIN)], private=True, replaces=replaces)


def created_card(shown: SheetPage) -> Card:
    return page_card(shown, [] if shown.character.problem else [_READY])


def which_card(candidates: Sequence[Character]) -> Card:
    if not candidates:
        lines = ["You have no character in this server yet."]
        return Card(lines, [_NEW], private=True)
    return _question(
        "Which character?", [Button(each.label, presses.ShowPage(each.id)) for each in candidates]
    )


def page_card(shown: SheetPage, news: Sequence[Line] = ()) -> Card:
    character, page = shown.character, shown.page
    choices = [
        Button(
            offer.label,
            presses.TakeOffer(character.id, character.revision, page, offer.action, offer.subject),
        )
        for offer in character.offers(page)
    ]
    buttons, menus = _picker(_PROMPTS.get(page, ""), choices)
    links = _links(character, page)
    if shown.waiting:
        links.append(Button(f"Show what waits ({len(shown.waiting)})", presses.ShowRequests(character.id)))
    lines, panel = paragraphs(_body(character, page), news), _portrait_panel(character)
    return Card(lines, buttons + links, menus, private=True, replaces=True, panel=panel)


def shared_card(character: Character) -> Card:
    return Card(character.wording.lines(character.sheet), panel=_portrait_panel(character))


def offer_form(character: Character, page: Page, offer: Offer) -> Form:
    press = presses.FillInOffer(character.id, character.revision, page, offer.action, offer.subject)
    return Form(offer.label, press, offer.blanks)


def changed_card(changed: SheetChanged, caller: int) -> Card:
    (update,) = changed.saved.updates
    character, differences = update.before, update.differences
    if changed.page is None:
        equip = [_equip(character)] if changed.change.action == GIVE else []
        return news_card(f"From the GM to {character.name}", update, caller, *equip)
    if character.problem:
        return page_card(changed.page, [_READY])
    return page_card(changed.page, [Strong("Done"), *differences] if differences else ["No change."])


def news_card(headline: str, update: Update, gm: int, *buttons: Button) -> Card:
    """Tells what a GM did to a character."""
    heading = Strong(headline), " (", Mention(update.before.owner), ")"
    lines: list[Line] = [heading, *(update.differences or ["No change."])]
    return Card(lines, buttons, private=update.before.may_be_npc_of(gm))


def joined(cards: Sequence[Card]) -> Card | None:
    buttons = [button for card in cards for button in card.buttons][:_MOST_JOINED_BUTTONS]
    return Card(paragraphs(*(card.lines for card in cards)), buttons) if cards else None


def gift_card(saved: Saved) -> Card:
    given, received = saved.updates
    giver, receiver = given.before, received.before
    sides: list[list[Line]] = [[Strong(each.before.name), *each.differences] for each in saved.updates]
    is_gear = receiver.campaign.gear(received.sheet) != receiver.campaign.gear(receiver.sheet)
    equip = [_equip(receiver)] if is_gear else []
    return Card(paragraphs([f"{receiver.name} accepts {giver.name}'s gift."], *sides), equip, replaces=True)


def used_card(update: Update) -> Card:
    return Card([Strong(f"{update.before.name} uses something up"), *update.differences])


def reversal_card(update: Update, gm: int) -> Card:
    assert update.entry
    return news_card(f"The GM reverses entry {update.entry['reverses']} of {update.before.name}", update, gm)


def request_card(request: ChangeRequest) -> Card:
    character, kind = request.character, request.kind
    yes, no = _ANSWERS.get(kind, ("Approve (GM)", "Decline"))
    title, *preview = request.preview if request.giver else [_request_title(character), *request.preview]
    heading: list[Line] = [Strong(title)]
    heading += [f"From outside the ledger: {', '.join(request.reasons)}."] if request.reasons else []
    heading += [] if character.admitted else [_BESIDE_THE_OTHERS]
    who = Mention(character.owner)
    awaited: Line = ("Waiting for ", who, ".") if kind.by_gm else (who, " is waiting for a GM.")
    return Card(
        paragraphs(heading, preview, [awaited]),
        [
            Button(yes, presses.AcceptRequest(character.id, request.id), Tone.MAIN),
            Button(no, presses.DeclineRequest(character.id, request.id)),
        ],
        pings=frozenset([character.owner] if kind.by_gm else []),
    )


def accepted_card(update: Update, by: int) -> Card:
    return _settled(update.before, "Agreed", by, update.differences or [_READY])


def declined_card(character: Character, by: int) -> Card:
    outcome = "Nothing has changed." if character.admitted else "The character was not imported."
    return _settled(character, "Declined", by, [outcome])


def portrait_form(character: Character) -> Form:
    blank = replace(PORTRAIT, label="A link, or nothing for no portrait", value=character.portrait or "")
    return Form(f"{character.name}'s portrait", presses.SetPortrait(character.id), [blank])


def portrayed_card(shown: SheetPage) -> Card:
    return page_card(shown, [f"New matches show {'this' if shown.character.portrait else 'no'} portrait."])


def usual_card(personas: Personas) -> Card:
    """Says who the member plays as, and offers their other characters."""
    usual = personas.usual
    others = [each for each in personas.distinct if not (usual and each.is_called(usual.name))]
    choices = [Button(each.name, presses.PlayAs(each.id)) for each in others]
    buttons, menus = _picker("Play as…", choices, buttons=3)
    if usual or (others and not personas.has_chosen):
        buttons.append(Button("My own name", presses.PlayUnderOwnName()))
    line: Line = ("You play as ", Strong(usual.name), ".") if usual else "You play under your own name."
    if others and not usual and not personas.has_chosen:
        line = "Who do you play as?"
    return Card([line], [*buttons, _NEW], menus, private=True, replaces=True)


def ledger_card(ledger: LedgerPage, skipped: int) -> Card:
    """Lists a page of entries, newest first, after leaving out the `skipped` newest."""
    character, entries, for_gm = ledger.character, ledger.entries, ledger.for_gm
    shown = entries[::-1][skipped : skipped + _ENTRIES_A_PAGE]
    reversals = [
        Button(
            f"Reverse {entry.number}: {'; '.join(entry.summary)}",
            presses.ReverseEntry(character.id, entry.number),
        )
        for entry in shown
        if for_gm and entry.reversible
    ]
    menus = menus_of("Reverse an entry…", reversals)
    older = skipped + _ENTRIES_A_PAGE
    buttons = [Button("Newest", presses.ShowLedger(character.id))] if skipped else []
    buttons += [Button("Older", presses.ShowLedger(character.id, older))] if older < len(entries) else []
    buttons.append(Button("Sheet", presses.ShowPage(character.id, "grant" if for_gm else "sheet")))
    lines = paragraphs([Strong(f"{character.name}'s ledger")], *map(_entry, shown))
    return Card(lines, buttons, menus, private=True, replaces=True)


def delete_card(character: Character) -> Card:
    lines: list[Line] = [Strong(f"Delete {character.name}?"), "The sheet and its ledger go for good."]
    buttons = [
        Button("Delete", presses.DeleteCharacter(character.id), Tone.DANGER),
        Button("Export first", presses.ExportSheet(character.id)),
        Button("Keep", presses.ShowPage(character.id)),
    ]
    return Card(lines, buttons, private=True, replaces=True)


def deleted_card(character: Character) -> Card:
    return Card([f"{character.name} is deleted."], private=True, replaces=True)


def export_card(character: Character) -> Card:
    text = write_sheet(character.portable, character.portrait)
    file = File(f"{preset_name(character.name) or 'sheet'}.toml", text.encode())
    return Card([f"{character.name}, for /character import."], files=[file], private=True)


def _picker(prompt: str, choices: Sequence[Button], buttons: int = 5) -> tuple[list[Button], list[Menu]]:
    """Offers a few choices as buttons, and more as menus."""
    if len(choices) <= buttons:
        return [replace(choice, tone=Tone.MAIN) for choice in choices], []
    return [], menus_of(prompt, choices)[:_MOST_MENUS]


def _question(text: str, choices: Sequence[Button]) -> Card:
    return Card([text], *_picker("Pick one…", choices), private=True, replaces=True)


def _equip(character: Character) -> Button:
    return Button("Equip", presses.ShowPage(character.id, "equip"))


def _settled(character: Character, verdict: str, by: int, outcome: Sequence[Line]) -> Card:
    signature: Line = (f"{verdict} by ", Mention(by), ".")
    return Card([Strong(_request_title(character)), signature, *outcome], replaces=True)


def _request_title(character: Character) -> str:
    return f"A change to {character.name}" if character.admitted else f"A new character: {character.name}"


def _portrait_panel(character: Character) -> Panel | None:
    return Panel(["Portrait"], portrait=character.portrait) if character.portrait else None


def _body(character: Character, page: Page) -> list[Line]:
    wording, sheet = character.wording, character.sheet
    if not character.admitted:
        return [wording.heading(sheet), "Waiting for a GM to approve the import."]
    if steps := wording.last_steps(sheet):
        return [wording.heading(sheet), steps[0]]
    if character.problem:
        advice = "Edit the sheet, or export it and import the mended file."
        return [wording.heading(sheet), f"The rules no longer allow this sheet. {character.problem}", advice]
    return wording.lines(sheet, page)


def _links(character: Character, page: Page) -> list[Button]:
    """Returns the buttons that lead on from this page."""

    def to_page(other: Page) -> Button:
        return Button(other.title(), presses.ShowPage(character.id, other))

    ledger = Button("Ledger", presses.ShowLedger(character.id))
    portrait = Button("Portrait", presses.AskForPortrait(character.id))
    delete = Button("Delete", presses.AskToDelete(character.id))
    if page == "grant":
        return [ledger]
    if not character.admitted or character.wording.last_steps(character.sheet):
        return [delete]
    if page == "edit":
        return [to_page("sheet"), portrait, Button("Export", presses.ExportSheet(character.id)), delete]
    if page != "sheet":
        return [to_page("sheet")]
    if character.problem:
        return [to_page("edit")]
    if not character.has_campaign:
        return [portrait, to_page("edit")]
    share = Button("Share", presses.ShareSheet(character.id))
    return [to_page("spend"), to_page("equip"), to_page("edit"), ledger, share]


def _entry(entry: LedgerEntry) -> list[Line]:
    by = (" by ", Mention(entry.actor)) if entry.actor else ()
    more = len(entry.summary) - 4
    day = Markdown(f"<t:{entry.at}:d>")
    heading: Line = (Strong(f"Entry {entry.number}"), ", ", day, *by, " (reversed)" * entry.reversed)
    return [heading, *entry.summary[:4], *[f"and {more} more"] * (more > 0)]
