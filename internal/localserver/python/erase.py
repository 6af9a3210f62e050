"""Removes texts from a copy of the Server's database, for good. The Server has no route or command for that."""

import collections
import json
import pathlib
import sqlite3
import sys

from database import connect, main, rows
from finding import ENTRY, Artifact, Finding, is_blank, is_known, merged_inputs, revisions_of, scopes_of, summary, with_inputs
from wording import BRANCH, ERASED, blanked, fold

SCOPE_COLUMNS = ("scope_id", "referenced_scope_id", "source_scope_id", "target_scope_id")
# A Topic's vectors are known only by the numbers that these tables give them.
TOPIC_VECTORS = {"pc_topic_memory_vector_topics": "pc_topic_memory_topic_vec", "pc_topic_memory_vector_chunks": "pc_topic_memory_chunk_vec"}
# A cited artifact keeps its rows in these, with no text.
SKELETON = ("pc_artifacts", "pc_artifact_heads", "pc_artifact_lineage_artifacts", "pc_artifact_lineage_sources", "pc_topic_memory_revision_publications")


def open_known(path):
    """None for a file that cannot be cleaned."""
    try:
        db = connect(path) if path.endswith(".db") else None
        return db if db and is_known(db) else None
    except sqlite3.DatabaseError:
        return None


def resolve(request, databases):
    """Turns the starts of ids into whole ids, and adds every text that those entries have had."""
    if not request["ids"]:
        return request, {}
    matches, texts = collections.defaultdict(set), []
    for db in databases:
        scopes, revisions, inputs = scopes_of(db, request), revisions_of(db), merged_inputs(db)
        for given in request["ids"]:
            start = given.strip().lower()
            named = [
                one for one in revisions
                if start and one.scope in scopes and one.family in (ENTRY, "experience") and not is_blank(revisions[one])
                and (one.id.lower().startswith(start) or one.id.lower().partition("_")[2].startswith(start))
            ]
            matches[given] |= {one.id for one in named}
            for one in with_inputs(named, inputs):
                if one.family == ENTRY:
                    texts += [summary(content) for content in revisions[one].values()]
    unclear = {given: len(matches[given]) for given in request["ids"] if len(matches[given]) != 1}
    return {**request, "ids": sorted(set().union(*matches.values())), "texts": request["texts"] + sorted(set(texts))}, unclear


def has_bytes(path, texts):
    whole = fold(pathlib.Path(path).read_bytes().decode(errors="replace"))
    return any(fold(text) in whole for text in texts)


def find(live, *backups):
    asked = json.load(sys.stdin.buffer)
    databases = {path: open_known(path) for path in (live, *backups)}
    if not databases[live]:
        return {"isUnknown": True}
    request, unclear = resolve(asked["request"], [db for db in databases.values() if db])
    found = Finding(databases[live], request)
    shown, holders, unreadable = list(found.shown), [], []
    seen = {(item["what"], item["text"]) for item in shown}
    for path in backups:
        try:
            inside = databases[path] and Finding(databases[path], request)
        except sqlite3.DatabaseError:
            inside = None
        if not inside:
            unreadable.append(path)
        elif not inside.is_empty():
            holders.append(path)
            shown += [{**item, "only_in_backup": True} for item in inside.shown if (item["what"], item["text"]) not in seen]
            seen |= {(item["what"], item["text"]) for item in inside.shown}
    waiting = [keys for keys, text in asked["waiting"].items() if request["project"] or found.sought.is_in(text)]
    if found.is_empty() and not holders and not waiting:
        # A mistyped text must not cost a backup.
        unreadable = [path for path in unreadable if has_bytes(path, request["names"] if request["project"] else request["texts"])]
    bindings = rows(found.db, "pc_scope_bindings", "scope_id, external_id", "integration = 'pcgen' AND kind = 'project'")
    return {
        "request": request,
        "unclear": unclear,
        "isInDatabase": not found.is_empty(),
        "isDefaultScope": any(scope in found.scopes for (scope,) in rows(found.db, "pc_scope_settings", "scope_id")),
        "sharers": sorted(name for scope, name in bindings if scope in found.scopes and name not in request["names"]),
        "items": shown,
        "staying": found.staying,
        "elsewhere": found.elsewhere,
        "waiting": waiting,
        "backups": holders,
        "unreadable": unreadable,
    }


def tables_of(db):
    """The columns of each table."""
    names = [name for (name,) in db.execute("SELECT name FROM sqlite_master WHERE type = 'table' AND name LIKE 'pc%'")]
    return {name: {column[1] for column in db.execute(f"PRAGMA table_info({name})")} for name in names}


def delete(db, table, where):
    """A Topic's vectors go with the rows that name them."""
    if table in TOPIC_VECTORS:
        db.executemany(f"DELETE FROM {TOPIC_VECTORS[table]} WHERE rowid = ?", rows(db, table, "vector_id", where))
    db.execute(f"DELETE FROM {table} WHERE {where}")


def own_tables(db):
    """Those that no trigger and no other table's deletion looks after."""
    return {
        name: columns for name, columns in tables_of(db).items()
        if not name.startswith("pc_atomic_memory_current_") and name not in TOPIC_VECTORS.values()
    }


def erase_scopes(db, scopes):
    db.execute("CREATE TEMP TABLE going (scope)")
    db.executemany("INSERT INTO going VALUES (?)", [(scope,) for scope in scopes])
    db.execute("UPDATE pc_scopes SET parent_scope_id = NULL WHERE parent_scope_id IN going")
    for table, columns in own_tables(db).items():
        for column in columns.intersection(SCOPE_COLUMNS):
            delete(db, table, f"{column} IN going")


def cited(db, going):
    """Those that something which stays refers to. Without their rows the Server could not read that."""
    links = "scope_id, family, artifact_id, upstream_family, upstream_artifact_id"
    pairs = [(Artifact(scope, *ends[:2]), Artifact(scope, *ends[2:])) for scope, *ends in rows(db, "pc_artifact_lineage_artifacts", links)]
    kept = {Artifact(scope, ref["family"], ref["artifact_id"]) for scope, refs in rows(db, "pc_candidate_versions", "scope_id, artifact_refs") for ref in json.loads(refs)}
    for end in ("source", "target"):
        kept |= {Artifact(*row) for row in rows(db, "pc_artifact_publications", f"{end}_scope_id, {end}_family, {end}_artifact_id")}
    kept &= going
    while more := {upstream for one, upstream in pairs if upstream in going and (one not in going or one in kept)} - kept:
        kept |= more
    return kept


def blank_revision(db, one, revision, content, sought):
    blank = blanked(content)
    if one.family == "handoff":
        blank["disposition"], last = "complete", content["state"][-1]["text"]
        if last.startswith(BRANCH):
            blank["state"][-1]["text"] = BRANCH + ERASED if sought.is_in(last) else last
    elif one.family == ENTRY:
        blank["kind"] = ERASED
    db.execute(
        "UPDATE pc_artifacts SET content = ?, rollback_reason = iif(rollback_reason IS NULL, NULL, ?)"
        " WHERE scope_id = ? AND family = ? AND artifact_id = ? AND revision = ?",
        (encoded(blank), ERASED, *one, revision),
    )


def encoded(value):
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode()


def blank_source(db, row):
    """Its position and its id stay, so citations hold, and a client that sends it again is refused."""
    payload = json.loads(db.execute("SELECT payload FROM pc_sources WHERE rowid = ?", (row,)).fetchone()[0])
    if "content" in payload["value"]:
        payload["value"].update(content=ERASED, description=None, metadata={}, wire_content=None, wire_content_present=False, working_note=False)
    else:
        payload["value"] = blanked(payload["value"])
    db.execute("UPDATE pc_sources SET payload = ? WHERE rowid = ?", (encoded(payload), row))


def erase_artifacts(db, found):
    kept = cited(db, found.artifacts)
    db.execute("CREATE TEMP TABLE going (scope, id, is_kept)")
    db.executemany("INSERT INTO going VALUES (?, ?, ?)", [(one.scope, one.id, one in kept) for one in found.artifacts])
    for table, columns in own_tables(db).items() if found.artifacts else ():
        if {"scope_id", "artifact_id"} <= columns:
            delete(db, table, f"(scope_id, artifact_id) IN (SELECT scope, id FROM going WHERE {'NOT is_kept' if table in SKELETON else '1'})")
    db.executemany(
        "UPDATE pc_artifact_heads SET searchable_text = NULL, lifecycle_state = 'retired', replacement_artifact_id = NULL,"
        " governance_generation = governance_generation + 1 WHERE scope_id = ? AND family = ? AND artifact_id = ? AND merged_into_id IS NULL",
        kept,
    )
    for one, revision in found.blanks | {(one, at) for one in kept for at in found.revisions[one]}:
        blank_revision(db, one, revision, found.revisions[one][revision], found.sought)
    # A Skill's files lie in an archive, which is known by its digest.
    db.executemany("DELETE FROM pc_skill_packages WHERE scope_id = ? AND tree_digest = ?", found.packages)
    if found.candidates or any(one.family == "skill" for one in found.artifacts):
        db.execute(
            "DELETE FROM pc_skill_packages WHERE NOT EXISTS (SELECT 1 FROM pc_artifacts WHERE family = 'skill' AND instr(content, CAST(tree_digest AS BLOB)))"
            " AND NOT EXISTS (SELECT 1 FROM pc_candidate_versions WHERE instr(proposal, CAST(tree_digest AS BLOB)))"
        )


def erase_found(db, found):
    db.executemany("UPDATE pc_profile_policies SET pending_candidate_id = NULL WHERE scope_id = ? AND pending_candidate_id = ?", found.candidates)
    for table in ("pc_candidate_heads", "pc_candidate_versions"):
        db.executemany(f"DELETE FROM {table} WHERE scope_id = ? AND candidate_id = ?", found.candidates)
    for table, row in found.history:
        db.execute(f"DELETE FROM {table} WHERE rowid = ?", (row,))
    for scope, name, key in found.tags:
        db.execute("DELETE FROM pc_artifact_tags WHERE scope_id = ? AND artifact_id = ? AND tag_key = ?", (scope, name, key))
        where = "WHERE scope_id = ? AND artifact_id = ?"
        for (keys,) in db.execute(f"SELECT tag_keys FROM pc_atomic_memory_current {where}", (scope, name)).fetchall():
            rest = encoded([other for other in json.loads(keys) if other != key]).decode()
            db.execute(f"UPDATE pc_atomic_memory_current SET tag_keys = ? {where}", (rest, scope, name))
    # A database from before 1.4 keeps that release's entries, and their indexes.
    for table, columns in own_tables(db).items():
        if "entry_version_id" in columns:
            delete(db, table, "entry_version_id NOT IN (SELECT entry_version_id FROM pc_memory_entry_versions)")
    for row in found.sources:
        blank_source(db, row)
    erase_artifacts(db, found)


def rows_by_entry(db):
    """All that the Server reads of each entry."""
    found = collections.defaultdict(list)
    for table in ("pc_atomic_memory_current", "pc_artifact_tags", *SKELETON):
        for scope, name, *rest in rows(db, table, "scope_id, artifact_id, *"):
            found[scope, name].append(rest)
    return {entry: found[entry] for entry in rows(db, "pc_artifact_heads", "scope_id, artifact_id", f"family = '{ENTRY}'")}


def erase(path):
    """Gives the entries that it has changed and left, in order."""
    request, db = json.load(sys.stdin.buffer), connect(path)
    if not is_known(db):
        sys.exit("pcgen does not know the layout of this database")
    if rows(db, "sqlite_master", "name", "sql LIKE '%USING vec0%'"):
        import sqlite_vec

        db.enable_load_extension(True)
        sqlite_vec.load(db)
    # VACUUM would otherwise leave a copy in the folder for temporary files.
    db.execute("PRAGMA temp_store = MEMORY")
    before = rows_by_entry(db)
    with db:
        if request["project"]:
            erase_scopes(db, scopes_of(db, request))
        else:
            erase_found(db, Finding(db, request))
        # A word index keeps what was deleted from it, until it is made anew.
        for (index,) in rows(db, "sqlite_master", "name", "sql LIKE '%USING fts5%'"):
            db.execute(f"INSERT INTO {index}({index}) VALUES ('rebuild')")
        if broken := db.execute("PRAGMA foreign_key_check").fetchone():
            sys.exit(f"{broken[0]} would refer to what is erased")
    if not Finding(db, request).is_empty():
        sys.exit("some of the text would have stayed")
    changed = sorted(entry for entry, its_rows in rows_by_entry(db).items() if its_rows != before[entry])
    db.execute("VACUUM")
    db.close()
    return changed


if __name__ == "__main__":
    main(find, erase)
