"""Seeded scenes in which anything legal happens, in any order."""

import json
import random

import pytest

from tests.support.scenes import Sitting, classed, pooler
from tussle.dice.sources import SeededDice
from tussle.engine import IllegalMove, Turn
from tussle.engine.codec import dump_step, load_step
from tussle.engine.conditions import Condition
from tussle.engine.questions import random_completion
from tussle.engine.referee import direction, imposition, override, play
from tussle.games.party.swallowing import encloses
from tussle.presets.catalog import shipped

ITEMS = {"Ring": {"vore": {"hp": 2}, "equipped": True}, "Book": {"skills": {"Heal": {"heal": True}}}}
LOOT = {"Tome": {"suits": "Mage", "rolls": {"research": 2}, "equipped": True}}
CASTS = {
    "ziavra": [*shipped().find("ziavra").samples, pooler(items=ITEMS, damage={"vore": 99})],
    "ziavra-classes": [
        *shipped().find("ziavra-classes").samples,
        classed(classes={"Prey": 2, "Mage": 1}, loot=LOOT, damage={"mana": "1/3"}),
        classed(classes={"Sexdoll": 3}, traits=["Giant"]),
    ],
}


def any_move(scene, chance):
    game, state = scene.game, scene.state
    present, kind = game.present(state), chance.random()
    absent = [seat for seat in range(len(game.entrants)) if seat not in present]
    if kind < 0.04 and len(present) < 6:
        return direction("join", [scene.add(chance.choice(CASTS[game.name]), chance.randrange(3))])
    if not present or (kind < 0.1 and absent):
        return direction("join", [chance.choice(absent)])
    seat = chance.choice(present)
    if kind < 0.2:
        return direction(chance.choice(["leave", "order" if state.fight else "rest"]), [seat])
    if kind < 0.27:
        effect = chance.choice([*game.effect_examples(), f"+2 {game.pools[1]} each turn"])
        rounds = None if effect == "lasting" else chance.randint(1, 3)
        return imposition([seat], Condition(chance.choice("ABC"), effect, rounds))
    if kind < 0.3:
        return override(seat, "circumstance", str(chance.randint(-4, 4)))
    if kind < 0.45 or not scene.prompt.legal:
        name, adjustable = chance.choice(list(game.adjustables(state, seat).items()))
        return override(seat, name, str(chance.choice(adjustable.allowed)))
    move = chance.choice(scene.prompt.moves * 3 + scene.prompt.extras)
    return random_completion(game, state, [move], SeededDice(chance.getrandbits(32)))


def check_invariants(scene):
    game, state = scene.game, scene.state
    assert isinstance(scene.prompt, Turn)
    assert bool(scene.prompt.moves) == bool(state.fight)
    assert scene.turn is None or state[scene.turn].can_act
    for each in state.present:
        assert all(0 <= each.pool(pool) <= game.maximum(each, pool) for pool in game.pools)
        assert each.inside is None or state[each.inside].can_hold_prey
        assert not encloses(state, each.seat, each.seat)


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("name", CASTS)
def test_a_scene_stays_sound_and_survives_storage(name, seed):
    chance, dice = random.Random(seed), SeededDice(seed)
    scene = Sitting(*chance.sample(CASTS[name], 4), dice=dice, npcs={1, 2, 3})
    rules = type(scene.game)
    for _ in range(150):
        move = any_move(scene, chance)
        step = play(scene.game, scene.step, move, dice)
        scene.step = load_step(rules, json.loads(json.dumps(dump_step(rules, step))))
        assert scene.step == step
        check_invariants(scene)
        assert scene.told()
        assert scene.told(masked={0, 2})
        assert scene.standing(masked={0, 2})
        for seat, entrant in enumerate(scene.game.entrants):
            sheet = scene.game.carry_over(scene.state, seat, entrant.sheet)
            assert type(sheet).model_validate_json(sheet.model_dump_json()) == sheet


@pytest.mark.parametrize("name", CASTS)
def test_an_unknown_action_is_refused(name):
    with pytest.raises(IllegalMove, match="Choose from: Attack"):
        Sitting(*CASTS[name][:2]).act("dance")
