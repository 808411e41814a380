"""The package as users install it, run far from the repository."""

import os
import shutil
import subprocess

import pytest

from support import ROOT, python


@pytest.mark.parametrize("route", ["wheel", "git"])
def test_the_installed_package_runs_the_demo(tmp_path, route):
    source, site = tmp_path / "source", tmp_path / "site"
    for folder in ("spatialiq", "sql"):
        shutil.copytree(ROOT / folder, source / folder, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / name, source)
    if route == "wheel":
        python("-m", "build", "--no-isolation", "--outdir", "dist", source, check=True)
        (requirement,) = tmp_path.glob("dist/*.whl")
    else:
        identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false"]
        for command in (["init", "-q"], ["add", "."], ["commit", "-qm", "Test"]):
            subprocess.run(["git", *identity, *command], cwd=source, check=True)
        requirement = f"git+{source.as_uri()}"
    offline = ["--no-deps", "--no-index", "--no-build-isolation"]
    python("-m", "pip", "install", *offline, "--target", site, requirement, check=True)
    shutil.rmtree(source)

    environment = os.environ | {"PYTHONPATH": str(site)}
    where = python("-c", "import spatialiq.sql as sql; print(sql.__file__)", env=environment).stdout
    assert where.startswith(str(site))
    result = python(
        site / "bin/spatialiq", "demo", "--structures", 12, "--models", 1, "--checkpoints", 1, env=environment
    )
    assert "Wrote 37 tables, 22 figures" in result.stdout, result.stderr
