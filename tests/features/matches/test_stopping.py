"""Stop always works, and games stay in age-restricted channels."""

from contextlib import contextmanager
from unittest.mock import patch

import pytest

from tests.support.matches import alice_wins, duel, gm_duel, load_dice, log_of, play_round, scene, stored
from tests.support.settings import set_prefix
from tussle.features.matches.service.repository import Matches
from tussle.kit.caller import ADULTS_ONLY
from tussle.kit.rate_limits import USUAL, Limits
from tussle.kit.storage.database import StorageFailure
from tussle.match.model import Status

pytestmark = pytest.mark.races

WAYS_TO_STOP = {
    "button": lambda sim: sim.press(sim.bob, "Stop"),
    "command": lambda sim: sim.slash(sim.bob, "stop"),
    "typed": lambda sim: sim.say(sim.bob, "!stop"),
    "typed in haste": lambda sim: sim.say(sim.bob, " ! STOP please"),
    "mention": lambda sim: sim.say(sim.bob, f"<@{sim.bot.user.id}> stop"),
    "mention and prefix": lambda sim: sim.say(sim.bob, f"<@!{sim.bot.user.id}> !stop"),
    "out of character": lambda sim: sim.say(sim.bob, "A long post. " * 9 + "\n((**!stop**))"),
    "behind a proxy tag": lambda sim: sim.say(sim.bob, "No!stop"),
    "full width": lambda sim: sim.say(sim.bob, "！stop"),
}


@pytest.mark.parametrize("way", WAYS_TO_STOP)
async def test_stop_pauses_at_once_past_the_age_check_and_the_rate_limit(sim, way):
    await duel(sim)
    sim.lift_age_restriction(sim.channel)
    sim.forget_rate_limits()
    sim.bot[Limits].clock = lambda: 0
    for _ in range(USUAL.per_minute):
        sim.bot[Limits].spend(sim.bob.id, USUAL)
    shown = await WAYS_TO_STOP[way](sim)
    assert "Stopped." in shown.text
    assert "Stopped." in sim.channel.history(viewer=sim.alice)[-1].content
    assert (await stored(sim)).status == Status.PAUSED
    assert "Bob" not in shown.text
    assert "Ravenous" not in shown.text


async def test_stop_works_from_any_card_even_an_earlier_matchs(sim):
    oldest = await duel(sim)
    await alice_wins(sim)
    await duel(sim)
    await sim.press(sim.alice, "Stop", on=oldest)
    assert (await stored(sim)).status == Status.PAUSED


async def test_typed_stop_keeps_working_under_another_prefix(sim):
    await set_prefix(sim, "?")
    await duel(sim)
    for text in ("!stop", "?stop"):
        assert "Stopped." in (await sim.say(sim.bob, text)).text


async def test_an_outsider_cannot_stop_and_a_typed_stop_gets_silence(sim):
    assert (await sim.say(sim.carol, "!stop")).messages == []
    await duel(sim)
    assert (await sim.say(sim.carol, "!stop")).messages == []
    for prose in ("!stopwatch", "Wait! Stop right there"):
        assert (await sim.say(sim.bob, prose)).messages == []
    assert (await sim.press(sim.carol, "Stop")).private
    assert (await stored(sim)).status == Status.PLAYING


async def test_nothing_moves_while_stopped_and_going_on_takes_everyone(sim):
    card = await gm_duel(sim)
    load_dice(sim, 15)
    await sim.press(sim.alice, "Roll")
    await sim.slash(sim.bob, "stop")
    assert "Stopped." in (await sim.press(sim.bob, "Roll", on=card)).text
    for command in ("gm advance", "undo"):
        assert "stopped" in (await sim.slash(sim.gm, command)).text
    assert "A GM cannot agree for them." in (await sim.press(sim.gm, "Go on")).text
    await sim.say(sim.bob, "!1d20")
    await sim.press(sim.alice, "Go on")
    assert "agreed already" in (await sim.press(sim.alice, "Go on")).text
    assert (await stored(sim)).status == Status.PAUSED
    assert "Alice rolled **15**." in (await sim.press(sim.bob, "Go on")).text
    assert (await stored(sim)).shown == {0: (15,)}


async def test_stopping_again_takes_back_a_go_on(sim):
    await duel(sim)
    await sim.slash(sim.bob, "stop")
    await sim.press(sim.bob, "Go on")
    await sim.slash(sim.bob, "stop")
    await sim.press(sim.alice, "Go on")
    assert (await stored(sim)).status == Status.PAUSED


async def test_any_player_can_end_a_stopped_duel_with_no_loss_and_no_record_of_who_stopped(sim):
    await duel(sim)
    await play_round(sim, 15, 3)
    await sim.slash(sim.bob, "stop")
    assert "no result" in (await sim.press(sim.alice, "End match")).text
    _, data = await log_of(sim, sim.bob)
    assert [entry["actor"] for entry in data["entries"] if entry["kind"] == "stop"] == [None]
    assert "Roll" in (await duel(sim)).buttons


async def test_stop_after_the_result_closes_what_is_still_on_offer(sim):
    await duel(sim)
    last = await alice_wins(sim)
    more = await sim.press(sim.alice, "More")
    assert "Nothing more follows" in (await sim.press(sim.bob, "Stop")).text
    before = await stored(sim)
    for label in ("Ending: worn out", "Rematch", "Undo"):
        assert (await sim.press(sim.alice, label, on=more if label == "Undo" else last)).private
    assert await stored(sim) == before


async def test_stop_withdraws_from_every_open_invitation(sim):
    cards = [
        await sim.slash(who, "challenge", opponent=sim.bob, game="ravenous") for who in (sim.alice, sim.carol)
    ]
    assert "withdrawn from every open invitation" in (await sim.slash(sim.bob, "stop")).text
    for card in cards:
        assert "no longer open" in (await sim.press(sim.bob, "Accept", on=card)).text


async def test_a_scene_goes_on_without_someone_who_stopped_and_left(sim):
    await scene(sim)
    await sim.slash(sim.alice, "stop")
    await sim.press(sim.alice, "Leave")
    await sim.press(sim.bob, "Go on")
    assert f"Waiting for <@{sim.bob.id}>." in (await sim.press(sim.gm, "Go on")).text


async def test_a_match_can_be_left_from_any_channel(sim):
    await duel(sim)
    assert f"<#{sim.channel.id}>" in (await sim.slash(sim.bob, "leave", sim.general)).text
    assert (await sim.press(sim.bob, "Leave 1", channel=sim.general)).private
    assert (await stored(sim)).status == Status.ENDED


async def test_deleting_the_channel_ends_its_match(sim):
    await duel(sim)
    await sim.bot.get_channel(sim.channel.id).delete()
    await sim.env.settle()
    assert (await stored(sim)).status == Status.ENDED


async def test_no_game_command_works_in_an_ordinary_channel(sim):
    for command, options in {
        "challenge": {"opponent": sim.bob, "game": "ravenous"},
        "gm start": {"player1": sim.bob, "game": "ziavra"},
        "act": {"action": "roll"},
        "gm set": {"who": "Bob", "field": "carry", "value": "2"},
        **{command: {} for command in ("status", "undo", "log", "rules", "gm advance", "gm rest", "gm end")},
    }.items():
        shown = await sim.slash(sim.gm, command, sim.general, **options)
        assert (shown.text, shown.private) == (ADULTS_ONLY, True), command


async def test_no_match_advances_once_its_channel_is_no_longer_age_restricted(sim):
    await duel(sim)
    before = await stored(sim)
    sim.lift_age_restriction(sim.channel)
    assert (await sim.press(sim.alice, "Roll")).text == ADULTS_ONLY
    assert "1d20" in (await sim.say(sim.alice, "!1d20")).text
    assert await sim.suggest(sim.alice, "act", "action") == []
    assert await stored(sim) == before


async def test_a_thread_follows_its_parent_and_has_a_match_of_its_own(sim):
    await duel(sim)
    options = {"opponent": sim.bob, "game": "ravenous"}
    plain = await sim.slash(sim.alice, "challenge", await sim.thread(sim.general), **options)
    assert plain.text == ADULTS_ONLY
    thread = await sim.thread(sim.adult)
    await sim.slash(sim.alice, "challenge", thread, **options)
    await sim.press(sim.bob, "Accept", channel=thread)
    assert "Alice rolled" in (await sim.say(sim.alice, "!1d20", thread)).text
    assert (await stored(sim)).shown == {}


async def test_the_game_commands_are_flagged_and_the_others_are_not(sim):
    games = {
        "challenge",
        "act",
        "status",
        "matches",
        "undo",
        "log",
        "rules",
        "character",
        "gm",
        "party",
        "move",
        "balance",
        "game",
    }
    games |= {"record", "ladder"}
    others = {
        "roll",
        "macro",
        "history",
        "odds",
        "stop",
        "leave",
        "settings",
        "help",
        "init",
        "table",
        "stats",
    }
    assert sim.bot.age_flags == dict.fromkeys(games, True) | dict.fromkeys(others, False)


@pytest.mark.parametrize("way", ["button", "command"])
async def test_the_stop_card_is_no_answer_to_whoever_stopped(sim, way):
    await duel(sim)
    await WAYS_TO_STOP[way](sim)
    card = sim.channel.history(viewer=sim.alice)[-1]
    assert "Stopped." in card.content
    assert (card.interaction_metadata, card.reference) == (None, None)


async def test_stopping_a_stopped_match_stores_nothing(sim):
    await duel(sim)
    await sim.slash(sim.bob, "stop")
    before = await stored(sim)
    assert (await sim.slash(sim.alice, "stop")).private
    assert await stored(sim) == before


async def test_an_old_end_match_only_stops_a_duel_that_has_gone_on(sim):
    await duel(sim)
    old = await sim.slash(sim.bob, "stop")
    await sim.press(sim.alice, "Go on")
    await sim.press(sim.bob, "Go on")
    await sim.press(sim.bob, "End match", on=old)
    assert (await stored(sim)).status == Status.PAUSED


async def test_a_newcomer_can_stop_before_they_are_seated(sim):
    await scene(sim)
    await sim.slash(sim.gm, "gm add", player=sim.carol)
    await sim.press(sim.carol, "Accept")
    assert "withdrawn" in (await sim.slash(sim.carol, "stop")).text
    match = await stored(sim)
    assert (match.newcomers, match.status) == ((), Status.PLAYING)


async def test_an_edit_that_adds_stop_stops_and_a_later_one_does_not_stop_again(sim):
    await duel(sim)
    load_dice(sim, 15)
    post = (await sim.say(sim.bob, "Vex waits. !1d20")).result
    await sim.edit(sim.bob, post, "Vex waits. !1d20 !1d6")
    assert (await stored(sim)).status == Status.PLAYING
    assert "Stopped." in (await sim.edit(sim.bob, post, "Vex wiats. !1d20 (!stop)")).text
    await sim.press(sim.alice, "Go on")
    await sim.press(sim.bob, "Go on")
    assert (await sim.edit(sim.bob, post, "Vex waits. !1d20 (!stop)")).messages == []
    match = await stored(sim)
    assert (match.status, match.shown) == (Status.PLAYING, {1: (15,)})


async def test_stop_in_a_thread_reaches_the_match_in_its_parent(sim):
    await duel(sim)
    told = await sim.say(sim.bob, "!stop", await sim.thread(sim.adult))
    assert told.text == f"Stopped in <#{sim.adult.id}>."
    assert "Stopped." in sim.adult.history(viewer=sim.alice)[-1].content
    assert (await stored(sim)).status == Status.PAUSED


async def test_stop_reaches_a_channels_threads_only_if_the_member_does_not_play_in_it(sim):
    threads = [await sim.thread(sim.adult), await sim.thread(sim.adult)]
    places = [*threads, sim.adult_channel("far"), sim.adult]

    async def statuses():
        return [(await sim.bot[Matches].latest(place.id)).status for place in places]

    for sim.channel in places:
        await duel(sim)
    await sim.slash(sim.bob, "stop")
    assert await statuses() == ["playing", "playing", "playing", "paused"]
    await sim.press(sim.bob, "End match")
    await sim.slash(sim.bob, "stop")
    assert await statuses() == ["paused", "paused", "playing", "ended"]


async def test_a_typed_stop_also_closes_a_result_and_withdraws_from_an_invitation(sim):
    await duel(sim)
    await alice_wins(sim)
    assert "Nothing more follows" in (await sim.say(sim.bob, "m:!stop")).text
    await sim.slash(sim.alice, "challenge", opponent=sim.bob, game="ravenous")
    assert "withdrawn" in (await sim.say(sim.bob, "m:!stop")).text


@contextmanager
def no_database(sim):
    gone = StorageFailure("The bot cannot reach its database.")
    with patch.object(sim.db, "all", side_effect=gone), patch.object(sim.db, "commit", side_effect=gone):
        yield


@pytest.mark.parametrize("way", ["button", "command", "typed"])
async def test_with_no_database_a_stop_holds_even_after_a_move_has_failed(sim, way):
    card = await duel(sim)
    with no_database(sim):
        assert "cannot reach" in (await sim.press(sim.alice, "Roll")).text
        for _ in range(2):
            shown = await WAYS_TO_STOP[way](sim)
            assert "Stopped." in shown.text
            assert "as soon as it can be" in shown.text
        assert "Stopped." in sim.channel.history(viewer=sim.alice)[-1].content
    assert "Stopped." in (await sim.press(sim.alice, "Roll", on=card)).text
    await sim.press(sim.alice, "Go on")
    assert (await stored(sim)).status == Status.PAUSED
    await sim.press(sim.bob, "Go on")
    assert (await stored(sim)).status == Status.PLAYING


async def test_with_no_database_a_stop_holds_for_a_match_that_was_never_read(sim):
    card = await duel(sim)
    await sim.restart()
    with no_database(sim):
        assert "Stopped." in (await sim.slash(sim.bob, "stop")).text
    assert "Stopped." in (await sim.press(sim.alice, "Roll", on=card)).text
    match = await stored(sim)
    assert (match.status, match.shown) == (Status.PAUSED, {})


async def test_a_stop_that_is_not_stored_outlasts_a_restart_and_then_leaves_no_trace(sim, tmp_path):
    card = await duel(sim)
    with patch.object(sim.db, "commit", side_effect=StorageFailure("The bot cannot save.")):
        for _ in range(2):
            await sim.slash(sim.bob, "stop")
        assert len(list(tmp_path.rglob(f"*{sim.bob.id}*"))) == 1
        await sim.restart()
    assert "Stopped." in (await sim.press(sim.alice, "Roll", on=card)).text
    await sim.press(sim.alice, "Go on")
    assert not list(tmp_path.rglob(f"*{sim.bob.id}*"))
    await sim.press(sim.bob, "Go on")
    await sim.restart()
    await sim.press(sim.alice, "Roll")
    assert (await stored(sim)).status == Status.PLAYING


async def test_a_stray_file_is_not_taken_for_a_stop(sim, tmp_path):
    await duel(sim)
    (tmp_path / f"tussle.sqlite3.stop-{sim.guild.id}-{sim.channel.id}-{sim.bob.id}-0-0-1 (copy)").touch()
    await sim.restart()
    await sim.press(sim.alice, "Roll")
    assert (await stored(sim)).status == Status.PLAYING


async def test_a_stop_that_cannot_even_be_noted_holds_and_the_log_names_nobody(sim, caplog):
    def refuse(file, mode):
        raise OSError(30, "Read-only file system", str(file))

    card = await duel(sim)
    with no_database(sim), patch("pathlib.Path.touch", refuse):
        await sim.slash(sim.bob, "stop")
    assert ("Read-only file system" in caplog.text, str(sim.bob.id) in caplog.text) == (True, False)
    caplog.clear()
    assert "Stopped." in (await sim.press(sim.alice, "Roll", on=card)).text
