"""Steers the requests that schemathesis makes for test_api.py. A made-up id alone would never get past a 404."""

import json
import os
import random
import uuid
from pathlib import Path

import schemathesis

STOCK = json.loads(os.environ["STOCK"])
DICE = random.Random(9)
ITEMS = [STOCK[kind] for kind in ["show", "episode", "book", "pdf", "audiobook", "place", "video", "photo"]]
# By the segment of a path that comes before the parameter.
IN_PATHS = STOCK["in_paths"] | {"items": ITEMS}
# By the name of a field of a query or a body.
IN_FIELDS = {
    "item": ITEMS,
    "parent": ITEMS,
    "after": ITEMS,
    "audiobook": ITEMS,
    "playlist": [STOCK["playlist"]],
    "picture": IN_PATHS["pictures"],
    "cover": IN_PATHS["pictures"],
    "to": ["ada"],
    "url": STOCK["urls"],
    "path": ["cover.png", "0.html"],
    "index": [0, 1],
    "q": ["moths"],
    "box": ["-9,-9,9,9"],
    "near": ["1,2"],
    "cursor": [None],
}


def use_real_values(fields):
    for name in sorted(fields.keys() & IN_FIELDS.keys()):
        if DICE.random() < 0.8:
            fields[name] = DICE.choice(IN_FIELDS[name])


@schemathesis.hook
def before_call(context, case, kwargs):
    for name in case.path_parameters or {}:
        if DICE.random() < 0.8:
            case.path_parameters[name] = DICE.choice(IN_PATHS[case.path.split("/")[3]])
    for fields in [case.query, *(case.body if isinstance(case.body, list) else [case.body])]:
        if isinstance(fields, dict):
            use_real_values(fields)

    if case.media_type == "application/octet-stream" and DICE.random() < 0.5:
        case.body = Path(DICE.choice(STOCK["uploads"])).read_bytes()
    if case.path == "/api/v1/changes" and isinstance(case.body, list):
        for change in case.body:
            if isinstance(change, dict):
                # Otherwise many would be taken for repeats. A removal would empty the library.
                change |= {"id": str(uuid.uuid4())} | ({"type": "restore"} if change.get("type") == "remove" else {})
    if case.path == "/api/v1/folders" and isinstance(case.body, dict) and "path" in case.body:
        # Any other folder would be one of this computer's own.
        case.body["path"] = STOCK["shelf"] + DICE.choice(["", "/", "/missing", "/moths.epub", "/\0"])
    if case.path == "/api/v1/tokens/{id}" and str(case.path_parameters.get("id")).lstrip("+0") == "1":
        # That is the token of these requests.
        case.path_parameters["id"] = "2"
