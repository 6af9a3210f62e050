"""Lists what an erase takes from one database. It changes nothing."""

import collections
import io
import json
import re
import zipfile

from database import rows
from wording import BRANCH, ERASED, Sought, decoded, fold, paths_of, texts_in

ENTRY = "atomic-memory"
PIN = "bootstrap-context"
# The values of pc_schema_revision that erasing was tested on.
KNOWN_LAYOUTS = [[("s1402",)]]
# Nothing reads these but for history, so a row that holds the text just goes.
HISTORY = {
    "pc_decision_observations": "payload",
    "pc_dream_runs": "payload",
    "pc_memory_artifact_archive": "content",
    "pc_memory_entry_versions": "text",
    "pc_recurrence_match": "payload",
    "pc_recurrence_observation": "payload",
    "pc_retained_dream_candidate_versions": "proposal, reason",
    "pc_retained_dream_candidate_heads": "decision_reason",
}

Artifact = collections.namedtuple("Artifact", "scope family id")
Source = collections.namedtuple("Source", "row scope id value")


def is_known(db):
    return rows(db, "pc_schema_revision", "version_num") in KNOWN_LAYOUTS


def scopes_of(db, request):
    """A backup may have the project under another Scope than it has now."""
    bound = "SELECT scope_id FROM pc_scope_bindings WHERE integration = 'pcgen' AND kind = 'project' AND external_id = ?"
    found = {scope for name in request["names"] for (scope,) in db.execute(bound, (name,))} | {request["scope"]}
    return found & {scope for (scope,) in rows(db, "pc_scopes", "scope_id")}


def revisions_of(db):
    """Each artifact's contents by revision, the oldest first."""
    found = collections.defaultdict(dict)
    query = "SELECT scope_id, family, artifact_id, revision, content FROM pc_artifacts ORDER BY revision"
    for *artifact, revision, content in db.execute(query):
        found[Artifact(*artifact)][revision] = json.loads(content)
    return found


def newest(revisions):
    return revisions[max(revisions)]


def merged_inputs(db):
    """By each entry, those that were merged into it."""
    found = collections.defaultdict(list)
    for scope, part, whole in rows(db, "pc_artifact_heads", "scope_id, artifact_id, merged_into_id", "merged_into_id NOT NULL"):
        found[Artifact(scope, ENTRY, whole)].append(Artifact(scope, ENTRY, part))
    return found


def with_inputs(artifacts, inputs):
    return {one for artifact in artifacts for one in {artifact} | with_inputs(inputs.get(artifact, ()), inputs)}


def summary(content):
    return next(texts_in(content), "")


def identity(content):
    return fold(summary(content)), paths_of(content)


def is_blank(revisions):
    return all(summary(content) == ERASED for content in revisions.values())


def files_in(archive):
    with zipfile.ZipFile(io.BytesIO(archive)) as files:
        return [[name, files.read(name).decode(errors="replace")] for name in files.namelist()]


def wholes_of(prompts):
    """A long prompt is stored in parts, whose messages are M, M.2, M.3 and so on. This gives each prompt's parts."""
    wholes, newest_of = [], {}
    for prompt in prompts:
        session, message = ((prompt.value.get("metadata") or {}).get(name) for name in ("session_id", "message_id"))
        whole = newest_of.get((prompt.scope, session, re.sub(r"\.\d+$", "", message))) if re.search(r"\.\d+$", str(message)) else None
        if whole is None:
            whole = newest_of[prompt.scope, session, message] = []
            wholes.append(whole)
        whole.append(prompt)
    return wholes


class Finding:
    def __init__(self, db, request):
        self.db, self.request = db, request
        self.scopes = scopes_of(db, request)
        self.sought = Sought(request["texts"], as_words=bool(request["ids"]))
        self.revisions = revisions_of(db)
        self.shown = []  # what goes, for the person who is asked
        self.staying = []  # entries that stay, though they hold the text or were learned from what goes
        self.elsewhere = 0  # how much holds the text in other projects
        self.artifacts = set()  # these go whole
        self.blanks = set()  # (artifact, revision) of those that stay
        self.sources, self.candidates, self.tags, self.history = set(), set(), [], []
        packages = rows(db, "pc_skill_packages", "scope_id, tree_digest, archive_bytes")
        self.packages = {(scope, digest) for scope, digest, archive in packages if self.covers(scope) and self.sought.is_in(files_in(archive))}
        self.find_artifacts()
        self.find_sources()
        self.find_candidates()
        self.find_tags()
        self.find_history()

    def is_empty(self):
        if self.request["project"]:
            return not self.scopes
        return not (self.artifacts or self.blanks or self.sources or self.candidates or self.tags or self.history or self.packages)

    def covers(self, scope):
        return self.request["everywhere"] or scope in self.scopes

    def takes(self, scope, value):
        if self.request["project"]:
            return self.covers(scope)
        holds = self.sought.is_in(value) or any(scope == its and digest in json.dumps(value) for its, digest in self.packages)
        self.elsewhere += holds and not self.covers(scope)
        return holds and self.covers(scope)

    def show(self, what, name, content, into=None):
        text = next(filter(self.sought.is_in, texts_in(content)), summary(content))
        excerpt = self.sought.excerpt(text)
        if what == "handoff":
            heading = [content["objective"], *(claim["text"] for claim in content["state"][-1:] if claim["text"].startswith(BRANCH))]
            excerpt = " | ".join([part[:40] for part in heading if part != text] + [excerpt])
        elif what in ("entry", "earlier version") and text != summary(content):
            # The match is in a trigger or a path, which alone would not tell the entry.
            text, excerpt = summary(content), f"{' '.join(summary(content).split())[:60]} | {excerpt}"
        if what in ("entry", "earlier version") and paths_of(content):
            excerpt = f"[only in {', '.join(paths_of(content))[:60]}] {excerpt}"
        if text != ERASED:
            (self.shown if into is None else into).append({"what": what, "id": name, "text": text, "excerpt": excerpt})

    def words_of(self, one, content):
        """An entry's kind is free text, but the usual ones are nobody's words."""
        return [content, content["kind"]] if one.family == ENTRY and content["kind"] not in self.request["kinds"] else content

    def find_artifacts(self):
        ids, inputs = self.request["ids"], merged_inputs(self.db)
        merged = {part for parts in inputs.values() for part in parts}
        named = {one for one, revisions in self.revisions.items() if one.id in ids and self.covers(one.scope) and not is_blank(revisions)}
        doubles = {identity(newest(self.revisions[one])) for one in named}
        # A backup may be older than the named entry.
        places = {paths_of(content) for one in named for content in self.revisions[one].values()} or {()}
        earlier = {(text, paths) for text in self.sought.texts for paths in places}
        holding = {}
        for one, revisions in self.revisions.items():
            numbers = [at for at, content in revisions.items() if one in named or self.takes(one.scope, self.words_of(one, content))]
            head = max(revisions)
            if ids and one.family == ENTRY and one not in named:
                # An entry that says more than the named one, holds for other paths, or says what that one has stopped saying, is no copy.
                copies = [at for at in numbers if identity(revisions[at]) in (doubles if at == head else earlier)]
                if head not in copies and copies != numbers:
                    self.show("entry", one.id, revisions[max(set(numbers) - set(copies))], self.staying)
                numbers = copies
            holding[one] = numbers
            # A Skill's versions are its packages, which cannot be blanked.
            if one.family != "handoff" and one not in merged and (head in numbers or numbers and one.family == "skill"):
                self.artifacts.add(one)
                self.show("entry" if one.family == ENTRY else one.family, one.id, newest(revisions))
        self.artifacts = with_inputs(self.artifacts, inputs)
        for one, numbers in holding.items():
            for at in numbers if one not in self.artifacts else ():
                self.blanks.add((one, at))
                what, name = ("handoff", str(at)) if one.family == "handoff" else ("earlier version", one.id)
                self.show(what, name, self.revisions[one][at])

    def find_sources(self):
        lineage = rows(self.db, "pc_artifact_lineage_sources", "scope_id, family, artifact_id, revision, source_id")
        of_blanks = {(scope, source) for scope, family, name, at, source in lineage if (Artifact(scope, family, name), at) in self.blanks}
        prompts, going = [], []
        query = "SELECT rowid, scope_id, source_id, payload FROM pc_sources ORDER BY journal_position"
        for source in (Source(row, scope, name, json.loads(payload)["value"]) for row, scope, name, payload in self.db.execute(query)):
            target, metadata = (source.value.get("internal") or {}).get("target"), source.value.get("metadata") or {}
            if target:
                one = Artifact(source.scope, target["family"], target["artifact_id"])
                if one in self.artifacts or (one, target["revision"]) in self.blanks:
                    self.sources.add(source.row)
            elif "-user-prompt:" in source.id:
                prompts.append(source)
            # A Handoff's own Source has all its statements, also those that the text is not in.
            elif (source.scope, source.id) in of_blanks and metadata.get("kind") == "handoff-boundary":
                self.sources.add(source.row)
            else:
                content = source.value.get("content", source.value)
                words = decoded(content) if "schema" in metadata else content
                if self.takes(source.scope, [words, metadata]):
                    going.append(source)
                    self.show("note", "", words)
        for parts in wholes_of(prompts):
            text = "".join(part.value["content"] for part in parts)
            if self.takes(parts[0].scope, [text, parts[0].value.get("metadata")]):
                going += parts
                self.show("prompt", "", text)
        self.sources |= {source.row for source in going}
        gone = {(source.scope, source.id) for source in going}
        learned = {Artifact(scope, family, name) for scope, family, name, _, source in lineage if family == ENTRY and (scope, source) in gone}
        listed = {item["id"] for item in self.staying}
        for one in sorted(learned - self.artifacts):
            if one.id not in listed:
                self.show("entry", one.id, newest(self.revisions[one]), self.staying)

    def find_candidates(self):
        columns = "scope_id, candidate_id, proposal, reason, decision_reason, result_family, result_artifact_id, target_family, target_artifact_id"
        for scope, name, proposal, reason, verdict, *ends in rows(self.db, "pc_candidate_versions JOIN pc_candidate_heads USING (scope_id, candidate_id)", columns):
            is_of_erased = {Artifact(scope, *ends[:2]), Artifact(scope, *ends[2:])} & self.artifacts
            if (scope, name) not in self.candidates and (is_of_erased or self.takes(scope, [decoded(proposal), reason, verdict])):
                self.candidates.add((scope, name))
                self.show("candidate", name, decoded(proposal))

    def find_tags(self):
        for scope, name, key, tag in rows(self.db, "pc_artifact_tags", "scope_id, artifact_id, tag_key, tag", f"tag_key != '{PIN}'"):
            if self.covers(scope) and self.sought.is_in(tag):
                self.tags.append((scope, name, key))
                self.show("tag", name, tag)

    def find_history(self):
        for table, columns in HISTORY.items():
            for row, scope, *values in rows(self.db, table, f"rowid, scope_id, {columns}"):
                if self.covers(scope) and self.sought.is_in([decoded(value) for value in values]):
                    self.history.append((table, row))
        if (self.history or self.packages) and not self.shown:
            self.show("record", "", "of the Server's own history")
