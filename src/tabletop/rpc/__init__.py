"""Any game for any program: the calls of `tabletop rpc`, apart from how they travel."""

from tabletop.rpc.host import Host
from tabletop.rpc.schema import schema

__all__ = ["Host", "schema"]
