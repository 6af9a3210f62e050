"""Finds a text among what people and models wrote, and not among the Server's own names and ids."""

import json
import re
import unicodedata

ERASED = "[erased]"
# A Handoff's last statement names its branch. Without one it would stand for every branch, and hide their Handoffs.
BRANCH = "Branch: "
BLANKS = (ERASED, BRANCH + ERASED)
ESCAPES = re.compile(r'(?:\\u[0-9a-fA-F]{4}|\\["\\/nrt])+')
STRUCTURE = re.compile(
    r"schema|kind|type|family|trust|basis|disposition|media_type|mode|origin|event|role|operation|status|encoding|representation"
    r"|.*_(id|ids|type|at|digest|hash|version)"
)
# The last paragraph of an entry's stored text, as core/entries/stored-text.ts writes it.
FIELDS = re.compile(r"\r?\n\r?\n((?:(?:When|Only in): .*\n)*)pcgen1_\d{8}T\d{6}Z_(?:person|agent|lesson|file|unknown)(?:_\w+)?\s*\Z")


def fold(text):
    """Case, spacing and the encoding of an accent make no difference."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def readings(text):
    """A pasted log may spell the text with JSON's escapes."""
    yield fold(text)
    if "\\" in text:
        yield fold(ESCAPES.sub(lambda found: json.loads(f'"{found[0]}"'), text))


def decoded(value):
    """The Server nests JSON in JSON, as text."""
    if isinstance(value, bytes):
        value = value.decode(errors="replace")
    if isinstance(value, str) and value[:1] in ("{", "["):
        try:
            return json.loads(value)
        except ValueError:
            pass
    return value


def parts_of(text):
    """An entry's own text, then its triggers and paths. Their labels and the stamp are nobody's words."""
    found = "pcgen1_" in text and FIELDS.search(text)
    return [text[:found.start()].rstrip(), *(line.partition(": ")[2] for line in found[1].splitlines())] if found else [text]


def paths_of(content):
    """Those that an entry is limited to."""
    found = FIELDS.search(content.get("text", ""))
    lines = found[1].splitlines() if found else ()
    return tuple(sorted(line.partition(": ")[2].strip() for line in lines if line.startswith("Only in: ")))


def texts_in(value):
    if isinstance(value, str):
        yield from parts_of(value)
    elif isinstance(value, list):
        for part in value:
            yield from texts_in(part)
    elif isinstance(value, dict):
        for name, part in value.items():
            if not STRUCTURE.fullmatch(name):
                yield from texts_in(part)


def blanked(value):
    """The same shape, with none of its texts."""
    if isinstance(value, list):
        return [blanked(part) for part in value]
    if isinstance(value, dict):
        return {name: part if STRUCTURE.fullmatch(name) else blanked(part) for name, part in value.items()}
    return ERASED if isinstance(value, str) else value


class Sought:
    def __init__(self, texts, as_words):
        """With as_words, "use npm" is not found in "misuse npmrc". Scripts that have no spaces are found anywhere."""
        self.texts = {fold(text) for text in texts} - {ERASED, ""}
        edge = "[a-z0-9]"
        self.bounded = as_words and re.compile(
            "|".join(f"(?:(?<!{edge})|(?!{edge})){re.escape(text)}(?:(?<!{edge})|(?!{edge}))" for text in self.texts)
        )

    def is_in(self, value):
        for text in texts_in(value) if self.texts else ():
            for reading in readings(text) if text not in BLANKS else ():
                if any(one in reading for one in self.texts) and (not self.bounded or self.bounded.search(reading)):
                    return True
        return False

    def excerpt(self, text):
        """Starts shortly before the match, so that a person sees why the text goes."""
        lead, line = 30, " ".join(text.split())
        at = min((line.lower().find(one) for one in self.texts if one in line.lower()), default=0)
        return (line if at <= lead else "…" + line[at - lead:])[:200]
