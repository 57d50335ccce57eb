"""Stands in for Unreal's import of a DataTable: prints C++ that fills the row struct by the columns' names.

The rows come from each CSV file, and must be those of the JSON file beside it.
"""

import csv
import json
import re
import sys
from pathlib import Path

TOKEN = re.compile(r'"(?:\\.|[^"\\])*"|\w+=|[()]|[-\d.]+')


def nested(tokens):
    token = tokens.pop(0)
    if token != "(":
        return json.loads(token)
    fields, items = {}, []
    while tokens[0] != ")":
        if tokens[0].endswith("="):
            name = tokens.pop(0)[:-1]
            fields[name] = nested(tokens)
        else:
            items.append(nested(tokens))
    tokens.pop(0)
    return fields or items


def cell(text, like):
    if isinstance(like, list):
        return nested(TOKEN.findall(text)) if text else []
    return text.removeprefix("'") if isinstance(like, str) else float(text)


def without_empty_arrays(value):
    if isinstance(value, dict):
        return {name: without_empty_arrays(inner) for name, inner in value.items() if inner != []}
    return [without_empty_arrays(item) for item in value] if isinstance(value, list) else value


def literal(value):
    if isinstance(value, list):
        return "{" + ", ".join(map(literal, value)) + "}"
    return json.dumps(value, ensure_ascii=False)


def assignments(target, fields):
    for name, value in fields.items():
        if value and isinstance(value, list) and isinstance(value[0], dict):
            for item in value:
                yield f"{{ auto& Item = {target}.{name}.AddDefaulted_GetRef(); {' '.join(assignments('Item', item))} }}"
        else:
            yield f"{target}.{name} = {literal(value)};"


for path in sorted(Path(sys.argv[1]).glob("*.csv")):
    with path.open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    for texts, wanted in zip(rows, json.loads(path.with_suffix(".json").read_text("ascii")), strict=True):
        row = {name: cell(text, wanted[name]) for name, text in texts.items()}
        assert without_empty_arrays(row) == without_empty_arrays(wanted), (row, wanted)
        name = row.pop("Name")
        print(f"Table.Rows[{literal(name)}] = [] {{ static FGuardtuneRow Row;", *assignments("Row", row), sep="\n")
        print("return &Row; }();")
