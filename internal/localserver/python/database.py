"""What pcgen needs of the Server's SQLite file, and the Server has no command for. Each action prints JSON."""

import json
import os
import pathlib
import sqlite3
import sys

# The exit code that database.go knows.
DAMAGED = 65
LONGEST = 20

# By these columns, each row of the old database must be in the new one.
KEPT = {
    "pc_scopes": "scope_id",
    "pc_sources": "scope_id, source_type, source_id",
    "pc_artifacts": "scope_id, family, artifact_id, revision",
    "pc_artifact_heads": "scope_id, family, artifact_id, revision, lifecycle_state",
    "pc_artifact_tags": "*",
    "pc_candidate_heads": "scope_id, candidate_id",
    "pc_atomic_memory_current": "scope_id, artifact_id, kind, text",
}

# An archive lacks these. Without the cursors, a model would learn every prompt again, even what was forgotten since.
CARRIED = """pc_scope_bindings pc_scope_settings pc_server_identity pc_source_cursors pc_connector_checkpoints
    pc_access_owners pc_access_relationships pc_access_relationship_heads pc_agent_skill_targets pc_skill_publications
    pc_external_skill_registrations pc_model_usage_daily pc_recall_effort_daily pc_recall_token_daily""".split()


def connect(path):
    """Never makes a file."""
    return sqlite3.connect(pathlib.Path(path).as_uri() + "?mode=rw", uri=True, timeout=2)


def rows(db, table, columns="*", where="1"):
    """Empty for a table or a column that this release lacks."""
    try:
        return db.execute(f"SELECT {columns} FROM {table} WHERE {where}").fetchall()
    except sqlite3.OperationalError as error:
        if not str(error).startswith("no such"):
            raise
        return []


def entries(db):
    """The texts in force. Before 1.4, a Scope's Memory was one artifact with many entries."""
    earlier = "pc_memory_entry_heads JOIN pc_memory_entry_versions USING (scope_id, entry_version_id)"
    return rows(db, "pc_atomic_memory_current", "scope_id, text") or rows(db, earlier, "scope_id, text")


def inspect(path):
    db = connect(path)
    manifests = rows(db, "pc_artifact_processing_schema", "config_manifest")
    return {
        "scopes": [scope for (scope,) in rows(db, "pc_scopes", "scope_id")],
        "entries": len(entries(db)),
        "hasModel": any(json.loads(manifest)["capabilities"] for (manifest,) in manifests),
        "isVersioned": bool(rows(db, "pc_schema_revision")),
        "embeds": bool(rows(db, "pc_topic_memory_retrieval_shape", where="shape = 'hybrid'")),
    }


def idle(path):
    db = connect(path)
    try:
        db.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; ROLLBACK")
    except sqlite3.OperationalError as error:
        if "locked" not in str(error):
            raise
        return False
    return True


def copy(path, to):
    """Takes in what the write-ahead log holds, and is safe while the Server runs."""
    os.close(os.open(to, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600))
    target = connect(to)
    connect(path).backup(target)
    (verdict,) = target.execute("PRAGMA quick_check").fetchone()
    target.close()
    if verdict != "ok":
        raise sqlite3.DatabaseError(" ".join(verdict.split())[:200])


def carry(path, to):
    old, new = connect(path), connect(to)
    with new:
        for table in CARRIED:
            for row in rows(old, table):
                names = [column[1] for column in old.execute(f"PRAGMA table_info({table})")]
                new.execute(f"INSERT OR REPLACE INTO {table} ({', '.join(names)}) VALUES ({', '.join('?' * len(row))})", row)
    new.close()


def compare(path, to):
    old, new = connect(path), connect(to)

    def missing(table, columns, where="1"):
        return set(rows(old, table, columns, where)) - set(rows(new, table, columns))

    lost = {"entries": len(set(entries(old)) - set(entries(new)))}
    for table, columns in KEPT.items():
        # The migration to 1.4 turns each "memory" artifact into its entries, which were compared above.
        has_family = table.startswith("pc_artifact")
        lost[table] = len(missing(table, columns, "family != 'memory'" if has_family else "1"))
    bindings = missing("pc_scope_bindings", "integration, kind, external_id, scope_id")
    return {
        "lost": [f"{count} of {name}" for name, count in lost.items() if count],
        "bindings": sorted(" ".join(binding) for binding in bindings),
    }


def longest(path):
    """The entries that an embedder is likeliest to refuse, each with the text that the Server would send it."""
    query = "id, title, kind || char(10) || text"
    table = "(SELECT artifact_id AS id, title, kind, text FROM pc_atomic_memory_current JOIN pc_scopes USING (scope_id))"
    found = sorted(rows(connect(path), table, query), key=lambda row: -len(row[2].encode()))
    return [dict(zip(("id", "project", "input"), row)) for row in found[:LONGEST]]


def main(*actions):
    try:
        print(json.dumps({work.__name__: work for work in actions}[sys.argv[1]](*sys.argv[2:])))
    except sqlite3.Error as error:
        print(error, file=sys.stderr)
        # Its subclasses stand for all else, such as a full disk.
        sys.exit(DAMAGED if type(error) is sqlite3.DatabaseError else 1)


if __name__ == "__main__":
    main(inspect, idle, copy, carry, compare, longest)
