"""Play by post: `python post.py games.db SENDER COMMAND...`, or call `receive` from your server.

`handle` is the game: a command and a save in, a reply and a new save out. `receive` is the store.
Nothing stays in memory between commands, so any number of threads and processes can serve them.
"""

import re
import sqlite3
import sys
from contextlib import closing
from pathlib import Path
from typing import Any, NamedTuple

import tabletop
from tabletop import Match

HELP = """The commands are:
new TABLE GAME          open a table, as its host
seat TABLE PLAYER SEAT  as host, give a player a seat
look TABLE              see the position, and any choice of yours
play TABLE N ACTION     make decision number N"""
SCHEMA = """
CREATE TABLE IF NOT EXISTS tables (name TEXT PRIMARY KEY, host TEXT NOT NULL, save TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS seats (name TEXT, seat TEXT, player TEXT, PRIMARY KEY (name, seat));
"""
MAX_LENGTH = 300


class Reply(NamedTuple):
    """An action and a menu can give a secret order away, so neither is ever in `to_all`."""

    to_sender: str
    to_all: str = ""


def seat_of(match: Match[Any, Any, Any], seats: list[str]) -> str | None:
    """Of the seats that a player holds, the one that must decide, or else any."""
    held = [seat for seat in match.game.seats(match.state) if seat.lower() in seats]
    return match.actor if match.actor in held else next(iter(held), None)


def tell(match: Match[Any, Any, Any], seat: str | None) -> Reply:
    """What has just happened, and the position and any open choice as that seat sees them."""
    seen, public = match.seen_by(seat), match.seen_by(None).events
    status = f"Decision {match.decision} is for {match.actor}."
    if match.outcome:
        status = f"The game is over ({match.outcome})."
    lines = [*(str(event) for event in seen.events if event not in public), str(seen.view), status]
    if seen.legal_actions:
        lines.append(seen.prompt.text)
        hints = {each: match.game.describe(seen.state, each) for each in seen.legal_actions}
        lines += [f"  {each}  {hint}".rstrip() for each, hint in hints.items()]
    return Reply("\n".join(lines), "\n".join([*map(str, public), status]))


def handle(command: str, save: str, seats: list[str]) -> tuple[Reply, str]:
    """Answer `look` or `play N ACTION` from the holder of `seats`, named in lower case."""
    match = tabletop.loads(save)
    seat = seat_of(match, seats)
    if command.lower() == "look":
        return Reply(tell(match, seat).to_sender), save
    if not (order := re.fullmatch(r"play ([0-9]{1,9}) (.+)", command, re.IGNORECASE)):
        return Reply(HELP), save
    if seat is None:
        return Reply("You have no seat at this table."), save
    try:
        match = match.play(order[2], by=seat, at=int(order[1])).play_forced()
    except tabletop.IllegalAction as refusal:
        return Reply(str(refusal)), save
    return tell(match, seat_of(match, seats)), tabletop.dumps(match)


def receive(store: str | Path, sender: str, text: str, *, seed: int | None = None) -> Reply:
    """Answer one message. Your server vouches for `sender`. `seed` is for a new table's dice."""
    words = text[:MAX_LENGTH].split()
    if len(text) > MAX_LENGTH or not "".join(words).isprintable():
        return Reply(f"A command is plain text, of {MAX_LENGTH} letters at most.")
    if len(words) < 2 or words[0].lower() not in ("new", "seat", "look", "play"):
        return Reply(HELP)
    verb, name, rest = words[0].lower(), words[1].lower(), words[2:]
    with closing(sqlite3.connect(store, timeout=30, isolation_level=None)) as db:
        db.executescript(SCHEMA)
        if verb == "new":
            return open_table(db, name, sender, " ".join(rest).lower(), seed)
        row = db.execute("SELECT host, save FROM tables WHERE name = ?", [name]).fetchone()
        if row is None:
            return Reply(f"There is no table {name!r}.")
        host, save = row
        if verb == "seat":
            return (
                give_seat(db, name, save, rest)
                if sender == host
                else Reply("You are not the host.")
            )
        held = db.execute("SELECT seat FROM seats WHERE name = ? AND player = ?", [name, sender])
        seats = [seat for (seat,) in held]
        if not seats and sender != host:
            return Reply("You have no seat at this table.")
        try:
            reply, after = handle(" ".join([verb, *rest]), save, seats)
        except tabletop.SaveError:  # Its message may quote the save.
            return Reply("This table's save is damaged or too large. Nothing was changed.")
        # Of two commands that read one save, only the first finds it still there to replace.
        swap = "UPDATE tables SET save = ? WHERE name = ? AND save = ?"
        if after != save and not db.execute(swap, [after, name, save]).rowcount:
            return Reply("That decision has just been made by another command.")
        return reply


def open_table(db: sqlite3.Connection, name: str, host: str, game: str, seed: int | None) -> Reply:
    # `load_game` also runs `file.py:NAME`, so it must never get a player's text unchecked.
    if game not in tabletop.game_names():
        return Reply(f"There is no game {game!r}. Choose from: {', '.join(tabletop.game_names())}.")
    match = Match.begin(tabletop.load_game(game), seed=seed).play_forced()
    row = [name, host, tabletop.dumps(match)]
    if not db.execute("INSERT OR IGNORE INTO tables VALUES (?, ?, ?)", row).rowcount:
        return Reply(f"There is already a table {name!r}.")
    return tell(match, None)


def give_seat(db: sqlite3.Connection, name: str, save: str, words: list[str]) -> Reply:
    """A seat is given for good, or a host could borrow one to read its secret order."""
    if len(words) < 2:
        return Reply(HELP)
    player, seat = words[0], " ".join(words[1:]).lower()
    match = tabletop.loads(save)
    if seat not in map(str.lower, seats := match.game.seats(match.state)):
        return Reply(f"There is no seat {seat!r}. Choose from: {', '.join(seats)}.")
    if not db.execute(
        "INSERT OR IGNORE INTO seats VALUES (?, ?, ?)", [name, seat, player]
    ).rowcount:
        return Reply(f"The seat {seat!r} is taken.")
    return Reply("Seated.", f"{player} takes the seat {seat!r}.")


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    answer = receive(sys.argv[1], sys.argv[2], " ".join(sys.argv[3:]))
    print(f"To all:\n{answer.to_all}\n\nTo you:\n" * bool(answer.to_all) + answer.to_sender)
