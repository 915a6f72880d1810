"""The folders in fixtures/course-1 and course-2 stand for terms that are under way."""

import shutil

import pytest
from classroom import FIXTURES, rows


@pytest.mark.parametrize(
    ("name", "totals"),
    [
        ("course-1", {"s1": "2", "s2": "0.5", "s3": "2"}),  # Assignment 1, and no record.
        ("course-2", {"s1": "3", "s2": "1", "s3": "4"}),  # Assignment 2, and record 1.
    ],
)
def test_a_stored_course_keeps_its_marks_and_takes_late_work(run, tmp_path, name, totals):
    home = shutil.copytree(FIXTURES / name / "hw", tmp_path / "hw")
    code, _, err = run("grade", home, FIXTURES / "course-1" / "late", "--jobs", 1)
    assert code == 0, err
    assert {row["student"]: row["total"] for row in rows(home / "grades/gradebook.csv")} == totals
    assert "C is right" in (home / "grades/feedback/s2.html").read_text("utf-8")
