"""`/log`, and `tussle replay` on what it gives."""

import asyncio
import io
import json
import zipfile

import pytest

from tests.support.matches import alice_wins, duel, log_of, play_round, scene, stored, under_more
from tussle.engine import Move, referee
from tussle.engine.questions import completions
from tussle.features.matches.service import logs
from tussle.features.matches.service.repository import Matches
from tussle.features.matches.store import matches as store
from tussle.kit import attachments
from tussle.match.log import Narrator


@pytest.fixture
async def log(sim):
    """Of a match with an undo, a result and an ending."""
    await duel(sim)
    await play_round(sim, 3, 15)
    await sim.slash(sim.alice, "undo")
    await sim.press(sim.bob, "Agree")
    await alice_wins(sim)
    await sim.press(sim.alice, "Ending: release")
    return await log_of(sim, sim.bob)


@pytest.fixture
def replay(tussle, tmp_path):
    def run(content):
        (path := tmp_path / "log.json").write_bytes(content)
        return tussle("replay", path)

    return run


def test_the_transcript_has_every_round_the_undone_one_too(log):
    transcript, _ = log
    landmarks = ["Round 1: Bob wins", "Undo", "Round 1: Alice wins", "Round 4: Alice wins", "Ending: release"]
    places = [transcript.index(landmark) for landmark in landmarks]
    assert places == sorted(places)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_replay_verifies_a_log_however_it_was_saved(log, replay, encoding):
    code, out, _ = replay(json.dumps(log[1], indent=1).replace("\n", "\r\n").encode(encoding))
    assert code == 0
    assert "Verified: all 6 steps" in out


def test_replay_finds_a_changed_die(log, replay):
    step = next(entry for entry in log[1]["entries"] if entry["kind"] == "move")
    step["data"]["shown"]["0"] = 19
    code, out, _ = replay(json.dumps(log[1]).encode())
    assert code == 1
    assert "Step 2 does not follow" in out


def test_replay_refuses_a_damaged_log(log, replay):
    del next(entry for entry in log[1]["entries"] if entry["kind"] == "move")["data"]["events"]
    for content in (json.dumps(log[1]).encode(), b"", b"[]", b'{"format": 2}', b"\xff\xfe{\x00"):
        code, out, err = replay(content)
        assert (code, out) == (2, "")
        assert "log.json" in err


async def test_a_scene_with_comings_and_goings_verifies(sim, replay):
    await scene(sim)
    await sim.slash(sim.gm, "gm add", npcs="Rogue")
    await sim.slash(sim.alice, "act", action="attack", target="Rogue", details="skill=Backstab track=will")
    await sim.slash(sim.bob, "leave")
    code, out, _ = replay(json.dumps((await log_of(sim, sim.bob))[1]).encode())
    assert code == 0
    assert "Verified: all 5 steps" in out


async def test_a_log_is_private_and_for_those_who_played(sim):
    await duel(sim)
    last = await alice_wins(sim)
    await duel(sim)
    assert "for its players and its GM" in (await sim.slash(sim.gm, "log")).text
    earlier = await under_more(sim, sim.bob, "Log", on=last)
    assert earlier.private
    assert b"Round 4" in (await earlier.files())["transcript.txt"]


async def lengthen(sim, steps):
    async with sim.bot[Matches].editing(await stored(sim), None) as edit:
        for _ in range(steps):
            edit.play(referee.direction("circumstance", [0], amount="1"))
    return edit.match


@pytest.mark.parametrize("page", [1, 2, 3])
async def test_a_log_is_the_same_wherever_its_pages_end(sim, log, monkeypatch, page):
    monkeypatch.setattr(store, "_PAGE", page)
    assert await log_of(sim, sim.bob) == log
    journal = await store.journal(sim.db, (await stored(sim)).id)
    assert [entry["data"] for entry in log[1]["entries"]] == [entry.data for entry in journal]


async def test_a_secret_check_late_in_a_scene_masks_the_players_log(sim):
    await scene(sim)
    match = await lengthen(sim, 60)
    assert "entries" in (await log_of(sim, sim.alice))[1]
    async with sim.bot[Matches].editing(match, None) as edit:
        edit.play(next(completions(match.game, match.last.state, Move("check", 0, (("secret", "yes"),)))))
    transcript, data = await log_of(sim, sim.alice)
    assert data == {
        "format": 1,
        "masked": True,
        "title": match.terms.title,
        "transcript": transcript.split("\n"),
    }
    assert "Only the GM sees how it went." in transcript
    assert "entries" in (await log_of(sim, sim.gm))[1]


async def test_a_log_that_cannot_be_told_to_its_end_keeps_its_data(sim, log, monkeypatch):
    monkeypatch.setattr(
        Narrator, "_aside", lambda self, entry: [] if entry.kind != "ending" else [{}["gone"]]
    )
    transcript, data = await log_of(sim, sim.bob)
    title, excuse = transcript.split("\n")
    assert (title, data) == (log[1]["title"], log[1])
    assert "cannot be told" in excuse


async def test_a_long_log_is_zipped_and_a_longer_one_refused(sim, log, monkeypatch):
    monkeypatch.setattr(attachments, "_KEPT_IN_MEMORY", 100)
    monkeypatch.setattr(attachments, "LARGEST_UPLOAD", 4000)
    files = await (await sim.slash(sim.bob, "log")).files()
    with zipfile.ZipFile(io.BytesIO(files["tussle.zip"])) as archive:
        assert (archive.read("transcript.txt").decode(), json.loads(archive.read("log.json"))) == log
    monkeypatch.setattr(attachments, "LARGEST_UPLOAD", 100)
    assert "even zipped" in (await sim.slash(sim.bob, "log")).text


@pytest.mark.races
async def test_a_servers_logs_wait_for_each_other_but_not_for_another_servers(sim, log):
    match = await stored(sim)
    async with logs.turn(sim.db, match.server + 1):
        assert await log_of(sim, sim.bob) == log
    async with logs.turn(sim.db, match.server):
        waiting = asyncio.create_task(logs.read_log(sim.db, match.server, match.id, sim.bob.id))
        assert await logs.read_log(sim.db, match.server + 1, match.id, sim.bob.id)
        assert not waiting.done()
    assert await waiting
