"""Copies every row from one database into an empty one, of either kind."""

from sqlalchemy import JSON, Connection, MetaData, Table, insert, select

from tussle.errors import Refusal
from tussle.kit.storage.engines import Backend, SQLite
from tussle.kit.storage.failures import maintenance
from tussle.kit.storage.migrate import revision_of, upgrade
from tussle.kit.storage.writes import Transaction

_ROWS_AT_ONCE = 1000


async def stored_revision(source: Backend) -> str:
    """Refuses what is not a Tussle database, or is a newer one."""
    if isinstance(source, SQLite) and not source.path.is_file():
        raise Refusal(f"There is no database at {source}.")
    async with maintenance(source, source.snapshot) as transaction:
        if revision := await transaction.run(revision_of, source):
            return revision
    raise Refusal(f"{source} holds nothing of Tussle's.")


async def copy_rows(source: Backend, target: Backend) -> dict[str, int]:
    """Copies one moment of the source, wholly or not at all, and returns each table's number of rows."""
    revision = await stored_revision(source)
    async with (
        maintenance(source, source.snapshot) as reading,
        maintenance(target, target.migrator) as writing,
    ):
        await target.exclude_others(writing)
        tables = await writing.run(_prepare, target, revision)
        return {table.name: await _copy_table(table, reading, writing) for table in tables}


def _prepare(connection: Connection, target: Backend, revision: str) -> list[Table]:
    """Gives the target the source's schema, and returns its tables, parents first."""
    if revision_of(connection, target) not in (None, revision):
        raise Refusal(f"{target} was set up by another version of Tussle. Use a new, empty database.")
    upgrade(connection, revision)
    schema = MetaData()
    schema.reflect(connection, only=lambda name, _: name != "alembic_version")
    for table in schema.sorted_tables:
        if connection.execute(select(table).limit(1)).first():
            raise Refusal(f"{target} already holds data, and was left as it is. Use a new, empty database.")
        for column in table.columns:
            # Each engine reflects its own types, which the other cannot read.
            is_json = isinstance(column.type, JSON)
            column.type = JSON(none_as_null=bool(column.nullable)) if is_json else column.type.as_generic()
    return schema.sorted_tables


async def _copy_table(table: Table, reading: Transaction, writing: Transaction) -> int:
    copied = 0
    everything = select(table).execution_options(stream_results=True)
    result = await reading.run(lambda connection: connection.execute(everything))
    while rows := await reading.run(lambda _: result.fetchmany(_ROWS_AT_ONCE)):
        await writing.execute(insert(table), [row._asdict() for row in rows])
        copied += len(rows)
    return copied
