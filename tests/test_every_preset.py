"""What has to hold for every file in rulesets/. A new game gets these tests by having a preset."""

import json
import random
from dataclasses import replace
from types import SimpleNamespace

import pytest

from tests.support.limits import check_fits
from tests.support.matches import stored
from tussle.dice.sources import SeededDice
from tussle.engine import Over, SealedTurn
from tussle.engine.codec import dump_step
from tussle.features.challenges.cards.invitations import invitation_card
from tussle.features.matches.cards.play import match_card
from tussle.features.matches.service import rows
from tussle.features.matches.service.repository import Matches
from tussle.kit.rate_limits import Limits
from tussle.match.edit import Edit
from tussle.match.lineup import opposed
from tussle.match.model import Match, Player, Proposal, Status, Terms
from tussle.presets.catalog import shipped
from tussle.testing import check_game, random_move

PRESETS = sorted(shipped().presets)
LARGEST_ID = 2**63 - 1
MOST_STEPS = 5_000


def seats_of(name):
    preset = shipped().find(name)
    return preset.rules.seats(preset.options)


def new_match(preset, chance, seats=2):
    seats = min(seats, seats_of(preset.name)[-1])
    names = ("*_~|" * 8, *(letter * 32 for letter in "WMQXZ"))[:seats]
    sheets = [chance.choice(preset.legal_samples()).model_copy(update={"name": name}) for name in names]
    players = [Player(each.name, side, LARGEST_ID - side, sheet=each) for side, each in enumerate(sheets)]
    terms = Terms(preset.name, preset.title, preset.rules, preset.options)
    return Match(LARGEST_ID, 1, 1, terms, opposed(terms, players))


def through_storage(match):
    step = dump_step(match.terms.rules, match.last)
    row = rows.fixed_columns(match) | rows.changing_columns(match) | {"step": step}
    return rows.read_match(SimpleNamespace(**json.loads(json.dumps(row))))


@pytest.mark.parametrize("name", PRESETS)
def test_it_passes_the_checks_that_any_author_gets(name):
    # Played at random, one match of Ziavra Classes has more steps than three of any other game.
    check_game(name, matches=1 if name == "ziavra-classes" else 3)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("name", PRESETS)
def test_random_play_ends_survives_storage_and_fits_discord(name, seed):
    chance = random.Random(f"{name}{seed}")
    edit = Edit(new_match(shipped().find(name), chance), None, SeededDice(seed))
    check_fits(invitation_card(edit.match))
    edit.begin(edit.match.players)
    for _ in range(MOST_STEPS):
        match = edit.match
        assert through_storage(match) == match
        check_fits(match_card(match))
        if isinstance(match.prompt, Over):
            break
        edit.play(random_move(match.game, match.last.state, match.prompt, chance))
    assert match.status == Status.OVER
    check_fits(match_card(replace(match, proposal=Proposal("undo", (LARGEST_ID,)))))


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("name", [name for name in PRESETS if seats_of(name)[-1] > 2])
def test_a_full_table_plays_to_an_end_while_its_players_leave(name, seed):
    chance = random.Random(f"{name}{seed}")
    edit = Edit(new_match(shipped().find(name), chance, seats_of(name)[-1]), None, SeededDice(seed))
    check_fits(invitation_card(edit.match))
    edit.begin(edit.match.players)
    for _ in range(MOST_STEPS):
        match = edit.match
        assert through_storage(match) == match
        check_fits(match_card(match))
        if not match.live:
            break
        assert not any(match.players[seat].left for seat in match.awaited)
        if chance.random() < 0.08:
            edit.unseat(chance.choice(match.members))
        else:
            edit.play(random_move(match.game, match.last.state, match.prompt, chance))
    assert match.status in (Status.OVER, Status.ENDED)


def a_button_that_plays(match, who, chance):
    if not isinstance(match.prompt, SealedTurn):
        return match_card(match).buttons[0].label
    own = [move for move in match.prompt.moves if match.players[move.seat].member == who.id]
    return chance.choice(own).action.capitalize()


async def press_through(sim, who, label, chance):
    """Press it, and then answer whatever is asked in private."""
    shown = await sim.press(who, label)
    while shown.private and shown.buttons:
        shown = await sim.press(who, chance.choice(shown.buttons), on=shown)


@pytest.mark.parametrize("name", PRESETS)
async def test_members_play_to_the_end_with_buttons_alone(sim, name):
    chance, sim.bot[Matches].dice = random.Random(name), SeededDice(1)
    sim.bot[Limits].spend = lambda member, limit: None
    # Less Energy only makes the match shorter.
    options = "energy=12" if shipped().find(name).rules.name == "basicbattles" else ""
    other = {"opponent": sim.bob} if 2 in seats_of(name) else {}
    joined = [(sim.alice, await sim.slash(sim.alice, "challenge", game=name, options=options, **other))]
    if other:
        joined.append((sim.bob, await sim.press(sim.bob, "Accept")))
    for who, shown in joined:
        if shown.messages[-1].flags.ephemeral:
            await sim.press(who, shown.buttons[0], on=shown)
    members = {member.id: member for member in (sim.alice, sim.bob)}
    while (match := await stored(sim)).live:
        who = members[min(match.awaited_members)]
        await press_through(sim, who, a_button_that_plays(match, who, chance), chance)
        assert (await stored(sim)).revision > match.revision
    assert match.status == Status.OVER
    assert "Rematch" in (await sim.slash(sim.alice, "status")).buttons


@pytest.mark.parametrize("name", PRESETS)
async def test_every_page_of_the_rules_opens(sim, name):
    first = await sim.slash(sim.alice, "rules", game=name)
    assert first.private
    assert shipped().find(name).title in first.text
    for number, label in enumerate(first.choices[1:], 2):
        page = await sim.pick(sim.alice, label)
        assert [message.id for message in page.messages] == [first.messages[0].id]
        assert f"Page {number} of {len(first.choices)}" in page.text
