"""Storing changes to a character, listing them, and taking one back."""

import asyncio
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any

from tussle.engine import Seat, Sheet
from tussle.engine.adventurer import without_note
from tussle.engine.campaign import AWARD, RENAME, REST, REWRITE, SheetChange, merged
from tussle.engine.pack import NOTE
from tussle.engine.referee import revision
from tussle.engine.sheet_wording import award_label
from tussle.errors import Refusal
from tussle.features.characters.service.character import Character
from tussle.features.characters.store import characters as store
from tussle.features.matches.service.repository import Matches
from tussle.features.matches.store.matches import bound_characters
from tussle.kit.caller import Caller
from tussle.kit.fair_queue import FairQueue
from tussle.kit.storage.database import Conflict, Database, Write
from tussle.match.edit import Edit
from tussle.match.model import Status
from tussle.names import folded
from tussle.presets.sheets import write_sheet

MAX_CHARACTERS = 100
"""For each member of a server, a GM's NPCs included. No more fit the menus of one card."""

_OUTSIDE_SCENES = (RENAME, REWRITE, REST)


class SheetOutdated(Refusal):
    def __init__(self, name: str) -> None:
        super().__init__(f"Something else changed {name} first, so this was not done. Check and try again.")


@dataclass(frozen=True, slots=True)
class Gift:
    """What ties the giver's entry to the receiver's."""

    id: int
    other: int
    """The id of the character on the other side."""
    gave: str = ""
    """In the giver's entry, the name of what they gave."""


@dataclass(frozen=True, slots=True)
class LedgerEntry:
    number: int
    """Entries are numbered from 1, as people see them."""
    actor: int | None
    at: int
    summary: Sequence[str]
    change: SheetChange | None
    """A reversal has no change."""
    reversed: bool
    gift: Gift | None = None

    @property
    def reversible(self) -> bool:
        return self.number > 1 and self.change is not None and not self.reversed


@dataclass(frozen=True, slots=True)
class Update:
    """A character's next sheet. It is checked, and `Ledger.save` stores it."""

    before: Character
    sheet: Sheet
    entry: store.Json | None
    """A change that the ledger does not list has no entry."""

    @property
    def after(self) -> Character:
        return replace(self.before, sheet=self.sheet, revision=self.before.revision + 1)

    @property
    def differences(self) -> list[str]:
        return self.before.wording.differences(self.before.sheet, self.sheet)

    @property
    def changes_play(self) -> bool:
        """Whether the character plays differently in their scene."""
        return bool(self.before.seated) and not self.before.campaign.plays_alike(
            self.before.sheet, self.sheet
        )

    @property
    def ends_undo(self) -> bool:
        """If so, /undo stops here. It would seem to undo this change, but take back the roll before it."""
        return bool(self.before.seated and self.entry and self.entry.get("action") != NOTE)

    def writes(self, actor: int, event: int | None) -> list[Write]:
        return self.before.writes_to_revise(self.sheet, actor, event, self.entry)


@dataclass(frozen=True, slots=True)
class Saved:
    updates: Sequence[Update]
    scene: Edit | None = None
    """The edit of the scene where someone now plays differently, if the scene needs a new card."""


class Ledger:
    """Checks what the rules and the situation allow. Its callers check who may ask."""

    def __init__(self, db: Database, matches: Matches) -> None:
        self._db = db
        self._matches = matches
        self._replaying = FairQueue(2)

    async def entries(self, character: Character) -> list[LedgerEntry]:
        rows = await store.entries(self._db, character.id)
        return await asyncio.to_thread(_entries, rows)

    async def open(self, caller: Caller, character: Character) -> Character:
        """Store a new character."""
        await self.require_unique(character)
        await self.commit(character, *writes_to_open(caller, character))
        return replace(character, revision=1)

    async def prepare(self, character: Character, change: SheetChange) -> Update:
        if not character.admitted:
            raise Refusal(f"{character.name} is waiting for a GM to approve the import.")
        await self.require_allowed_now(character, change.action)
        is_broken = character.problem and not character.wording.last_steps(character.sheet)
        if is_broken and change.action != REWRITE:
            raise Refusal(
                f"The sheet has to be mended first, with Edit in /character show. {character.problem}"
            )
        sheet: Sheet = character.campaign.apply(character.sheet, change)
        character.campaign.check(sheet)
        if change.action == REWRITE:
            await self._require_nothing_given_away(character, sheet)
        if sheet.name != character.name:
            await self.require_unique(replace(character, sheet=sheet))
        return update_of(character, change, sheet)

    async def prepare_reversal(self, character: Character, number: int) -> Update:
        """Work the sheet out again as if that entry had never been. Damage and equipment stay."""
        entries = await self.entries(character)
        if not any(entry.number == number and entry.reversible for entry in entries):
            raise Refusal(f"Entry {number} has been reversed already.")
        standing = [entry for entry in entries if not entry.reversed]
        # In a thread, since a long ledger takes long enough to hold up other channels.
        async with self._replaying.turn(character.server):
            sheet = await asyncio.to_thread(_sheet_without_entry, character, standing, number)
        if sheet.name != character.name:
            await self.require_outside_scenes(character)
            await self.require_unique(replace(character, sheet=sheet))
        differences = character.wording.differences(character.sheet, sheet)
        summary = [f"Reverses entry {number}", *differences]
        return Update(character, sheet, {"reverses": number, "summary": summary})

    async def save(
        self, actor: int, event: int | None, updates: Sequence[Update], *also: Write, quietly: bool = True
    ) -> Saved:
        """Store them all, and what they change in a scene, in one commit.

        `quietly` is for a change with a public card of its own. Outside a fight, the scene then needs none.
        """
        first, *rest = updates
        writes = [*also, *first.writes(actor, event)]
        writes += [write for update in rest for write in update.writes(actor, None)]
        in_scenes = [each for each in updates if each.changes_play] or [
            each for each in updates if each.ends_undo
        ]
        with _unless_outdated(*(each.before for each in updates)):
            if in_scenes:
                edit = await self._revise_scene(actor, in_scenes, writes, quietly=quietly)
                return Saved(updates, edit if edit.match.card != edit.before.card else None)
            await self._db.commit(*writes)
        return Saved(updates)

    async def delete(self, character: Character) -> None:
        await self.require_outside_scenes(character)
        await self._db.commit(store.remove(character.id))

    async def commit(self, character: Character, *writes: Write) -> None:
        with _unless_outdated(character):
            await self._db.commit(*writes)

    async def require_allowed_now(self, character: Character, action: str) -> None:
        if action in _OUTSIDE_SCENES:
            await self.require_outside_scenes(character)
        elif (
            character.seated
            and character.seated.in_fight
            and not character.campaign.kind(action).by_gm
            and not character.campaign.actions[action].in_fights
        ):
            raise Refusal(f"{character.name} is in a fight. The sheet can change again when that is over.")

    async def require_outside_scenes(self, character: Character) -> None:
        if await bound_characters(self._db, [character.id]):
            raise Refusal(f"{character.name} is in a scene. That has to wait until they leave it or it ends.")

    async def _revise_scene(
        self, actor: int, updates: Sequence[Update], writes: Sequence[Write], *, quietly: bool
    ) -> Edit:
        first = updates[0].before.seated
        assert first
        match = first.match
        sheets = [
            (each.before.seated, without_note(each.sheet))
            for each in updates
            if each.before.seated and each.changes_play
        ]
        if any(seated.match.id != match.id for seated, _ in sheets):
            raise Refusal("Nothing has changed, because they now play in different scenes.")
        # The edit gets no caller, since the ledger's writes already record the event and stop a repeat.
        async with self._matches.editing(match, None) as edit:
            if any(seated.match.card != edit.match.card for seated, _ in sheets):
                raise Conflict
            edit.actor = actor
            for seated, sheet in sheets:
                # In a thread, since a whole party in a crowded scene would hold up other channels.
                await asyncio.to_thread(_revise_seat, edit, seated.seat, sheet)
            card = match.card if sheets and quietly and not first.in_fight else edit.match.card
            proposal = edit.match.proposal
            proposal = None if proposal and proposal.kind == "undo" else proposal
            edit.note("sheet", floor=edit.match.revision + 1, card=card, proposal=proposal)
            edit.writes += writes
        return edit

    async def _require_nothing_given_away(self, character: Character, sheet: Sheet) -> None:
        """An old file would bring back what another character now has."""
        gained = character.campaign.holdings(sheet) - character.campaign.holdings(character.sheet)
        for entry in await self.entries(character) if gained else ():
            if entry.gift and not entry.reversed and folded(entry.gift.gave) in gained:
                raise Refusal(
                    f"{character.name} gave {entry.gift.gave} away in entry {entry.number} of the ledger, "
                    "so a file or an edit cannot bring that back."
                )

    async def require_unique(self, character: Character) -> None:
        key = character.sheet.game, folded(character.name)
        rows = await store.of_member(self._db, character.server, character.owner)
        if any((row.game, row.folded_name) == key and row.id != character.id for row in rows):
            raise Refusal(f"The name {character.name} is taken by another of this member's characters.")


def update_of(character: Character, change: SheetChange, sheet: Sheet) -> Update:
    if not character.campaign.kind(change.action).listed:
        return Update(character, sheet, None)
    as_made = replace(change, house=merged(character.scene_rules, change.house))
    return Update(
        character, sheet, {**change_to_store(as_made), "summary": _summary(character, change, sheet)}
    )


def writes_to_add(character: Character) -> list[Write]:
    refusal = f"You can have {MAX_CHARACTERS} characters in a server. Export and delete one."
    room = store.room_for_character(character.server, character.owner, MAX_CHARACTERS, refusal)
    return [character.write_to_add().checked(room), character.write_of_portrait()]


def writes_to_open(caller: Caller, character: Character) -> list[Write]:
    """These store a new character, with the first entry of their ledger."""
    first = update_of(character, rewrite(character.sheet), character.sheet)
    return [*writes_to_add(character), *first.writes(caller.id, caller.event)]


def rewrite(sheet: Sheet) -> SheetChange:
    return SheetChange(REWRITE, (write_sheet(sheet),))


def change_to_store(change: SheetChange) -> store.Json:
    house = {"house": change.house} if change.house else {}
    return {"action": change.action, "arguments": list(change.arguments), **house}


def stored_change(data: store.Json) -> SheetChange | None:
    return (
        SheetChange(data["action"], tuple(data["arguments"]), data.get("house", {}))
        if "action" in data
        else None
    )


def _entries(rows: Sequence[Any]) -> list[LedgerEntry]:
    undone = {row.entry.get("reverses") for row in rows}
    return [
        LedgerEntry(
            number,
            row.actor,
            row.at,
            row.entry["summary"],
            stored_change(row.entry),
            number in undone,
            _gift(row.entry),
        )
        for number, row in enumerate(rows, 1)
    ]


def _gift(data: store.Json) -> Gift | None:
    return Gift(**data["gift"]) if "gift" in data else None


@contextmanager
def _unless_outdated(*characters: Character) -> Iterator[None]:
    try:
        yield
    except Conflict:
        raise SheetOutdated(characters[0].name if len(characters) == 1 else "the party") from None


def _revise_seat(edit: Edit, seat: Seat, sheet: Sheet) -> None:
    if edit.match.status != Status.PLAYING:
        raise Refusal(f"{sheet.name} is in a scene that is stopped. That waits until it goes on or ends.")
    try:
        edit.play(revision(seat, sheet), floor=edit.match.revision + 1)
    except Refusal as refusal:
        raise Refusal(f"The rules of {sheet.name}'s scene do not allow that. {refusal}") from None


def _summary(character: Character, change: SheetChange, sheet: Sheet) -> list[str]:
    if not character.admitted:
        return ["Created"]
    cause = [f"Award: {award_label(*change.arguments)}"] if change.action == AWARD else []
    return cause + character.wording.differences(character.sheet, sheet)


def _sheet_without_entry(character: Character, entries: Sequence[LedgerEntry], number: int) -> Sheet:
    campaign, now = character.campaign, character.sheet

    def replayed(skipped: int | None) -> Sheet:
        changes = [entry.change for entry in entries if entry.change and entry.number != skipped]
        sheet: Sheet = campaign.in_condition(character.as_read(character.base_campaign.replay(changes)), now)
        return sheet

    try:
        whole = campaign.in_condition(character.as_read(character.as_saved(now)), now)
        faithful = not character.problem and replayed(None) == whole
    except Refusal:
        faithful = False
    if not faithful:
        raise Refusal("The rules have changed since, so the ledger cannot be worked through. Edit the sheet.")
    try:
        sheet = replayed(number)
    except Refusal as refusal:
        raise Refusal(f"A later entry depends on entry {number}. Reverse that one first. {refusal}") from None
    if sheet == whole:
        raise Refusal(f"A later edit or import has replaced entry {number}, so reverse that one instead.")
    return sheet
