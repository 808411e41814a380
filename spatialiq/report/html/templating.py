"""Filling a template, to make one HTML file that holds its own styles and scripts and can load nothing else."""

import base64
import hashlib
from collections.abc import Mapping, Sequence
from importlib import resources

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from spatialiq import phrases
from spatialiq.escapes import printable


def render(
    template: str, styles: Sequence[str], scripts: Sequence[str], functions: Mapping[str, object], **values: object
) -> str:
    """The template, its styles and its scripts are files in `templates/`. Its macros can see the `functions`."""
    environment = Environment(
        loader=PackageLoader(str(__package__), "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=_make_printable,
    )
    environment.globals |= functions
    environment.filters |= {
        "count": phrases.count,
        "listed": phrases.listed,
        "percent": phrases.percent,
        "points": lambda rate: f"{100 * rate:z.1f}",
        "signed_points": phrases.points,
        "thousands": "{:,}".format,
    }
    script = _read_assets(scripts)
    script_hash = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    return environment.get_template(template).render(
        style=Markup(_read_assets(styles)), script=Markup(script), script_hash=script_hash, **values
    )


def _make_printable(value: object) -> object:
    return printable(value) if type(value) is str and not value.isprintable() else value


def _read_assets(names: Sequence[str]) -> str:
    folder = resources.files(__package__).joinpath("templates")
    return "\n".join(folder.joinpath(name).read_text(encoding="utf-8") for name in names)
