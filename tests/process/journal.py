"""What the bot has stored, read from outside its process."""

from sqlalchemy import select

from tussle.features.characters.store.characters import characters, ledger
from tussle.features.matches.store.matches import entries, matches
from tussle.features.records.store.results import results
from tussle.kit.storage.engines import backend_at
from tussle.kit.storage.failures import maintenance


def snapshot(url):
    backend = backend_at(url)
    return maintenance(backend, backend.snapshot)


async def stored_rows(url, table, **where):
    async with snapshot(url) as moment:
        query = select(table).filter_by(**where).order_by(*table.primary_key)
        return await moment.all(query)


async def stored_dice(url, match_id):
    """The faces that players rolled, by the press or message that rolled each.

    Fails if the journal has a gap, a player rolled twice for one step, or a result is stored without the
    move that gave it, or that move without its result.
    """
    async with snapshot(url) as moment:
        query = select(entries).where(entries.c.match_id == match_id).order_by(entries.c.number)
        journal = await moment.all(query)
        ((status,),) = await moment.all(select(matches.c.status).filter_by(id=match_id))
        outcomes = await moment.all(select(results).filter_by(match_id=match_id))
    fates = sorted(row.fate for row in outcomes if row.fate)
    assert fates == (["lost", "won"] if status == "over" else [])
    assert [entry.number for entry in journal] == list(range(1, len(journal) + 1))
    faces, rolled = {}, set()
    for entry in journal:
        if entry.kind == "die":
            assert entry.actor not in rolled
            rolled.add(entry.actor)
            faces[str(entry.event)] = entry.data["face"]
        elif entry.kind == "move":
            rolled.clear()
    return faces


async def stored_journal(url, match_id):
    """Fails if it has a gap."""
    journal = await stored_rows(url, entries, match_id=match_id)
    assert [entry.number for entry in journal] == list(range(1, len(journal) + 1))
    return journal


async def stored_characters(url, owners):
    """The sheet and the ledger of each one's only character. Fails if either is ahead of the other."""
    found = []
    async with snapshot(url) as moment:
        for owner in owners:
            (character,) = await moment.all(select(characters).filter_by(owner=owner))
            rows = await moment.all(select(ledger).filter_by(character_id=character.id))
            assert sorted(row.number for row in rows) == list(range(1, character.revision + 1))
            found.append((character.sheet, rows))
    return found
