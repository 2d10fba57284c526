"""Finds who handles a press, from its id."""

from collections import defaultdict
from collections.abc import Awaitable, Callable, Sequence
from inspect import get_annotations
from typing import Any, NamedTuple, get_args

from tussle.errors import Refusal
from tussle.kit.caller import Caller
from tussle.kit.cards import Answer
from tussle.kit.presses import PickPress, Press
from tussle.kit.rate_limits import USUAL, Limit


class Route(NamedTuple):
    handler: Callable[[Caller, Any], Awaitable[Answer]]
    limit: Limit | None


class Router:
    def __init__(self) -> None:
        self._areas: defaultdict[str, dict[type[Press], Route]] = defaultdict(dict)

    def add(self, *handlers: Callable[[Caller, Any], Awaitable[Answer]], limit: Limit | None = USUAL) -> None:
        """Each handler gets the kinds of press that its parameter `press` is annotated with."""
        for handler in handlers:
            wanted = get_annotations(handler, eval_str=True)["press"]
            for family in get_args(wanted) or [wanted]:
                for kind in family.kinds():
                    self._areas[kind.area()][kind] = Route(handler, limit)

    def find(self, id: str, inputs: Sequence[str] | None) -> tuple[Route, Press | None]:
        for kind, route in self._areas.get(id.partition(":")[0], {}).items():
            if press := kind.read(id, inputs):
                return route, press
        if menu := PickPress.read(id, inputs):
            return self.find(menu.picked_id, None)
        return Route(_refuse, USUAL), None


async def _refuse(caller: Caller, press: None) -> Answer:
    raise Refusal("This button belongs to another version of the bot. /status posts a match's card again.")
