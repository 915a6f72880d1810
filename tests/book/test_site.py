"""The files of the built site."""

import re
from functools import cache
from urllib.parse import unquote, urlsplit

import nbformat
import pytest
from bs4 import BeautifulSoup
from chromium import BOOK

from book.live.runtime import WHEELS
from book.press.cells import verdicts_shown
from pgmsym import exercises
from pgmsym.theorems import CATALOGUE
from pgmsym.theorems.coq.links import COQ_THEOREMS
from pgmsym.theorems.coq.sources import library

FILES = sorted(BOOK.glob("chapters/*.md"))


@cache
def parsed(page):
    return BeautifulSoup(page.read_text("utf-8"), "html.parser")


@cache
def anchors(page):
    return {each["id"] for each in parsed(page).select("[id]")}


@pytest.fixture
def chapters(site):
    return {n: site / "chapters" / f"{file.stem}.html" for n, file in enumerate(FILES, 1)}


def test_each_entry_of_the_catalogue_has_a_box_of_its_kind(chapters):
    for kind, true in ((":is(.theorem, .example)", True), (".conjecture", False)):
        shown = [box["id"] for x in chapters.values() for box in parsed(x).select(f".proof{kind}")]
        assert sorted(shown) == sorted(id for id, each in CATALOGUE.items() if each.true == true)


def test_each_exercise_is_in_its_chapter_with_its_solution_folded(chapters):
    boxes = [(n, box) for n, page in chapters.items() for box in parsed(page).select(".exercise")]
    listed = [(each.chapter, each.id) for each in exercises.BANK.values() if each.chapter]
    assert sorted((n, box["id"]) for n, box in boxes) == sorted(listed)
    for _, box in boxes:
        assert "Solution" in [x.text for x in box.select("details:not([open]) > summary")]


def test_each_chapter_offers_its_own_notebook(site, chapters):
    for page in chapters.values():
        (link,) = parsed(page).select(".download a")
        assert (page.parent / link["href"]).samefile(site / "notebooks" / f"{page.stem}.ipynb")


def test_each_internal_link_leads_to_a_file_and_to_a_place_in_it(site):
    pages = [x for x in site.rglob("*.html") if "_static" not in x.relative_to(site).parts]
    followed, broken = 0, []
    for page in pages:
        for tag in parsed(page).select("[href], [src]"):
            url = urlsplit(tag.get("href") or tag.get("src") or "")
            if url.scheme or url.netloc:
                continue
            target = (page.parent / unquote(url.path)).resolve() if url.path else page
            followed += 1
            if not target.is_file() or (
                url.fragment and unquote(url.fragment) not in anchors(target)
            ):
                broken.append(f"{page.relative_to(site)}: {url.geturl()}")
    assert broken == [] and followed > len(pages) > len(FILES)


def test_the_api_page_of_the_package_has_each_public_function_and_class(site):
    import pgmsym

    public = {f"pgmsym.{name}" for name in pgmsym.__all__ if callable(getattr(pgmsym, name))}
    assert "pgmsym.check" in public
    assert public - anchors(site / "manual" / "api" / "pgmsym.html") == set()


def test_no_footer_shows_a_placeholder(site):
    assert "not set" not in parsed(site / "index.html").text


def test_each_theorem_has_its_check_in_its_own_chapter():
    for text in (file.read_text("utf-8") for file in FILES):
        checked = " ".join(re.findall(r"(?m)^:::\{checked\} (.*)", text)).split()
        assert sorted(checked) == sorted(re.findall(r"(?m)^:::\{theorem\} (\S+)", text))


def test_each_cell_names_the_verdicts_that_it_shows(site):
    ran = (nbformat.read(x, 4) for x in (site.parent / "jupyter_execute").rglob("*.ipynb"))
    shown = [x for each in ran for x in each.cells if x.cell_type == "code" and verdicts_shown(x)]
    assert len(shown) > 15 and [x.source for x in shown if "verdicts" not in x.metadata] == []


def test_each_box_has_its_chapters_number_and_a_link_to_itself(chapters):
    for n, page in chapters.items():
        ids = [each["id"] for each in parsed(page).select(".bd-article [id]")]
        assert len(ids) == len(set(ids))
        for box in parsed(page).select(".admonition:is(.proof, .exercise)"):
            title = box.select_one(".admonition-title")
            assert re.match(rf"[A-Z][A-Za-z ]+ {n}\.\d+ +\(", title.text), title.text
            assert title.select_one("a.permalink")["href"] == f"#{box['id']}"


def test_the_index_leads_to_each_definition_lemma_and_theorem(site, chapters):
    listed = {a["href"].partition("#")[2] for a in parsed(site / "genindex.html").select("td a")}
    boxes = {
        x["id"] for page in chapters.values() for x in parsed(page).select(".admonition.proof")
    }
    assert len(boxes) > 200 and boxes - listed == set()


def test_the_catalogue_page_gives_each_entry_its_number_and_marks_the_false_ones(site, chapters):
    titles = {
        box["id"]: " ".join(box.select_one(".caption-number").text.split())
        for page in chapters.values()
        for box in parsed(page).select(".admonition.proof")
    }
    entries = parsed(site / "manual" / "catalogue.html").select(".entry")
    assert len(entries) == len(CATALOGUE)
    for entry in entries:
        id = entry.select_one("code").text
        assert entry.select_one("a").text == titles[id]
        assert ("false on purpose" in entry.text) == (not CATALOGUE[id].true)
        family = CATALOGUE[id].family
        assert "Not checked." in entry.text or not (CATALOGUE[id].true and family and family.beyond)
        assert entry.select_one("pre.formal").text == CATALOGUE[id].formal.text(4)
        assert entry.text.count("Informal step.") == len(CATALOGUE[id].informal)


def test_each_theorem_of_the_coq_library_is_folded_beneath_its_check(site, chapters):
    boxes = [(page, x) for page in chapters.values() for x in parsed(page).select(".in-coq")]
    shown = [each.text for _, box in boxes for each in box.select("details:not([open]) pre")]
    assert sorted(shown) == sorted(each.statement for each in COQ_THEOREMS.values())
    for page, box in boxes:
        assert "checked" in box.find_previous_sibling()["class"] and "ran no Coq" in box.text
        for link in box.select("a.download"):
            assert (page.parent / link["href"]).read_bytes() == (library() / link.text).read_bytes()
    listed = parsed(site / "manual" / "catalogue.html").select(".entry pre.coq")
    assert sorted(each.text for each in listed) == sorted(shown)


def test_each_false_claim_has_one_fold_with_its_counterexample(chapters):
    for box in (x for page in chapters.values() for x in parsed(page).select(".conjecture")):
        (fold,) = box.select("details:not(.terms)")
        assert fold.summary.text == "Its counterexample" and len(fold.text) > 100
        assert "more rows" not in fold.text


def test_no_check_box_shows_an_example_twice(chapters):
    folds = [x for page in chapters.values() for x in parsed(page).select(".checked details")]
    shown = [[each.text for each in fold.select(":scope > .pgmsym")] for fold in folds]
    assert max(map(len, shown)) > 2 and all(len(x) == len(set(x)) for x in shown)


def test_each_plot_is_described_in_words(chapters):
    alts = [x["alt"] for page in chapters.values() for x in parsed(page).select(".cell img")]
    assert len(alts) > 40 and [alt for alt in alts if len(alt.split()) < 6] == []


def test_the_browser_has_the_locked_hypothesis():
    assert WHEELS["hypothesis"] in (BOOK.parent / "requirements.lock").read_text().split()
