"""The command that plays one game of a study again."""

import json
from collections.abc import Mapping
from typing import Any

from tabletop.analysis.players import bot_name, find_bot
from tabletop.analysis.studying import Contender
from tabletop.engine.bots import STEP_LIMIT
from tabletop.engine.variants import Variant

STAND_INS = {
    "RULES_FILE": "a file with that variant, which was made in Python",
    "SETUP.json": "a file with the setup that is shown above",
    "ITS_BOT": "a bot that was given in Python, where `Match.play_out` takes it",
}


def replay_command(arm: Contender, limit: int) -> list[str]:
    game, setup = arm.game, arm.game.read_setup(arm.setup)

    def named(bot: Any) -> str:
        return "ITS_BOT" if callable(bot) else bot_name(game, find_bot(game, bot, setup))

    words = ["tabletop", "play", str(game.ruleset.origin or game.name)]
    words += [word for variant in game.variants for word in _options_for(variant)]
    if setup != game.ruleset.setup:
        words += ["--setup", "SETUP.json"]
    if isinstance(arm.bot, Mapping):
        words += [f"--bot={seat}={named(bot)}" for seat, bot in arm.bot.items()]
    words += ["--bot", named(None if isinstance(arm.bot, Mapping) else arm.bot)]
    return [*words, *(["--limit", str(limit)] if limit != STEP_LIMIT else []), "--seed", "SEED"]


def _options_for(variant: Variant) -> list[str]:
    if not variant.origin and not variant.has_code and not variant.forbid:
        keys, value = list[str](), variant.rules
        while isinstance(value, Mapping) and len(value) == 1:
            ((key, value),) = value.items()
            keys.append(str(key))
        if isinstance(value, str | int | float):
            return _setting(keys, value)
    words = ["--variant", str(variant.origin or "RULES_FILE")]
    for name, value in variant.params.items():
        words += _setting(["params", variant.name, name], value)
    return words


def _setting(keys: list[str], value: object) -> list[str]:
    path = ".".join(key if key.isidentifier() else f'"{key}"' for key in keys)
    return ["--set", f"{path}={json.dumps(value, ensure_ascii=False, default=str)}"]
