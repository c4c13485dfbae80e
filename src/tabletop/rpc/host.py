"""The protocol behind any transport."""

from collections.abc import Iterable, Mapping
from typing import Any

from tabletop.engine.ruleset import Ruleset
from tabletop.engine.variants import Variants, load_variants
from tabletop.rpc import messages
from tabletop.rpc.calls import Calls
from tabletop.rpc.matches import MAX_MATCHES, InMemory
from tabletop.rpc.shelf import Shelf


class Host:
    """Answers the protocol's calls, and keeps their matches in memory. Threads can share one.

    Messages can name the installed games, and also these `rulesets` and `variants`, which are the
    only way in for code.

    >>> host = Host()
    >>> host.call("begin", {"game": "miru", "seed": 7})["seen"]["actions"][0]["text"]
    'start A12'
    >>> host.answer('{"jsonrpc": "2.0", "id": 1, "method": "close", "params": {"match": "1"}}')
    '{"jsonrpc":"2.0","id":1,"result":{}}'
    """

    def __init__(
        self,
        *,
        rulesets: Iterable[Ruleset[Any, Any, Any]] = (),
        variants: Variants = None,
        max_matches: int = MAX_MATCHES,
    ) -> None:
        self._calls = Calls(Shelf(rulesets, load_variants(variants)), InMemory(max_matches))

    def call(self, method: str, params: Mapping[str, Any] | None = None) -> dict[str, Any]:
        """The result of one call, whose parameters are as JSON gives them. Raises TabletopError."""
        return messages.dispatch(self._calls, method, dict(params or {}))

    def answer(self, message: str | bytes) -> str | None:
        """The reply to a JSON-RPC 2.0 message, or None for a notification. Errors are replies."""
        return messages.answer(message, self.call)
