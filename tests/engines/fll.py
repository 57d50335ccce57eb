"""The real fuzzylite gives our alarm, within 0.5% of its range, for each of 1,000 inputs to each guard."""

import subprocess
import sys
from pathlib import Path


def rows(text):
    return [[float(word) for word in line.split()] for line in text.splitlines() if not line.startswith("#")]


folder = Path(sys.argv[1])
engines = sorted(folder.glob("*.fll"))
worst = 0
for engine in engines:
    table = folder / "conformance" / f"{engine.stem}.fld"
    command = ["fuzzylite", "-i", engine, "-of", "fld", "-d", table, "-decimals", "7", "-dheader", "false"]
    theirs = rows(subprocess.run(command, check=True, capture_output=True, text=True).stdout)
    ours = rows(table.read_text())
    assert len(ours) == 1000
    for our, their in zip(ours, theirs, strict=True):
        gap = abs(our[4] - min(max(their[4], 0), 1))
        assert gap <= 0.005, (engine.name, our, their)
        worst = max(worst, gap)
assert engines
print(f"fuzzylite: {len(engines)} guards agree on 1000 inputs each, within {worst:.1e}")
