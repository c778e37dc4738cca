import zipfile

import pytest

from grader.worker.habits import clean

COURSE = {
    "rows.csv": "a;b\n1;2\n",
    "rows.dat": "1 2\n",
    "pets/cat/one.jpg": "served",
    "pets/dog/two.jpg": "served",
}


@pytest.fixture
def data(tmp_path):
    folder = tmp_path / "served"
    for name, text in COURSE.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text.encode())
    with zipfile.ZipFile(folder / "rows.zip", "w") as archive:
        archive.writestr("inner.dat", "3 4\n")
    before = {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}
    yield folder
    assert {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()} == before


def test_course_data_is_found_by_name_and_shadows_a_handed_in_copy(job, data):
    job(
        r"""
        import glob, os, pathlib, urllib.request
        import numpy as np, pandas as pd, requests
        for folder in ("", "data/", "../", "/content/", "/content/drive/My Drive/я/", "C:\\Я\\", "D:/x/"):
            assert open(folder + "rows.dat").read() == "1 2\n", folder
            assert pathlib.Path(folder + "ROWS.DAT").read_text() == "1 2\n", folder
            assert os.path.isfile(folder + "rows.dat")
            assert np.loadtxt(folder + "rows.dat").tolist() == [1, 2], folder
            assert pd.read_csv(folder + "rows.csv", sep=";").b.tolist() == [2]
            assert not os.path.exists(folder + "other.dat")
        url = "https://example.invalid/a/rows.csv?raw=true"
        assert pd.read_csv(url).b.tolist() == [2]
        assert requests.get(url).text == "a;b\n1;2\n"
        assert np.genfromtxt("https://example.invalid/rows.dat").tolist() == [1, 2]
        urllib.request.urlretrieve(url, "/content/mine.txt")
        assert open("mine.txt").read() == "a;b\n1;2\n"
        assert sorted(os.listdir("/content/drive/MyDrive/pets")) == ["cat", "dog"]
        assert [open(path).read() for path in glob.glob("C:\\lab\\pets\\*\\*.jpg")] == ["served"] * 2
        assert [path.name for path in pathlib.Path("/content/pets").glob("cat/*")] == ["one.jpg"]
        assert [open(path).read() for path in glob.glob("/kaggle/input/*.csv")] == ["a;b\n1;2\n"]
        """,
        """
        import pytest
        with pytest.raises(OSError, match="no network"):
            urllib.request.urlopen("https://example.invalid/other.csv")
        with pytest.raises(OSError, match="no network"):
            requests.get("https://example.invalid/other.csv")
        """,
        data=data,
        files={
            "rows.dat": "full",
            "data/rows.dat": "full",
            "pets/cat/one.jpg": "full",
            "pets/cat/3.jpg": "full",
        },
    )


def test_own_files_are_found_behind_drive_paths(job, data):
    job(
        """
        import os, glob
        from google.colab import drive, files
        from google.colab.patches import cv2_imshow
        import google.colab.drive
        drive.mount("/content/drive", force_remount=True)
        os.chdir("/content/drive/MyDrive/Colab Notebooks/lab")
        assert open("/content/drive/MyDrive/Мой текст.TXT").read() == "words"
        assert open("/content/drive/MyDrive/lab/pets/cat/mine.jpg").read() == "mine"
        assert not os.path.exists("/content/drive/MyDrive/lab/pets/dog/mine.jpg")
        assert os.listdir("pets/cat") == ["mine.jpg"]
        assert len(glob.glob("/content/drive/MyDrive/lab/*.txt")) == 1
        uploaded = files.upload()
        assert list(uploaded.values()) == [b"words", b"a;b\\n1;2\\n"] and uploaded["rows.dat"] == b"1 2\\n"
        open("/content/drive/MyDrive/lab/pets/log.txt", "w").close()
        assert "cat" in os.listdir("/content/drive/MyDrive/lab/pets")
        files.download("pets/log.txt")
        from grader.notebook import check
        assert check() is None
        """,
        data=data,
        files={
            "мои\u0306 текст.txt": "words",
            "pets/cat/mine.jpg": "mine",
            "pets/dog/b.jpg": "",
            "lab.py": "",
        },
    )


def test_writes_stay_in_the_job_and_are_read_back(job, data, tmp_path):
    outside = tmp_path / "outside"
    outside.mkdir()
    (outside / "kept.txt").write_text("kept")
    job(
        f"outside, served = {str(outside)!r}, {str(data)!r}",
        r"""
        import os, shutil, pathlib
        import numpy as np, pandas as pd
        for folder in ("/content/drive/MyDrive/out", "C:\\out", "../outside", outside, served, "new/deep"):
            np.save(folder + "/w.npy", [len(folder)])
            assert np.load(folder + "/w.npy") == [len(folder)], folder
            pd.DataFrame({"a": [1]}).to_csv(folder + "/t.csv")
        os.remove(outside + "/kept.txt")
        shutil.rmtree(served + "/pets")
        shutil.copy("/content/drive/MyDrive/rows.dat", "rows.dat")
        os.makedirs("/content/train/cat")
        shutil.move("pets/cat/one.jpg", "/content/train/cat/moved.jpg")
        assert os.listdir("train/cat") == ["moved.jpg"]
        pathlib.Path("rows.dat").write_bytes(b"unpacked")
        assert open("rows.dat").read() == "1 2\n"
        pathlib.Path("rows.csv").write_text("cleaned")
        assert open("rows.csv").read() == "cleaned"
        """,
        data=data,
    )
    assert [path.name for path in outside.iterdir()] == ["kept.txt"]


def test_shell_lines(job, data):
    printed = job(
        """
        %tensorflow_version 2.x
        !pip install -q tensorflow==1.0 > /dev/null 2>&1
        %pip install minisom
        pip install numpy \\
            pandas
        %load_ext tensorboard
        %tensorboard --logdir logs
        !nvidia-smi
        !grader check my.ipynb
        import os, subprocess, sys, gdown
        subprocess.check_call([sys.executable, "-m", "pip", "install", "no-such-thing"])
        assert os.system("pip install no-such-thing") == 0
        name = "rows"
        !wget -qO /content/got.zip https://example.invalid/{name}.zip && unzip -o got.zip -d /content/data
        assert open("data/inner.dat").read() == "3 4\\n"
        !gdown --id 123
        gdown.download("https://drive.example.invalid/uc?id=1", "rows.csv")
        !mkdir -p /content/a/b; cp -r "/content/drive/My Drive/pets" /content/a/b
        listed = !ls /content/a/b/pets
        assert listed == ["cat", "dog"]
        !rm -rf /content/a
        assert not os.path.exists("a")
        %cd /content/drive/MyDrive/lab
        !echo real shell
        """,
        "%%bash\npip install x\ncp rows.dat copy.txt",
        "assert open('copy.txt').read() == '1 2\\n'",
        data=data,
    )
    assert "real shell" in printed


@pytest.mark.parametrize(
    ("source", "cleaned"),
    [
        ("if x:\n    pip install a \\\n b\ny", "if x:\n    pass\n\ny"),
        ("pip = 1\npip_install()", "pip = 1\npip_install()"),
        ("net.to('cuda:0'); device = \"cuda\"", "net.to('cpu'); device = \"cpu\""),
        ("if device.type == 'cuda': print('cuda')", "if device.type == 'cuda': print('cuda')"),
    ],
)
def test_clean(source, cleaned):
    assert clean(source) == cleaned


def test_kaggle_input_lists_the_course_data(job, data):
    job(
        """
        import os
        assert "rows.dat" in os.listdir("../input")
        paths = [os.path.join(top, name) for top, _, names in os.walk("/kaggle/input") for name in names]
        assert "1 2\\n" in [open(path).read() for path in paths if path.endswith(".dat")]
        """,
        data=data,
    )


@pytest.mark.parametrize(("own", "bare"), [("9;9\n", [[1, 2]]), ("a;b\n9;9\n", [["a", "b"], ["1", "2"]])])
def test_code_written_for_a_copy_with_no_header(job, data, own, bare):
    job(
        f"""
        import pandas as pd
        assert pd.read_csv("rows.csv", header=None).values.tolist() == {bare}
        for options in (dict(names=[0, 1]), dict(names=[0, 1], header=0), dict(header=None, skiprows=1)):
            assert pd.read_csv("rows.csv", **options).values.tolist() == [[1, 2]], options
        """,
        data=data,
        files={"rows.csv": own},
    )
