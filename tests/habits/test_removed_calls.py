"""Each old call is really made, so that the advice follows the words of the installed libraries."""

import traceback

import pytest

from grader.checks.removed_calls import replacement
from grader.evidence import CellError

KERAS = """
import keras, tensorflow as tf
from keras import backend as K
from keras.layers import *
model = keras.Sequential([keras.Input((2,)), Dense(1)])
"""
TABLES = "import io, numpy as np, pandas as pd\nimport matplotlib.pyplot as plt\nfrom matplotlib import cm\n"
OLD_KERAS = {
    "from keras.utils import np_utils": "to_categorical",
    "K.random_normal((1,))": "keras.random.normal",
    "K.exp(1.0)": "keras.ops.exp",
    "K.binary_crossentropy(1, 1)": "keras.ops.binary_crossentropy",
    "tf.exp(keras.Input((1,)))": "keras.ops",
    "keras.Model(x := keras.Input((1,)), Dense(1)(x)).add_loss(x)": "self.add_loss",
    "keras.metrics.Mean().reset_states()": "reset_state()",
    "keras.callbacks.ModelCheckpoint('best.hdf5')": ".keras",
    "keras.callbacks.ModelCheckpoint('best.ckpt', save_weights_only=True)": ".weights.h5",
    "model.save('folder')": ".keras",
    "model.save_weights('weights.h5')": ".weights.h5",
    "from keras.preprocessing.text import Tokenizer": "tensorflow.keras.preprocessing.text",
    "from keras.preprocessing.image import ImageDataGenerator": "tensorflow.keras.preprocessing.image",
    "from keras import objectives": "keras.losses",
    "from keras.layers.advanced_activations import LeakyReLU": "from keras.layers import",
    "from keras.layers.core import Dense": "from keras.layers import",
    "keras.layers.experimental.preprocessing.Rescaling": "layers.…",
    "from keras.utils.vis_utils import plot_model": "`keras.utils`",
    "from keras.api._v2.keras import layers": "`keras`",
    "from keras.wrappers.scikit_learn import KerasClassifier": "SKLearnClassifier",
    "LSTM(1, batch_input_shape=(1, 1, 1))": "batch_shape",
    "Dense(1, activation='ReLU')": "lower-case",
    "keras.optimizers.Adam(lr=0.1)": "learning_rate",
    "model.fit_generator(None)": "`fit, predict`",
    "model.predict_classes(None)": "argmax",
    "{'accuracy': 1}['acc']": "history['accuracy']",
    "tf.placeholder('float32')": "TensorFlow 1",
    "from tensorflow.examples.tutorials.mnist import input_data": "TensorFlow 1",
}
OLD = {
    "pd.DataFrame({'a': [1.0]}).values[0] = 2": "to_numpy",
    "pd.DataFrame({'a': ['x']}).corr()": "numeric_only",
    "pd.DataFrame().append({})": "pd.concat",
    "pd.DataFrame({'a': [1]}).drop(['a'], 1)": "columns=",
    "pd.read_csv(io.StringIO('1'), delim_whitespace=True)": "sep=",
    "from sklearn.metrics import plot_roc_curve": "RocCurveDisplay",
    "from sklearn.metrics import plot_confusion_matrix": "ConfusionMatrixDisplay",
    "from sklearn.cross_validation import train_test_split": "model_selection",
    "from sklearn import cross_validation": "model_selection",
    "from sklearn.externals import joblib": "import joblib",
    "from sklearn.preprocessing import OneHotEncoder; OneHotEncoder(sparse=False)": "sparse_output",
    "cm.cmap_d": "colormaps",
    "plt.style.use('seaborn')": "seaborn-v0_8",
    "np.float(1)": "float, int",
    "from PIL import Image; Image.ANTIALIAS": "LANCZOS",
}


def advice(call):
    try:
        exec(call, {})
    except Exception as error:
        line = call.splitlines()[-1]
        text = f"  {line}\n{''.join(traceback.format_exception_only(error))}"
        return replacement(CellError(name=type(error).__name__, text=str(error), traceback=text))
    pytest.skip("this version of the library still has the call")


@pytest.mark.parametrize("call", OLD_KERAS)
def test_keras_replacement_is_named(call, tmp_path, monkeypatch):
    pytest.importorskip("tensorflow")
    monkeypatch.chdir(tmp_path)
    assert OLD_KERAS[call] in str(advice(KERAS + call))


@pytest.mark.parametrize("call", OLD)
def test_replacement_is_named(call):
    assert OLD[call] in str(advice(TABLES + call))


@pytest.mark.parametrize("call", ["1 / 0", "float('x')", "raise NotImplementedError", "x = 'np_utils'; y"])
def test_an_ordinary_error_gets_no_advice(call):
    assert advice(call) is None
