from importlib.util import find_spec

import numpy as np
import pytest
from PIL import Image

from grader import datasets
from grader.datasets import DataSet


@pytest.fixture
def digits(tmp_path):
    """A served folder with a tiny MNIST and a folder of pictures."""
    folder = tmp_path / "served"
    for name in ("cat", "dog"):
        (folder / "pets" / name).mkdir(parents=True)
        Image.new("RGB", (30, 20), "red").save(folder / "pets" / name / f"{name}.png")
    images, labels = np.full((5, 28, 28), 255, np.uint8), np.arange(5, dtype=np.uint8)
    np.savez(
        folder / "mnist.npz", x_train=images[:3], y_train=labels[:3], x_test=images[3:], y_test=labels[3:]
    )
    return folder


def test_scikit_learn_gives_the_served_rows(job):
    specs = [DataSet(source=name, withhold=0.2) for name in ("iris", "digits", "wines", "wine-red")]
    expected = [len(np.unique(datasets.load(spec, 0).public.inputs, axis=0)) for spec in specs[:3]]
    printed = job(
        """
        import numpy as np
        from sklearn.datasets import load_digits, load_iris, load_wine
        from ucimlrepo import fetch_ucirepo
        assert load_digits().images.shape == (1797, 8, 8) and load_digits(n_class=2).target.max() == 1
        assert load_wine(as_frame=True).frame.shape == (178, 14)
        assert np.bincount(load_wine().target).tolist() == [59, 71, 48]
        assert fetch_ucirepo(id=186).data.features.shape == (6497, 11)
        tables = [load(return_X_y=True)[0] for load in (load_iris, load_digits, load_wine)]
        print([len(np.unique(table, axis=0)) for table in tables])
        """,
        data=datasets.serve(specs, 0),
    )
    assert printed.strip() == str(expected)


@pytest.mark.skipif(not find_spec("torch"), reason="needs torch")
def test_torch_and_torchvision(job, digits):
    job(
        """
        import pytest, torch, torchvision
        from torchvision import datasets, transforms as T
        from sklearn.datasets import fetch_openml
        net = torch.nn.Linear(1, 1).cuda().to("cuda")
        net(torch.ones(1, device="cuda:0").cuda())
        torch.save(net.state_dict(), "/content/drive/MyDrive/net.pt")
        net.load_state_dict(torch.load("/content/drive/MyDrive/net.pt"))
        scaled = T.Compose([T.ToTensor(), T.Normalize((0.5,), (0.25,))])
        test = torchvision.datasets.MNIST("./data", train=False, download=True, transform=scaled)
        x, y = next(iter(torch.utils.data.DataLoader(test, 2)))
        assert x.shape == (2, 1, 28, 28) and (x == 2).all() and y.tolist() == [3, 4]
        assert torchvision.utils.make_grid(x).shape == (3, 32, 62)
        with pytest.raises(FileNotFoundError, match="fashion"):
            datasets.FashionMNIST("./data", download=True)
        assert T.Resize(14)(x[0]).shape == (1, 14, 14)
        augment = T.Compose([
            T.Resize(16), T.RandomHorizontalFlip(), T.RandomRotation(10), T.ColorJitter(0.2, hue=0.1),
            T.RandomAffine(5, (0.1, 0.1), shear=5), T.RandomResizedCrop(12), T.CenterCrop(8), T.ToTensor(),
        ])
        pets = datasets.ImageFolder("/content/drive/MyDrive/pets", augment)
        assert pets.classes == ["cat", "dog"] and pets[1][0].shape == (3, 8, 8) and pets[1][1] == 1
        x, y = fetch_openml("mnist_784", version=1, return_X_y=True)
        assert x.shape == (5, 784) and y.astype(int).tolist() == [0, 1, 2, 3, 4]
        """,
        data=digits,
    )


@pytest.mark.skipif(not find_spec("tensorflow"), reason="needs TensorFlow")
def test_keras(job, digits):
    job(
        """
        import keras, pytest, tensorflow as tf
        from tensorflow.keras.datasets import fashion_mnist, mnist
        from tensorflow.keras.preprocessing.image import ImageDataGenerator
        from tensorflow.keras.utils import get_file, plot_model
        for module in (mnist, keras.datasets.mnist, tf.keras.datasets.mnist):
            assert module.load_data()[1][1].tolist() == [3, 4]
        with pytest.raises(FileNotFoundError, match="fashion"):
            fashion_mnist.load_data()
        assert get_file("d.npz", "https://example.invalid/mnist.npz").endswith("mnist.npz")
        pets = "/content/drive/MyDrive/pets"
        assert next(ImageDataGenerator().flow_from_directory(pets, (8, 8)))[0].shape == (2, 8, 8, 3)
        batches = keras.utils.image_dataset_from_directory(pets, image_size=(8, 8))
        assert next(iter(batches))[0].shape == (2, 8, 8, 3)
        model = keras.Sequential([keras.Input((2,)), keras.layers.Dense(1)])
        plot_model(model, to_file="model.png")
        for name in ("m.h5", "m.keras"):
            model.save("/content/drive/MyDrive/" + name)
            assert keras.models.load_model("/content/drive/MyDrive/" + name).count_params() == 3
        """,
        data=digits,
    )


@pytest.mark.skipif(not find_spec("tqdm"), reason="needs tqdm")
def test_notebook_widgets_and_colabs_ipython(job):
    job(
        """
        from IPython.display import set_matplotlib_formats
        from tqdm import tqdm_notebook
        from tqdm.notebook import tqdm, trange
        set_matplotlib_formats("svg")
        assert [*tqdm([5]), *trange(2), *tqdm_notebook([7])] == [5, 0, 1, 7]
        """
    )
