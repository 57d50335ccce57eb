"""The examples in docs/reference/python.md run."""

import re
import shutil
from pathlib import Path

from conftest import ROOT


def test_the_pages_examples_run_in_order():
    for folder in ["configs", "experiments"]:
        shutil.copytree(ROOT / folder, folder)
    blocks = re.findall(r"```python\n(.*?)```", (ROOT / "docs/reference/python.md").read_text(), re.DOTALL)
    names = {}
    for block in blocks:
        exec(block, names)
    assert names["result"]["loss"] < names["result"]["before"]["loss"]
    assert Path("mine.yaml").exists()
