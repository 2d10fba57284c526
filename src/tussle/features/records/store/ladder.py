"""Which servers have a ladder, who has joined it, and each player's rating after each rated match."""

import secrets
from collections.abc import Callable, Mapping, Sequence
from itertools import groupby
from typing import Any, NamedTuple, TypeAlias

from sqlalchemy import (
    BigInteger,
    Column,
    Connection,
    Double,
    ForeignKey,
    Index,
    Integer,
    Row,
    Select,
    String,
    Table,
    Text,
    bindparam,
    delete,
    func,
    insert,
    select,
    update,
)

from tussle.kit.storage.database import Database, Write
from tussle.kit.storage.ownership import declare
from tussle.kit.storage.schema import id_column, metadata
from tussle.kit.storage.writes import put

_SEATS_AT_ONCE = 200
"""Rating holds up every commit, so a long backlog goes in short turns."""

ladders = Table("ladders", metadata, id_column("server"))
climbers = Table("climbers", metadata, id_column("server"), id_column("member"))
ratings = Table(
    "ratings",
    metadata,
    Column("match_id", BigInteger, ForeignKey("matches.id", ondelete="CASCADE"), primary_key=True),
    id_column("member"),
    Column("server", BigInteger, nullable=False),
    # In nanoseconds. Matches are rated in this order.
    Column("at", BigInteger, nullable=False),
    Column("game", Text, nullable=False),
    Column("side", Integer, nullable=False),
    Column("fate", String(8), nullable=False),
    Column("mu", Double),
    Column("sigma", Double),
    # Their rated matches of this game so far. None while the match waits to be rated.
    Column("played", Integer),
    Index("ix_ratings_newest", "member", "server", "game", "at"),
    Index("ix_ratings_in_order", "server", "game", "at"),
    Index("ix_ratings_waiting", "server", "played", "at", "match_id"),
)

ADD = insert(ratings)
DROP = delete(ratings).where(ratings.c.match_id == bindparam("match_id"))

_KEEP = update(ratings).where(ratings.c.match_id == bindparam("match"), ratings.c.member == bindparam("who"))
_BEFORE = (
    select(ratings.c.mu, ratings.c.sigma, ratings.c.played)
    .filter_by(member=bindparam("member"), server=bindparam("server"), game=bindparam("game"))
    .where(ratings.c.at < bindparam("at"))
    .order_by(ratings.c.at.desc())
    .limit(1)
)


class Rating(NamedTuple):
    mu: float
    sigma: float
    played: int


Rate: TypeAlias = Callable[[Sequence[Row[Any]], Mapping[int, Rating | None]], Mapping[int, Rating]]
"""Takes a match's seats and its members' ratings before it, and returns their ratings after it."""


async def is_on(db: Database, server: int) -> bool:
    return await db.one(select(ladders).filter_by(server=server)) is not None


async def has_joined(db: Database, server: int, member: int) -> bool:
    return await db.one(select(climbers).filter_by(server=server, member=member)) is not None


def switch(server: int, *, on: bool) -> list[Write]:
    return put(ladders, {"server": server}, {} if on else None)


def set_joined(server: int, member: int, *, joined: bool) -> list[Write]:
    return put(climbers, {"server": server, "member": member}, {} if joined else None)


def rate_again(server: int, game: str, since: int) -> Write:
    later = update(ratings).filter_by(server=server, game=game).where(ratings.c.at >= since)
    return Write(later, {"played": None})


async def catch_up(db: Database, server: int, rate: Rate) -> None:
    """Rate the matches that wait, oldest first."""
    waiting = select(ratings).filter_by(server=server, played=None).order_by(ratings.c.at, ratings.c.match_id)
    while await db.one(waiting.limit(1)):
        async with db.transaction() as transaction:
            await transaction.run(_rate_some, waiting, rate)


def _rate_some(connection: Connection, waiting: Select[*tuple[Any, ...]], rate: Rate) -> None:
    seats = connection.execute(waiting.limit(_SEATS_AT_ONCE)).all()
    matches = [list(match) for _, match in groupby(seats, lambda seat: seat.match_id)]
    if len(seats) == _SEATS_AT_ONCE:
        matches.pop()  # The limit may have cut it in two.
    known: dict[str, dict[int, Rating | None]] = {}
    rated = []
    for match in matches:
        in_game = known.setdefault(match[0].game, {})
        for seat in match:
            if seat.member not in in_game:
                row = connection.execute(_BEFORE, seat._asdict()).first()
                in_game[seat.member] = Rating._make(row) if row else None
        for member, rating in rate(match, in_game).items():
            in_game[member] = rating
            rated.append({"match": match[0].match_id, "who": member, **rating._asdict()})
    if rated:
        connection.execute(_KEEP, rated)


async def games(db: Database, server: int) -> list[str]:
    """Returns the games with a rated match, one to a query, since DISTINCT would read every match."""
    found, first = [""], select(func.min(ratings.c.game).label("game")).where(ratings.c.server == server)
    while (row := await db.one(first.where(ratings.c.game > found[-1]))) and row.game:
        found.append(row.game)
    return found[1:]


async def standings(db: Database, server: int, game: str) -> dict[int, Rating]:
    """Returns the latest rating of each member who has joined."""
    own = ratings.alias()
    theirs = select(own.c.match_id).filter_by(member=climbers.c.member, server=server, game=game)
    latest = theirs.where(own.c.played.is_not(None)).order_by(own.c.at.desc()).limit(1).correlate(climbers)
    query = (
        select(ratings.c.member, ratings.c.mu, ratings.c.sigma, ratings.c.played)
        .join_from(climbers, ratings, ratings.c.member == climbers.c.member)
        .where(climbers.c.server == server, ratings.c.match_id == latest.scalar_subquery())
    )
    return {row.member: Rating(row.mu, row.sigma, row.played) for row in await db.all(query)}


async def _export_ladders(db: Database, member: int) -> dict[str, Any]:
    joined = await db.all(select(climbers).filter_by(member=member))
    return {"ladders_joined": [str(row.server) for row in joined]}


async def _export_ratings(db: Database, member: int) -> dict[str, Any]:
    rows = await db.all(select(ratings).filter_by(member=member).order_by(ratings.c.at))
    return {
        "ratings": [
            {"server": str(r.server), "match": str(r.match_id), "game": r.game, "mu": r.mu, "sigma": r.sigma}
            for r in rows
        ],
    }


def _disown_ratings(member: int) -> Write:
    """Their opponents' ratings rest on these matches, which stay under a random number that is no id."""
    nobody = -1 - secrets.randbits(62)
    return Write(update(ratings).filter_by(member=member).values(member=nobody))


declare(ladders, server="server")
declare(climbers, member="member", server="server", export=_export_ladders)
declare(
    ratings,
    member="member",
    export=_export_ratings,
    erase=_disown_ratings,
    exempt={"server": "the row goes with its match"},
)
