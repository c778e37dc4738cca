"""Bundles for the tests to run, with no package registry."""

import sysconfig

from click.testing import CliRunner

from grader.cli import cli

LIBRARIES = sysconfig.get_path("purelib")
BORROWING = """
def install(folder, source, wanted, packages=()):
    import zipfile

    venv.create(folder, symlinks=True)
    (site,) = folder.glob("lib/*/site-packages")
    zipfile.ZipFile(*source.glob("grader-*.whl")).extractall(site)
    (site / "libraries.pth").write_text({libraries!r})
    return folder / "bin" / "python"

"""


def bundle(*arguments):
    return CliRunner().invoke(cli, ["bundle", *map(str, arguments)], catch_exceptions=False)


def borrow_libraries(folder, libraries=LIBRARIES):
    """The bundle's own wheel is installed still, but beside the libraries that run the tests."""
    (installer,) = folder.rglob("install.py")
    before, last, after = installer.read_text(encoding="utf-8").partition('if __name__ == "__main__"')
    installer.write_text(before + BORROWING.format(libraries=libraries) + last + after, encoding="utf-8")
