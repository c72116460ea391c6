"""The manual hangs together, and names the options that the program has."""

import re

import pytest
from shapes import REPOSITORY

README = REPOSITORY / "README.md"
PAGES = sorted((REPOSITORY / "docs").glob("*.md"))
OPTION = r"(?<![\w-])--[a-z][a-z-]*"


def prose(page):
    return re.sub(r"^```.*?^```", "", page.read_text(encoding="utf-8"), flags=re.MULTILINE | re.DOTALL)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", [README, *PAGES], ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\(([^:#)]*)(?:#([^)]*))?\)", prose(page)):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


def test_the_readme_lists_each_page_once():
    listed = re.findall(r"^\| \[.*?\]\(docs/(.*?)\)", prose(README), re.MULTILINE)
    assert sorted(listed) == [page.name for page in PAGES]


@pytest.mark.parametrize(
    ("command", "pages"),
    [
        ("bake", ["usage"]),
        ("batch", ["usage", "batch"]),
        ("compare", ["compare"]),
        ("verify", ["verify"]),
        ("info", ["inspect"]),
        ("preview", ["inspect"]),
    ],
)
def test_each_option_is_on_its_page(sdfgrid, command, pages):
    # An option that has a short name too may go by that.
    options = set(re.findall(f"^ {{2,10}}({OPTION})", sdfgrid.run(command, "--help").stdout, re.MULTILINE))
    text = "".join(prose(REPOSITORY / f"docs/{page}.md") for page in pages)
    assert options and options <= set(re.findall(OPTION, text))
