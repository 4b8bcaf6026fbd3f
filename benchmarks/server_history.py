"""A move, the home page's requests and a friend's page, with 1,000 and with 100,000 stored games.

The stored games are copies of real ones, all between the timed visitor and one friend. Two
servers are asked in turn, so that both meet the same noise.
"""

import tempfile
import time
from contextlib import ExitStack
from pathlib import Path
from statistics import median

from foxapple.tables.keys import new_id
from foxapple.tables.storage import schema
from server_tools import Client, Server, played_game, print_table

from foxapple.tables import Setup, Tables, Visitor

SIZES = (1_000, 100_000)
VISITOR = "a visitor with a long history"
REAL = 50
COPIED = (
    (schema.tables, "id", "updated"),
    (schema.listings, "table_id", "updated"),
    (schema.friend_games, "table_id", "started"),
)


def fill(db, size):
    with Tables(db) as tables:
        for seed in range(REAL):
            record = played_game(("apples", "duet")[seed % 2], seed)
            host = tables.create(Setup(record=record, partner="friend"), Visitor(VISITOR))
            tables.join(host.id, host.invite, visitor=Visitor("their friend"))
        with tables.database.write() as connection:
            for table, key, date in COPIED:
                rows = connection.execute(table.select()).mappings().all()
                for batch in range(1, size // REAL):
                    copies = [copy_of(row, key, date, batch) for row in rows]
                    connection.execute(table.insert(), copies)


def copy_of(row, key, date, batch):
    id = new_id(f"{row[key]} {batch}")
    copy = {**row, key: id, date: row[date] - 3000 * batch}
    return copy | ({"document": row["document"].replace(row[key], id)} if "document" in row else {})


def timed(times, client, *request):
    began = time.perf_counter()
    answer = client.ask(*request)
    times.append(1000 * (time.perf_counter() - began))
    return answer


def main():
    moves, lists, inboxes, pages = (([], []) for _ in range(4))
    clients = []
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        for size in SIZES:
            server = Server(folder / str(size))
            fill(server.db, size)
            stack.enter_context(server)
            clients.append(Client(server, VISITOR))
        on_disk = (server.folder / "games.db").stat().st_size / 1e6
        for seed in range(100, 110):
            record = played_game(("apples", "duet")[seed % 2], seed)
            body = {"record": record.to_json(), "at": 0, "partner": "local"}
            tables = [client.ask("POST", "/api/tables", body) for client in clients]
            for number, move in enumerate(record.moves):
                for side, (client, table) in enumerate(zip(clients, tables, strict=True)):
                    token = table["tokens"][record.states[number].mover(move)]
                    path, body = f"/api/tables/{table['id']}/moves", {"move": move}
                    timed(moves[side], client, "POST", path, body | {"version": number + 1}, token)
                    assert timed(lists[side], client, "GET", "/api/tables")["tables"]
                    (friend,) = timed(inboxes[side], client, "GET", "/api/inbox")["friends"]
                    assert timed(pages[side], client, "GET", f"/api/friends/{friend['id']}")[
                        "games"
                    ]
    rows = []
    measures = {"A move": moves, "The game list": lists, "The inbox": inboxes, "A friend": pages}
    for name, times in measures.items():
        few, many = map(median, times)
        rows.append((name, f"{few:.1f} ms", f"{many:.1f} ms", f"{many / few:.2f}", 2))
    print_table((f"Median of {len(moves[0])}", "1,000 games", "100,000", "Ratio", "Target"), *rows)
    print(f"\n100,000 games take {on_disk:.0f} MB on disk.")


if __name__ == "__main__":
    main()
