"""Every JSON export in a folder meets the schema beside it, which is strict enough to refuse mistakes."""

import json
import sys
from pathlib import Path

from jsonschema import Draft202012Validator

folder = Path(sys.argv[1])
schema = json.loads((folder / "guardtune.schema.json").read_text("utf-8"))
Draft202012Validator.check_schema(schema)
validator = Draft202012Validator(schema)
exports = [path for path in folder.glob("*.json") if path.name != "guardtune.schema.json"]
for path in exports:
    validator.validate(json.loads(path.read_text("utf-8")))

sound = (folder / "guard.json").read_text("utf-8")
for right, wrong in [('"fov": 131.0', '"fov": 400'), ('"fov"', '"fovv"'), ('"sweep",', '"nap",'), ('"bumped"', '"bump"')]:
    assert not validator.is_valid(json.loads(sound.replace(right, wrong))), wrong
print(f"JSON: {len(exports)} exports meet the schema")
