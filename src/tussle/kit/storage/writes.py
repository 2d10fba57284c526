"""Writes, and the transaction in which they are checked."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from types import MappingProxyType
from typing import Any, Concatenate, NamedTuple, ParamSpec, Protocol, TypeAlias, TypeVar

from sqlalchemy import ColumnElement, Connection, Executable, Row, Table, delete, func, insert, select

from tussle.errors import Refusal

P = ParamSpec("P")
Result = TypeVar("Result")
Params: TypeAlias = Mapping[str, Any]
Check: TypeAlias = Callable[["Transaction"], Awaitable[None]]
"""Reads, and raises a refusal if the write must not be made. It may be run more than once."""


class Write(NamedTuple):
    statement: Executable
    """Build a frequent one once, at module level: callers that share a statement share its execution."""
    params: Params = MappingProxyType({})
    check: Check | None = None
    """Runs just before the statement, in its transaction. A refusal undoes all of the caller's writes."""

    def checked(self, check: Check) -> "Write":
        return self._replace(check=check)


class Reader(Protocol):
    """The database or a transaction, so that one query serves inside and outside a checked write."""

    async def all(self, statement: Executable, params: Params | None = None) -> Sequence[Row[Any]]: ...

    async def one(self, statement: Executable, params: Params | None = None) -> Row[Any] | None: ...


class Transaction:
    """Reads and writes that happen wholly or not at all, with no other transaction between them."""

    def __init__(self, run: Callable[[Callable[[Connection], Any]], Awaitable[Any]]) -> None:
        self._run = run

    async def run(
        self, work: Callable[Concatenate[Connection, P], Result], *args: P.args, **kwargs: P.kwargs
    ) -> Result:
        """Calls `work` with the connection and these arguments. It must be short, as every commit waits."""
        result: Result = await self._run(lambda connection: work(connection, *args, **kwargs))
        return result

    async def all(self, statement: Executable, params: Params | None = None) -> Sequence[Row[Any]]:
        return await self.run(lambda connection: connection.execute(statement, params).all())

    async def one(self, statement: Executable, params: Params | None = None) -> Row[Any] | None:
        return await self.run(lambda connection: connection.execute(statement, params).first())

    async def execute(self, statement: Executable, params: Params | Sequence[Params] | None = None) -> int:
        """Returns how many rows it changed."""
        return await self.run(lambda connection: connection.execute(statement, params).rowcount)

    async def write(self, *writes: Write) -> None:
        for statement, params, check in writes:
            if check:
                await check(self)
            await self.execute(statement, params)


def has_room(limit: int, refusal: str, table: Table, *which: ColumnElement[bool]) -> Check:
    """The check for adding a row, which gives that refusal if there are `limit` such rows already."""

    async def check(transaction: Transaction) -> None:
        ((rows,),) = await transaction.all(select(func.count()).select_from(table).where(*which))
        if rows >= limit:
            raise Refusal(refusal)

    return check


def put(table: Table, key: Params, values: Params | None, check: Check | None = None) -> list[Write]:
    """Replaces the row with this key, or with None removes it. The check no longer sees the old row."""
    removal = Write(delete(table).filter_by(**key))
    return [removal] if values is None else [removal, Write(insert(table), {**key, **values}, check)]
