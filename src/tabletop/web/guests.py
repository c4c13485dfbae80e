"""What the holder of a seat's link may call: to see and to play that seat, and no more."""

from tabletop._internal.text import quote
from tabletop.rpc.faults import Forbidden
from tabletop.rpc.messages import Data, dispatch
from tabletop.web.owner import OwnerCalls
from tabletop.web.store import Link

MAX_MESSAGE = 10_000

_ALLOWED: dict[str, tuple[str | None, set[str]]] = {
    "wait": (None, {"revision"}),
    "see": ("seat", {"at", "pictures"}),
    "story": ("seat", {"since", "until"}),
    "go_on": ("seat", set()),
    "journal": ("seat", set()),
    "explain": (None, {"term"}),
    "hint": ("by", set()),
    "ask_again": ("by", {"topic"}),
    "play": ("by", {"action", "at", "revision", "times", "always", "forced", "pictures"}),
}
"""For each call, the parameter that names the seat, and those that a guest may choose."""


def call(calls: OwnerCalls, link: Link, method: str, params: Data) -> Data:
    if method not in _ALLOWED:
        raise Forbidden(f"A seat's link does not allow {quote(method)}.")
    seat_key, free = _ALLOWED[method]
    fixed = {"match": link.match} | ({seat_key: link.seat} if seat_key else {})
    for name, value in params.items():
        if name not in free and (name, value) not in fixed.items():
            raise Forbidden(f"A seat's link does not allow that {quote(name)}.")
    # A repeat runs through others' lone choices, and so would tell that they had no other.
    if params.get("times", 1) != 1 and calls.wait(match=link.match)["has_secrets"]:
        raise Forbidden("In a game with secrets, a seat's link does not allow repeats.")
    result = dispatch(calls, method, params | fixed)
    return result | {"seat": link.seat, "links": {}} if method == "wait" else result
