"""Character files, and which games have a campaign."""

from collections.abc import Iterable
from typing import Any

import tomli_w

from tussle.engine import Sheet
from tussle.engine.campaign import AnyCampaign
from tussle.engine.files import parse_toml
from tussle.engine.packages import installed
from tussle.engine.sheet_wording import AnySheetWording
from tussle.errors import Refusal, did_you_mean
from tussle.presets.catalog import Catalog, Preset, preset_name

PORTRAIT_KEY = "portrait"
"""A file can have this key besides its game's. It belongs to the character, and to none of their sheets."""


def campaign_of(preset: Preset) -> AnyCampaign:
    return installed()[preset.rules.name].campaign(preset.rules, preset.options)


def wording_of(preset: Preset) -> AnySheetWording:
    return installed()[preset.rules.name].sheet_wording(preset.rules, preset.options, preset.title)


def read_sheet(filename: str, content: bytes, preset: Preset) -> Sheet:
    """The character in a file, if it is legal under this preset."""
    keys = parse_toml(filename, content)
    if (game := _game(filename, keys)) not in (preset.rules.name, preset.name):
        raise Refusal(f"{filename}: game is {game:.60}, but {preset.title} needs {preset.rules.name}.")
    campaign = campaign_of(preset)
    keys.pop(PORTRAIT_KEY, None)
    sheet: Sheet = campaign.sheet_from(keys, filename)
    if problem := campaign.problem(sheet):
        raise Refusal(f"{filename}: {problem}")
    return sheet


def read_any_sheet(
    filename: str, content: bytes, catalog: Catalog, preferred: Iterable[Preset] = ()
) -> tuple[Preset, Sheet]:
    """The character in a file, and the first preset of its game under which it is legal."""
    game = _game(filename, parse_toml(filename, content))
    if game not in catalog.presets:
        raise Refusal(f"{filename}: game cannot be {game:.60}. {did_you_mean(game, catalog.presets)}")
    candidates = [*preferred, catalog.presets[game], *catalog]
    fitting = {each.name: each for each in candidates if game in (each.name, each.rules.name)}
    refusals = []
    for preset in fitting.values():
        try:
            return preset, read_sheet(filename, content, preset)
        except Refusal as refusal:
            refusals.append(refusal)
    raise refusals[0]


def portrait_in(filename: str, content: bytes) -> str:
    """The link as it is written, or nothing."""
    return str(parse_toml(filename, content).get(PORTRAIT_KEY, ""))


def write_sheet(sheet: Sheet, portrait: str | None = None) -> str:
    return tomli_w.dumps(sheet_keys(sheet) | ({PORTRAIT_KEY: portrait} if portrait else {}))


def sheet_keys(sheet: Sheet) -> dict[str, Any]:
    return {"game": sheet.game} | sheet.model_dump(mode="json", exclude_defaults=True)


def _game(filename: str, keys: dict[str, Any]) -> str:
    game = keys.get("game")
    if not isinstance(game, str):
        raise Refusal(f'{filename}: game is missing. A sheet begins with a line such as game = "ziavra".')
    return preset_name(game)
