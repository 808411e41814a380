"""The package as users install it, run far from the repository."""

import os
import shutil
import subprocess

import pytest

from support import ROOT, files_in, python


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """The folders into which pip put the package, from a wheel and straight from git. The source is then deleted."""
    folder = tmp_path_factory.mktemp("installed")
    source = folder / "source"
    for name in ("spatialiq", "sql"):
        shutil.copytree(ROOT / name, source / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / name, source)
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false"]
    for command in (["init", "-q"], ["add", "."], ["commit", "-qm", "Test"]):
        subprocess.run(["git", *identity, *command], cwd=source, check=True)
    python("-m", "build", "--no-isolation", "--outdir", folder / "dist", source, check=True)

    requirements = {"wheel": next(folder.glob("dist/*.whl")), "git": f"git+{source.as_uri()}"}
    for route, requirement in requirements.items():
        options = ["--no-deps", "--no-index", "--no-build-isolation", "--no-compile", "--target", folder / route]
        python("-m", "pip", "install", *options, requirement, check=True)
    shutil.rmtree(source)
    return {route: folder / route for route in requirements}


def test_git_installs_the_same_files_as_the_wheel(installed):
    from_wheel, from_git = (
        {name: content for name, content in files_in(site / "spatialiq").items() if "__pycache__" not in name}
        for site in installed.values()
    )
    assert "sql/analysis/accuracy.sql" in from_git
    assert from_git == from_wheel


def test_the_installed_package_runs_the_demo(installed):
    site = installed["wheel"]
    environment = os.environ | {"PYTHONPATH": str(site)}
    where = python("-c", "import spatialiq.sql as sql; print(sql.__file__)", env=environment).stdout
    assert where.startswith(str(site))
    result = python(
        site / "bin/spatialiq", "demo", "--structures", 12, "--models", 1, "--checkpoints", 1, env=environment
    )
    assert "Wrote 43 tables, 27 figures" in result.stdout, result.stderr
