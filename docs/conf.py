"""The manual as a site: `sphinx-build --fail-on-warning docs site`."""

from importlib import metadata

import typer
from typer.cli import get_docs_for_click

from graphnlp.cli.app import build_app

project = "graphnlp"
release = metadata.version(project)
html_title = project
html_theme = "furo"
html_show_copyright = False

extensions = ["myst_parser", "sphinx.ext.autodoc"]
myst_heading_anchors = 3
smartquotes = False  # It would turn each option's two hyphens into a dash.
autodoc_mock_imports = ["pyspark", "safetensors", "torch"]
autodoc_member_order = "groupwise"
default_role = "literal"
autodoc_typehints = "none"
autodoc_preserve_defaults = True
add_module_names = False
toc_object_entries_show_parents = "hide"


def add_the_commands(_app, page, source):
    """Put each command's help at the end of the page for them."""
    if page == "reference/commands":
        program = typer.main.get_command(build_app())
        context = typer.Context(program)
        for name, command in program.commands.items():
            source[0] += "\n" + get_docs_for_click(
                obj=command, ctx=context, indent=1, name=name, call_prefix=project
            )


def setup(app):
    app.connect("source-read", add_the_commands)
