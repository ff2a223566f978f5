import ast
import shutil
import subprocess
import sys
import sysconfig
import tomllib
from importlib.util import resolve_name
from pathlib import Path

import pytest
from worlds import QUICK

ROOT = Path(__file__).parents[1]
LEVELS = {"simulator": 0, "agents": 1, "policies": 1, "scenarios": 2, "studies": 3}
LEVELS |= {"reports": 4, "api": 5, "classroom": 5, "cli": 6}
SOURCES = [path for top in LEVELS for path in (ROOT / top).rglob("*.py")]


def package_of(path):
    return ".".join(["cloaksim", *path.relative_to(ROOT).parent.parts])


def imported_by(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package_of(path))
            yield from (f"{module}.{name.name}" for name in node.names)
        elif isinstance(node, ast.Import):
            yield from (name.name for name in node.names)


def test_imports_run_only_downward():
    crossings = {
        (path.relative_to(ROOT).parts[0], name.split(".")[1])
        for path in SOURCES
        for name in imported_by(path)
        if name.startswith("cloaksim.")
    }
    assert ("cli", "reports") in crossings
    assert [(a, b) for a, b in crossings if a != b and LEVELS[a] <= LEVELS[b]] == []


def test_every_package_is_listed_for_the_wheel():
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["setuptools"]["packages"]
    assert set(listed) == {"cloaksim", *map(package_of, SOURCES)}


def test_help_imports_nothing_heavy():
    code = "import sys, cloaksim.cli.app; print({'numpy', 'pydantic'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


@pytest.mark.parametrize("origin", ["wheel", "git"])
def test_an_install_outside_the_checkout_runs(origin, tmp_path):
    def call(*command, cwd=tmp_path):
        done = subprocess.run(list(map(str, command)), cwd=cwd, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout

    copy, site = tmp_path / "source", tmp_path / "site"
    unwanted = shutil.ignore_patterns(".*", "__pycache__", "*.egg-info", "build", "dist")
    shutil.copytree(ROOT, copy, ignore=unwanted)
    pip = [sys.executable, "-m", "pip"]
    offline = ["--no-deps", "--no-index", "--no-build-isolation"]
    if origin == "wheel":
        call(*pip, "wheel", *offline, copy)
        (wanted,) = tmp_path.glob("*.whl")
    else:
        if not shutil.which("git"):
            pytest.skip("needs git")
        git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.invalid"]
        for step in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "test"]):
            call(*git, *step, cwd=copy)
        wanted = f"git+{copy.as_uri()}"
    call(*pip, "install", *offline, "--target", site, wanted)
    shutil.rmtree(copy, ignore_errors=True)
    assert {path.name.split("-")[0] for path in site.iterdir()} <= {"cloaksim", "bin"}
    # -S keeps out the editable install, which would supply whatever the wheel lacks.
    paths = [str(site), sysconfig.get_path("purelib")]
    code = f"import sys; sys.path += {paths!r}; from cloaksim.cli.app import main; main()"
    command, expected = ("run", "Findings") if origin == "wheel" else ("check", "ready to run")
    assert expected in call(sys.executable, "-S", "-c", code, command, *QUICK)
