"""Whatever stands in any field of a file or link, the page reads it or says why not."""

import base64
import gzip
import json

import pytest

from tests.browser.test_history import LINK
from tests.games import SAMPLES

# The last cannot be turned into a number or a string, so any careless comparison throws.
JUNK = [None, True, -1, 1.5, "", "constructor", [], {}, {"toString": 1}]
SOUND = {
    name: json.loads((SAMPLES / f"{name}.json").read_bytes())
    for name in ("record-v1", "tile-sets-v1", "backup-v1", "backup-v2")
} | {
    "link": json.loads(gzip.decompress(base64.urlsafe_b64decode(LINK[len("#game=") :] + "=="))),
    "original": {"grid": {"size": 2, "cells": [[{"value": 2}, None], [None, None]]}, "score": 4},
}
OUTCOMES = """async ({ importFile }, texts) => {
  const outcomes = new Set();
  for (const text of texts) {
    const reading = importFile(new Blob([text]), { refresh() {} });
    outcomes.add(await reading.then(() => "read", (error) => error.key ? "refused" : error.stack));
  }
  return [...outcomes].sort();
}"""


def damaged(value):
    yield from JUNK
    if isinstance(value, dict):
        for key in value:
            yield from (value | {key: other} for other in damaged(value[key]))
    if isinstance(value, list) and value:
        yield from ([other, *value[1:]] for other in damaged(value[0]))


@pytest.mark.parametrize("name", SOUND)
def test_a_damaged_field_is_refused_with_a_reason(visit, name):
    texts = [json.dumps(value) for value in [SOUND[name], *damaged(SOUND[name])]]
    if name == "link":
        texts = [f"http://a/#game={base64.b64encode(text.encode()).decode()}" for text in texts]
    assert visit().run("services/files/imports.js", OUTCOMES, texts) == ["read", "refused"]
