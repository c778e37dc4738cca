from grader.intake import read_write_ups, single, writeups
from tests.intake.making import CODE, docx, pdf, tree

DOCX = docx("Сеть обучена &amp; готова")


def read(folder, files):
    return read_write_ups(single(tree(folder, files | {"a.py": CODE})))


def test_docx(tmp_path):
    assert read(tmp_path, {"r.docx": DOCX}) == ("Сеть обучена & готова", 1)


def test_pdf(tmp_path):
    assert read(tmp_path, {"r.pdf": pdf("The loss falls")}) == ("The loss falls", 1)


def test_a_report_in_both_formats_counts_once(tmp_path):
    assert read(tmp_path, {"r.docx": DOCX, "r.pdf": pdf("The loss falls")}) == ("Сеть обучена & готова", 1)


def test_damaged_ones_add_nothing(tmp_path):
    assert read(tmp_path, {"a.docx": DOCX[:50], "b.pdf": "%PDF-1.4 no", "c.docx": DOCX})[1] == 1


def test_a_pdf_has_a_time_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(writeups, "_PDF_SECONDS", 0.001)
    assert read(tmp_path, {"r.pdf": pdf("The loss falls")}) == ("", 0)
