"""Whatever was handed in is marked, or goes to review."""

import html
import io
import json
import shutil
import zipfile

import pytest
from classroom import filled, rows, solutions

from pgmsym.grading.course import gradescope

RIGHT, WRONG = "C -> B -> A", "A -> B <- C"
PAIR = "id,name,email\n1,Ann Lee,a@example.org\n2,Bob Ray,b@example.org\n"


def notebook(folder, who, edit=lambda cells: None):
    book = json.loads((folder / f"hw/handouts/{who}/{who}.ipynb").read_text("utf-8"))
    cells = ["".join(cell["source"]) for cell in book["cells"]]
    edit(cells)
    return json.dumps({"cells": [{"source": each.splitlines(True)} for each in cells]})


def zipped(files):
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def ways_to_answer(folder, answer):
    """Each is the name of a file of student 2, and its content."""
    plain, start = filled(folder, "2", {"turn": answer}), "%%answer turn\n"
    blank = filled(folder, "2", {})

    def changed(change):
        return notebook(folder, "2", lambda cells: cells.extend(change(cells.pop())))

    book = changed(lambda cell: [cell + answer])
    set_up, *_, cell = ("".join(x["source"]) for x in json.loads(book)["cells"][1:])
    body = cell.removeprefix(start)
    call = f"get_ipython().run_cell_magic('answer', 'turn', {body!r})"
    return [
        ("a.ipynb", changed(lambda cell: [cell, answer])),
        ("a.ipynb", changed(lambda cell: [cell.replace("%%answer", "%%Answer") + answer])),
        ("a.ipynb", changed(lambda cell: [f"{answer}\n{cell}"])),
        ("a.ipynb", changed(lambda cell: [f"{cell.rstrip()} {answer}"])),
        ("a.ipynb.json", book),
        ("a.ipynb.txt", book.encode("utf-16")),
        ("homework_1.ipynb", book),
        ("a.zip", zipped({"hw/a.ipynb": book, "hw/2.txt": blank, "__MACOSX/._a": "\0"})),
        ("a.txt", plain.replace("\n", "\r\n").encode("utf-16")),
        ("a.txt", blank.replace(start, f"{answer}\n{start}")),
        ("a.txt", plain.replace(start, "%% Answer: Turn\n")),
        ("a.txt", plain.replace("pgmsym-paper-", "").replace("Keep this line: ", "")),
        ("a.py", f"{set_up}\n\n# In[2]:\n\n{call}\n"),
        ("a.py", f"{set_up}\n\n" + "".join(f"# {line}\n" for line in cell.splitlines())),
        ("a.md", f"```python\n{set_up}\n```\n\n```python\n{cell}\n```\n\nRead.\n"),
        (
            "a.html",
            f"<!DOCTYPE html><pre>{set_up}</pre><pre><span>{html.escape(cell)}</span></pre>",
        ),
        ("raybob_LATE_52_9_hw.txt", start + answer),
        ("Bob Ray_52_assignsubmission_file/hw.txt", start + answer),
    ]


def hand_in(folder, name, content):
    (file := folder / name).parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(content if isinstance(content, bytes) else content.encode())


def each_graded(run, tmp_path, ways):
    """Grade each file alone, and give the cells of the two students for the exercise."""
    for i, (name, content) in enumerate(ways):
        hand_in(tmp_path / f"in{i}", name, content)
        out = tmp_path / f"out{i}"
        assert run("grade", tmp_path / "hw", tmp_path / f"in{i}", "--out", out, "--jobs", 1)[0] == 0
        yield tuple(row["turn"] for row in rows(out / "gradebook.csv"))


def test_right_work_earns_its_marks_however_it_was_typed_and_saved(assign, run, tmp_path):
    assign("turn", roster=PAIR)
    ways = ways_to_answer(tmp_path, RIGHT)
    assert list(each_graded(run, tmp_path, ways)) == [("0", "1")] * len(ways)


def test_wrong_work_earns_nothing_in_any_of_those_ways(assign, run, tmp_path):
    assign("turn", roster=PAIR)
    found = list(each_graded(run, tmp_path, ways_to_answer(tmp_path, WRONG)))
    assert set(found) == {("0", "0"), ("0", "")}


def test_what_cannot_be_read_goes_to_review_and_never_scores_0(assign, run, tmp_path):
    assign("turn", roster=PAIR)
    plain = filled(tmp_path, "2", {"turn": RIGHT})
    word = zipped({"word/document.xml": "".join(f"<t>{x}</t>" for x in plain.splitlines()[:3])})
    ways = [
        ("a.txt", filled(tmp_path, "2", {"turn": "C causes B, and B causes A"})),
        ("a.txt", filled(tmp_path, "2", {"turn": f"# {RIGHT}"})),
        ("a.txt", plain.replace("%%answer turn", "%%answer trun")),
        ("a.txt", plain.replace("\n%%answer turn", "\n")),
        ("a.ipynb", notebook(tmp_path, "2", lambda cells: cells.__setitem__(-1, RIGHT))),
        ("a.ipynb", notebook(tmp_path, "2", lambda cells: cells.extend([WRONG, RIGHT]))),
        ("a.ipynb", notebook(tmp_path, "2")[:-9]),
        ("a.docx", word),
        ("2.pdf", "%PDF-1.4"),
        ("2.zip", zipped({"a.txt": plain})[:-30]),
        ("work.zip", zipped({"2.txt": filled(tmp_path, "2", {}), "scan.jpg": b"\xff\xd8\0"})),
    ]
    assert list(each_graded(run, tmp_path, ways)) == [("0", "")] * len(ways)


def test_a_zip_of_the_class_is_graded_as_its_folder_is(assign, grade, tmp_path):
    assign(roster=PAIR)
    files = {f"1/work{who}.txt": filled(tmp_path, who, solutions(tmp_path, who)) for who in "12"}
    for name, text in files.items():
        hand_in(tmp_path / "in", name, text)
    hand_in(tmp_path, "all.zip", zipped(files))
    from_folder = grade()[0]
    assert [row["total"] for row in from_folder.values()] == ["3", "3"]
    assert grade("--forget", 1, "--forget", 2, source="all.zip")[0] == from_folder


def test_a_file_of_nobody_waits_in_review_until_it_is_claimed(assign, grade, tmp_path):
    assign("turn", roster=PAIR)
    hand_in(tmp_path / "in", "homework_1.txt", f"%%answer turn\n{RIGHT}")
    (tmp_path / "late").mkdir()
    for source in ("in", "late"):
        assert grade(source=source)[0]["1"]["total"] == "0"
        (row,) = rows(tmp_path / "hw/grades/review.csv")
        assert (row["student"], row["exercise"]) == ("in/homework_1.txt", "(file)")
    (tmp_path / "in/homework_1.txt").rename(tmp_path / "in/2.txt")
    assert (grade()[0]["2"]["total"], rows(tmp_path / "hw/grades/review.csv")) == ("1", [])


@pytest.mark.parametrize("users", ["ab", "ba", "x"])
def test_a_group_on_gradescope_is_marked_by_the_hand_out_that_it_used(assign, run, tmp_path, users):
    assign(roster=PAIR)
    assert solutions(tmp_path, "1") != solutions(tmp_path, "2")
    run("grade", tmp_path / "hw", "--gradescope", tmp_path / "a.zip")
    shutil.unpack_archive(tmp_path / "a.zip", tmp_path / "source")
    metadata = {"users": [{"email": f"{each}@example.org"} for each in users]}
    hand_in(tmp_path, "submission_metadata.json", json.dumps(metadata))
    hand_in(tmp_path, "submission/a.txt", filled(tmp_path, "2", solutions(tmp_path, "2")))
    assert [test["score"] for test in gradescope.results(tmp_path)["tests"]] == [2, 1]


@pytest.mark.parametrize("hints", ["--hints", "--no-hints"])
def test_an_answer_typed_into_the_question_is_marked_or_reviewed(assign, grade, tmp_path, hints):
    roster = "id\n" + "".join(f"s{i}\n" for i in range(6))
    assign("price-of-an-arrow", hints, roster=roster)

    def blanks(text, who):
        for line in solutions(tmp_path, who)["price-of-an-arrow"].split("\n"):
            text = text.replace(f"{line.partition(':')[0]}: ...", line)
        return text

    files = {
        "s0.txt": blanks(filled(tmp_path, "s0", {}), "s0"),
        "s1.ipynb": blanks(notebook(tmp_path, "s1"), "s1"),
        "s2.txt": filled(tmp_path, "s2", {}).replace("\n\n%%answer", "\n#: A\n%%answer"),
        "s3.txt": filled(tmp_path, "s3", {}),
        "s4.ipynb": notebook(tmp_path, "s4"),
    }
    for name, text in files.items():
        (tmp_path / "in" / name).write_text(text, "utf-8")
    assert [row["price-of-an-arrow"] for row in grade()[0].values()] == ["1", "1", "", *"000"]


def test_a_tick_in_the_question_or_a_correction_under_another_is_reviewed(assign, grade, tmp_path):
    assign("turn", "in-words", roster=PAIR)
    ticked = filled(tmp_path, "1", {}).replace("#: A -> B; B -> C", "#: A -> B; B -> C  ✓")
    corrected = filled(tmp_path, "2", {"turn": WRONG, "in-words": f"Size.\nQuestion 1: {RIGHT}"})
    for who, text in (("1", ticked), ("2", corrected)):
        (tmp_path / f"in/{who}.txt").write_text(text, "utf-8")
    assert [row["turn"] for row in grade()[0].values()] == ["", ""]
