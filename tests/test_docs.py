import re
import runpy
from pathlib import Path

import pytest

from cloaksim.scenarios.loading import open_scenario

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
EXAMPLES = [
    example
    for page in PAGES
    for example in re.findall(r"```yaml\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)
]


def test_the_reference_is_what_make_docs_writes():
    generator = runpy.run_path(str(ROOT / "docs/generate.py"))
    assert generator["PAGE"].read_text(encoding="utf-8") == generator["page"]()


@pytest.mark.parametrize("example", EXAMPLES, ids=range(len(EXAMPLES)))
def test_a_scenario_in_the_docs_is_valid(example, tmp_path):
    (tmp_path / "example.yaml").write_text(example, encoding="utf-8")
    assert open_scenario(str(tmp_path / "example.yaml")).scenario.data
