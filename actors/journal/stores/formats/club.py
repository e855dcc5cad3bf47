"""Players, results, ratings and moderation. The SQL that uses them is in `actors/club`."""

from actors.journal.stores.formats.addition import Addition, Execute

_TABLES_AT_ONCE = 500
# Another node's clock may be behind, and its commit may land late.
_SLACK_SECONDS = 3600

# A guest has no row in `players`, and an erased player has one with no handle. `handles` has the
# look-alike keys of each. `changes` tells every node whose sockets to look at again.
PLAYERS = Addition(
    "players",
    """
    CREATE TABLE players (
        id TEXT PRIMARY KEY, handle TEXT, account TEXT, password TEXT, subject TEXT UNIQUE,
        since FLOAT
    );
    CREATE TABLE handles (form TEXT PRIMARY KEY, player TEXT NOT NULL);
    CREATE INDEX handles_by_player ON handles (player);
    CREATE TABLE sessions (id TEXT PRIMARY KEY, player TEXT NOT NULL, since FLOAT NOT NULL);
    CREATE INDEX sessions_by_player ON sessions (player);
    CREATE TABLE resets (player TEXT PRIMARY KEY, id TEXT NOT NULL UNIQUE, expires FLOAT NOT NULL);
    CREATE TABLE assertions (id TEXT PRIMARY KEY, expires FLOAT NOT NULL);
    CREATE TABLE changes (number BIGINT PRIMARY KEY, subject TEXT NOT NULL, at FLOAT NOT NULL);
    CREATE INDEX changes_by_age ON changes (at);
    CREATE TABLE sittings (
        table_id TEXT NOT NULL, player TEXT NOT NULL, PRIMARY KEY (table_id, player)
    );
    CREATE INDEX sittings_by_player ON sittings (player);
    CREATE TABLE erasures (
        table_id TEXT NOT NULL, player TEXT NOT NULL, PRIMARY KEY (table_id, player)
    )
    """,
    copied={
        "players": "id, handle, account, password, subject, since",
        "handles": "form, player",
        "sessions": "id, player, since",
        "resets": "player, id, expires",
        "assertions": "id, expires",
        "changes": "number, subject, at",
        "sittings": "table_id, player",
        "erasures": "table_id, player",
    },
    pruned=("sittings",),
)

# A sanction's subject is a player, or the hash of an address. An address's ban may have come from
# a player's, its `origin`.
MODERATION = Addition(
    "moderation",
    """
    CREATE TABLE sanctions (
        subject TEXT NOT NULL, kind TEXT NOT NULL, until FLOAT, reason TEXT NOT NULL,
        addresses BOOLEAN NOT NULL, origin TEXT, PRIMARY KEY (subject, kind)
    );
    CREATE TABLE mutes (
        player TEXT NOT NULL, other TEXT NOT NULL, name TEXT NOT NULL, PRIMARY KEY (player, other)
    );
    CREATE TABLE reports (
        number BIGINT PRIMARY KEY, at FLOAT NOT NULL, reporter TEXT NOT NULL, player TEXT NOT NULL,
        closed BOOLEAN NOT NULL, report BLOB NOT NULL
    );
    CREATE INDEX reports_by_reporter ON reports (reporter);
    CREATE TABLE actions (
        number BIGINT PRIMARY KEY, at FLOAT NOT NULL, operator TEXT NOT NULL, action TEXT NOT NULL,
        subject TEXT NOT NULL, reason TEXT NOT NULL, until FLOAT
    )
    """,
    copied={
        "sanctions": "subject, kind, until, reason, addresses, origin",
        "mutes": "player, other, name",
        "reports": "number, at, reporter, player, closed, report",
        "actions": "number, at, operator, action, subject, reason, until",
    },
)


def _find_missing_results(execute: Execute) -> bool:
    """Give an empty result to each table that older code finished. The tally fills it in."""
    marks = execute("SELECT value FROM marks WHERE name = 'backfilled'")
    after = marks[0][0] if marks else 0
    finished = "FROM tables WHERE status = 'finished' AND changed > ?"
    page = execute(f"SELECT changed {finished} ORDER BY changed LIMIT ?", after, _TABLES_AT_ONCE)
    if not page:
        return False
    (last,), more = page[-1], len(page) == _TABLES_AT_ONCE
    query = f"""INSERT INTO results (table_id, ended) SELECT id, changed {finished}
        AND changed <= ? ON CONFLICT DO NOTHING"""
    execute(query, after, last)
    query = """INSERT INTO marks VALUES ('backfilled', ?)
        ON CONFLICT (name) DO UPDATE SET value = excluded.value"""
    execute(query, last if more else last - _SLACK_SECONDS)
    return more


# A result is committed with its game's last step, and has no `number` until the tally gives it
# one. All else here follows from the results. `merit` orders a leaderboard.
RESULTS = Addition(
    "results",
    """
    CREATE TABLE results (
        table_id TEXT PRIMARY KEY, ended FLOAT NOT NULL, result BLOB, number BIGINT, company TEXT
    );
    CREATE UNIQUE INDEX numbered ON results (number) WHERE number IS NOT NULL;
    CREATE INDEX unnumbered ON results (ended) WHERE number IS NULL;
    CREATE INDEX rated ON results (number) WHERE company IS NOT NULL;
    CREATE INDEX rated_by_company ON results (company, ended) WHERE company IS NOT NULL;
    CREATE TABLE histories (
        player TEXT NOT NULL, number BIGINT NOT NULL, game TEXT NOT NULL, private BOOLEAN NOT NULL,
        PRIMARY KEY (player, number)
    );
    CREATE INDEX histories_by_game ON histories (player, game, number);
    CREATE TABLE ratings (
        player TEXT NOT NULL, game TEXT NOT NULL, pool TEXT NOT NULL, merit FLOAT NOT NULL,
        rating FLOAT, deviation FLOAT, ms BIGINT, games INTEGER NOT NULL, wins INTEGER NOT NULL,
        PRIMARY KEY (player, game)
    );
    CREATE INDEX leaders ON ratings (game, pool, merit);
    CREATE TABLE advantages (
        game TEXT NOT NULL, pool TEXT NOT NULL, name TEXT NOT NULL, rating FLOAT NOT NULL,
        deviation FLOAT NOT NULL, PRIMARY KEY (game, pool, name)
    );
    CREATE TABLE rating_points (
        player TEXT NOT NULL, game TEXT NOT NULL, number BIGINT NOT NULL, ended FLOAT NOT NULL,
        value FLOAT NOT NULL, change FLOAT, PRIMARY KEY (player, game, number)
    );
    CREATE TABLE deliveries (number BIGINT PRIMARY KEY, due FLOAT NOT NULL, tries INTEGER NOT NULL);
    CREATE INDEX deliveries_by_time ON deliveries (due);
    CREATE TABLE marks (name TEXT PRIMARY KEY, value FLOAT NOT NULL)
    """,
    copied={
        "results": "table_id, ended, result, number, company",
        "histories": "player, number, game, private",
        "ratings": "player, game, pool, merit, rating, deviation, ms, games, wins",
        "advantages": "game, pool, name, rating, deviation",
        "rating_points": "player, game, number, ended, value, change",
        "deliveries": "number, due, tries",
        "marks": "name, value",
    },
    backfill=_find_missing_results,
)
