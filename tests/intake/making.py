"""Files for tests of intake."""

import io
import json
import tarfile
import zipfile

CODE = "model.fit(x, y)\n"
OTHER = "net.fit(a, b, epochs=3)\n"


def as_bytes(content):
    return content.encode() if isinstance(content, str) else content


def tree(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(as_bytes(content))
    return folder


def notebook(*sources, **metadata):
    cells = [{"cell_type": "code", "source": text.splitlines(keepends=True)} for text in sources or [CODE]]
    return json.dumps({"cells": cells, "metadata": metadata, "nbformat": 4}, ensure_ascii=False)


def zipped(files):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(
                zipfile.ZipInfo(name) if isinstance(name, str) else name, content, zipfile.ZIP_DEFLATED
            )
    return out.getvalue()


def tarred(files, mode="w:gz"):
    """A content of `None` makes a link."""
    out = io.BytesIO()
    with tarfile.open(fileobj=out, mode=mode) as archive:
        for name, content in files.items():
            info, data = tarfile.TarInfo(name), as_bytes(content or "")
            info.size = len(data)
            if content is None:
                info.type, info.linkname = tarfile.SYMTYPE, "../elsewhere.py"
            archive.addfile(info, io.BytesIO(data))
    return out.getvalue()


def saved(folder, name, content):
    return tree(folder, {name: content}) / name


def docx(text):
    """With one figure, which Word stores twice. The text is cut in two runs, as a correction leaves it."""
    runs = f'<w:r><w:t>{text[:7]}</w:t></w:r><w:r><w:t xml:space="preserve">{text[7:]}</w:t></w:r>'
    figure = "<mc:Choice><w:drawing></w:drawing></mc:Choice><mc:Fallback><w:pict></w:pict></mc:Fallback>"
    return zipped({"word/document.xml": f"<w:document><w:p>{runs}</w:p><w:p>{figure}</w:p></w:document>"})


def pdf(text):
    """With one figure."""
    from matplotlib.figure import Figure

    figure, out = Figure(), io.BytesIO()
    figure.text(0.1, 0.9, text)
    figure.figimage([[0, 1], [1, 0]])
    figure.savefig(out, format="pdf")
    return out.getvalue()
