"""What every forked process has loaded already."""

import gc
from importlib import import_module

gc.disable()

for module in "cli.main", "cli.bot", "cli.doctor", "cli.rules", "bot.run", "odds.solution", "odds.trials":
    import_module(f"tussle.{module}")
for feature in import_module("tussle.bot.client").FEATURES:
    import_module(f"{feature}.cog")
import_module("tussle.odds.charts")
import_module("tussle.presets.catalog").shipped()
import_module("tussle.kit.storage.migrate").newest_revision()

gc.freeze()
gc.enable()
