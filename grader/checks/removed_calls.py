"""What to write in place of a call that old tutorials teach and today's libraries have dropped."""

import re

from grader.evidence import CellError
from grader.message import Message, msg


def _use(old: str, new: str) -> Message:
    return msg("The library no longer has `{old}`: write `{new}` instead.", old=old, new=new)


_BACKEND = r"module '[\w.]*keras[\w.]*\.backend' has no attribute"
_KNOWN: tuple[tuple[str, Message], ...] = (
    (r"np_utils", _use("np_utils.to_categorical", "keras.utils.to_categorical")),
    (rf"{_BACKEND} 'random_", _use("keras.backend.random_normal", "keras.random.normal")),
    (
        rf"{_BACKEND} '\w*crossentropy",
        _use("keras.backend.binary_crossentropy", "keras.ops.binary_crossentropy"),
    ),
    (_BACKEND, _use("keras.backend.exp, sum, mean, shape…", "keras.ops.exp, sum, mean, shape…")),
    (
        r"KerasTensor cannot be used as input to a TensorFlow function",
        msg("In Keras 3 `tf` functions cannot act on a layer's output: use `keras.ops`, or your own layer."),
    ),
    (
        r"NotImplementedError: (?s:.*)\.add_loss\(",
        msg("Keras 3 has no `model.add_loss`: call `self.add_loss(…)` in the `call` of a layer of your own."),
    ),
    (r"no attribute 'reset_states'", _use("reset_states()", "reset_state()")),
    (
        r"must end in `\.(weights\.h5|keras)`|Invalid filepath extension for saving",
        msg("In Keras 3 a model's file name must end in `.keras`, and that of weights in `.weights.h5`."),
    ),
    (
        r"keras\.preprocessing(\.text|' has no attribute 'text')|name '(Tokenizer|text)' from 'keras",
        _use("keras.preprocessing.text", "from tensorflow.keras.preprocessing.text import Tokenizer"),
    ),
    (
        r"'ImageDataGenerator' from 'keras|keras[\w.]*' has no attribute 'ImageDataGenerator'",
        _use(
            "keras.preprocessing.image.ImageDataGenerator",
            "from tensorflow.keras.preprocessing.image import ImageDataGenerator",
        ),
    ),
    (
        r"keras\.objectives|'objectives' from '[\w.]*keras|keras' has no attribute 'objectives'",
        _use("keras.objectives", "keras.losses"),
    ),
    (
        r"keras\.layers\.(advanced_activations|core|convolutional|recurrent|normalization|embeddings|pooling|merge)",
        _use("from keras.layers.… import", "from keras.layers import"),
    ),
    (
        r"keras\.layers\.experimental|layers' has no attribute 'experimental'",
        _use("layers.experimental.preprocessing.…", "layers.…"),
    ),
    (r"keras\.wrappers", _use("KerasClassifier", "keras.wrappers.SKLearnClassifier")),
    (r"keras\.utils\.vis_utils", _use("keras.utils.vis_utils", "keras.utils")),
    (r"keras\.api\._v2|No module named 'keras\.api'", _use("keras.api._v2.keras", "keras")),
    (r"Unrecognized keyword.*batch_input_shape", _use("batch_input_shape=…", "keras.Input(batch_shape=…)")),
    (
        r"Could not interpret activation function identifier",
        msg("Keras 3 knows activations by lower-case names, such as `relu`."),
    ),
    (r"Argument\(s\) not recognized: \{'lr'", _use("lr=", "learning_rate=")),
    (
        r"no attribute '(fit|predict|evaluate)_generator'",
        _use("fit_generator, predict_generator", "fit, predict"),
    ),
    (r"no attribute 'predict_classes'", _use("model.predict_classes(x)", "model.predict(x).argmax(axis=1)")),
    (r"KeyError: '(val_)?acc'", _use("history['acc']", "history['accuracy']")),
    (
        (
            r"module 'tensorflow' has no attribute '(placeholder|Session|contrib)'"
            r"|tensorflow\.(examples|contrib)"
        ),
        msg("This is TensorFlow 1 code. Build the network with `tensorflow.keras` instead."),
    ),
    (
        r"(assignment destination|output array) is read-only",
        msg("Since pandas 3 the array from `.values` is read-only: take `.to_numpy(copy=True)` instead."),
    ),
    (r"could not convert string to float(?s:.*)\.corr\(", _use("corr()", "corr(numeric_only=True)")),
    (r"'DataFrame' object has no attribute 'append'", _use("DataFrame.append", "pd.concat")),
    (r"DataFrame\.drop\(\) takes from 1 to 2", _use("drop(names, 1)", "drop(columns=names)")),
    (r"unexpected keyword argument 'delim_whitespace'", _use("delim_whitespace=True", 'sep=r"\\s+"')),
    (r"plot_roc_curve", _use("plot_roc_curve", "RocCurveDisplay.from_estimator")),
    (
        r"'plot_confusion_matrix' from 'sklearn",
        _use("plot_confusion_matrix", "ConfusionMatrixDisplay.from_estimator"),
    ),
    (
        r"sklearn\.cross_validation|'cross_validation' from 'sklearn",
        _use("sklearn.cross_validation", "sklearn.model_selection"),
    ),
    (r"'joblib' from 'sklearn", _use("from sklearn.externals import joblib", "import joblib")),
    (
        r"unexpected keyword argument 'sparse'",
        _use("sparse=", "sparse_output="),
    ),
    (r"no attribute 'cmap_d'", _use("cm.cmap_d", "matplotlib.colormaps")),
    (r"cm' has no attribute 'get_cmap'", _use("cm.get_cmap", "plt.get_cmap")),
    (
        r"'seaborn[\w-]*' is not a valid package style",
        _use("style.use('seaborn')", "style.use('seaborn-v0_8')"),
    ),
    (r"module 'numpy' has no attribute '(float|int|object)'", _use("np.float, np.int", "float, int")),
    (r"no attribute 'ANTIALIAS'", _use("Image.ANTIALIAS", "Image.LANCZOS")),
)
_SCANNED = 4000


def replacement(error: CellError) -> Message | None:
    """Each pattern starts in the error itself; a few go on into the traceback for the student's call."""
    said = f"{error.name}: {error.text[:_SCANNED]}"
    whole = f"{said}\n{error.traceback[-_SCANNED:]}"
    for pattern, advice in _KNOWN:
        if (found := re.search(pattern, whole)) and found.start() < len(said):
            return advice
    return None
