"""Whatever a file holds, it is refused with a key, or plays to a result or to a clear refusal."""

import re
import sys
from contextlib import suppress
from random import Random

import pytest

from tests.games.homebrew.capped import check, within_caps, work_out_odds
from tests.support.game_files import CASES, REAL_GAMES, game_file
from tests.support.invented_games import invented
from tests.support.limits import check_fits
from tussle.dice.sources import SeededDice
from tussle.engine import Over, Refusal, RuleFault, referee
from tussle.engine.codec import dump_step
from tussle.engine.packages import wording_for
from tussle.features.help.cards import rules_card
from tussle.features.matches.cards.play import match_card
from tussle.kit.discord import widgets
from tussle.match.edit import Edit
from tussle.match.model import Match, Player, Terms
from tussle.presets.catalog import read_preset
from tussle.testing import random_move

SCRAPS = [*"\"'[]{}()=,.;#\n -+*/0d", "target.", "roll", " not ", "1d6", "9" * 12, "true", "é", "\0", "nan"]
SCRAPS += ["foes.", "team.", "chose.", "reset ", "draw(", "count(1)", "beats", "shared = true\n"]


def play_out(preset, chance):
    wording_for(preset.rules).rules(preset.options)
    game, dice = preset.new_duel(players=chance.choice(preset.rules.seats(preset.options))), SeededDice(0)
    words = wording_for(game)(game, "ABCDEF"[: len(game.entrants)])
    with suppress(RuleFault):
        step = referee.begin(game, dice)
        for _ in range(40):
            assert words.tell(step)
            assert words.standing(step.state)
            if isinstance(turn := game.prompt(step.state), Over):
                break
            assert turn.dice or turn.moves
            step = referee.play(game, step, random_move(game, step.state, turn, chance), dice)
        dump_step(type(game), step)


@pytest.mark.parametrize("seed", range(4))
def test_an_invented_game_plays(seed):
    chance = Random(seed)
    for _ in range(30):
        play_out(game_file(invented(chance)), chance)


@pytest.mark.parametrize(
    "path", sorted([*CASES.glob("*.toml"), *REAL_GAMES.glob("*.toml")]), ids=lambda path: path.stem
)
def test_a_damaged_file_is_refused_with_its_key_or_plays(path):
    chance, text, refusals = Random(path.name), path.read_text(), []
    for _ in range(70):
        place = chance.randrange(len(text))
        damaged = text[:place] + chance.choice(SCRAPS) + text[place + chance.choice([0, 1, 4]) :]
        try:
            preset = read_preset("x.toml", damaged.encode(), {})
        except Refusal as refusal:
            refusals.append(str(refusal))
        else:
            play_out(preset, chance)
    keys = "base|title|description|credit|endings|players|roles|loses|wins|first|after_turn|settings|stats"
    place = re.compile(
        rf"x\.toml.*\b({keys}|counters|piles|teams|formulas|actions|round|sample|line|document|unknown key)\b"
    )
    assert refusals
    assert [each for each in refusals if not place.match(each)] == []


def test_its_text_stays_text_and_the_largest_cards_fit():
    loud = "@everyone **x** <@1> [a](b) {0}"
    counters = "\n".join(f'{"c_" * 14}{n} = {{ steps = ["{loud}", "{"*" * 32}"] }}' for n in range(25))
    changes = "; ".join(f"{'c_' * 14}{n} = 1 - {'c_' * 14}{n}" for n in range(25))
    preset = game_file(
        f'players = 6\nwins = false\ncredit = "{loud}"\n[counters]\n{counters}\n[actions.go]\n'
        f'description = "{loud}"\nroll = "{"+".join(["9d6"] * 100)}"\n'
        f'outcomes = [{{ name = "{loud}", do = "{changes}" }}]'
    )
    sheets = enumerate(preset.legal_samples())
    players = tuple(Player("*" * 32, side, side + 1, sheet=sheet) for side, sheet in sheets)
    match = Match(1, 1, 1, Terms("x", "x", preset.rules, preset.options), players)
    edit = Edit(match, None, SeededDice(0))
    edit.begin(players)
    edit.play(edit.match.prompt.moves[0])
    pages = range(len(wording_for(preset.rules).rules(preset.options)))
    for card in (match_card(edit.match), *(rules_card(preset, page) for page in pages)):
        check_fits(card)
        for message in widgets.messages(card):
            assert not re.search(r"@everyone|\*\*x\*\*|(?<!\\)<@1> \[|(?<!\\)\[a\]\(b\)", message["content"])


WIDE = f'formulas.a = "{"n+" * 69}n"\nformulas.b = "{"a+" * 68}a"\n'
GREEDY = {
    "long sums": f'{WIDE}[actions.go]\nautomatic = true\ndo = "{"n = b % 7 + 1d2;" * 100}"',
    "long choices": f'{WIDE}[actions.go]\nroll = "1d1000"\ndo = "{"n = (b + roll) % 999983;" * 100}"',
    "long numbers": f'formulas.a = "{"999999937*" * 40}9"\n[actions.go]\ndo = "n = {"a*" * 100}a"',
    "deep formulas": "".join(f'formulas.f{n} = "{"abs(" * 30}f{n + 1}{")" * 30}"\n' for n in range(49))
    + "formulas.f49 = 1\n[actions.go]",
    "huge dice": '[actions.go]\nroll = "999d1000000"\ndo = "n += roll % 7"',
    "many dice": f'[actions.go]\nroll = "{"1d99+" * 90}1"\ndo = "n = roll"',
    "many faces": '[actions.go]\nroll = "999d999"\ndo = "n = alike + count(highest(9), 999)"',
    "long piles": f'piles.p.cards = {[*range(499)]}\nformulas.a = "{"sum(p)+" * 70}0"\n'
    f'[actions.go]\nautomatic = true\ndo = "p += draw(p); {"n = (n + a + a) % 9973;" * 99}"',
    "nested groups": "players = 6\n"
    + "".join(f'formulas.f{n} = "sum(foes.f{n + 1})"\n' for n in range(40))
    + "formulas.f40 = 1\n[actions.go]",
    "wide asks": '[round]\nchoose = ["go"]\n[actions.go]\n'
    'ask = { name = "x", max = "999999 * 999999" }\ndo = "n = x"',
    "endless": '[actions.go]\ndo = "n += 1"',
}


@pytest.fixture(params=GREEDY)
def greedy_file(request, tmp_path):
    if sys.platform != "linux":
        pytest.skip("the caps are Linux's")
    path = tmp_path / "greedy.toml"
    path.write_text(f'base = "homebrew"\nwins = "n < 0"\ncounters.n = {{}}\n{GREEDY[request.param]}')
    return path


def test_a_greedy_file_is_checked_within_a_cap(greedy_file):
    code, output, errors = within_caps(18, check, greedy_file)
    assert (code, "Warning" in output) == (0, True) or "past the limit" in errors


def test_the_odds_of_a_greedy_file_end_within_a_cap(greedy_file):
    assert within_caps(60, work_out_odds, greedy_file) == "answered or refused"
