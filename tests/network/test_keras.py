"""Keras models: replay gives Keras's own outputs, and the architecture is read rightly."""

import numpy as np
import pytest

from grader.network import glue
from grader.network.analysis import describe, objection
from grader.network.replay import disagreement
from tests.network.bench import assert_replays, marked, run

pytest.importorskip("keras")
HEAD = """
import keras, tensorflow as tf
from keras import ops
from keras.layers import *
keras.utils.set_random_seed(0)
def S(shape, *layers):
    return keras.Sequential([keras.Input(shape), *layers])
def F(shape, body):
    x = keras.Input(shape)
    return keras.Model(x, body(x))
class Own(keras.Model):
    def __init__(self):
        super().__init__()
        self.a, self.drop, self.b = Dense(5), Dropout(0.5), Dense(2)
    def call(self, x, training=False):
        return self.b(self.drop(tf.nn.swish(self.a(tf.identity(x) / 255)), training=training))
def gauss(z):
    return ops.exp(-ops.square(z))
def shake(model):
    rng = np.random.default_rng(0)
    model.set_weights([w + rng.uniform(0, 0.2, w.shape).astype(w.dtype) for w in model.get_weights()])
"""
# Name: the model, the shape of a row, and the widths that should be read.
HONEST = {
    "mnist": (
        "S((6, 6), Flatten(), Dense(8, 'relu'), Dropout(0.2), Dense(3, 'softmax'))",
        (6, 6),
        (36, 8, 3),
    ),
    "no input layer": (
        "keras.Sequential([Dense(8), BatchNormalization(), LeakyReLU(), Dense(1)])",
        (3,),
        (3, 8, 1),
    ),
    "normalised": (
        (
            "S((2,), Normalization(mean=[1, 2], variance=[4, 9]), Dense(8), LayerNormalization(), "
            "PReLU(), Dense(1))"
        ),
        (2,),
        (2, 8, 1),
    ),
    "subclassed": ("Own()", (4,), (4, 5, 2)),
    "nested": ("S((9,), S((9,), Dense(2, 'tanh')), F((2,), Dense(9, 'sigmoid')))", (9,), (9, 2, 9)),
    "ward": (
        (
            "F((9,), lambda x: Dense(3)(Concatenate()([Dense(4, gauss)(x), "
            "Lambda(lambda z: 1 - gauss(z))(Dense(4)(x)), x])))"
        ),
        (9,),
        (9, 4, 4, 3),
    ),
    "residual": (
        "F((3,), lambda x: Dense(1)((h := Dense(4, 'elu')(x)) + Dense(4, 'selu')(h[:, :2])))",
        (3,),
        (3, 4, 4, 1),
    ),
    "cnn": (
        (
            "S((13, 13, 3), RandomFlip(), RandomRotation(0.1), RandomZoom(0.1), Rescaling(1 / 4), "
            "Conv2D(4, 3, activation='relu'),"
            "MaxPooling2D(padding='same'), Conv2D(5, 2, 2, 'same'), BatchNormalization(), ReLU(), "
            "ZeroPadding2D(),"
            "AveragePooling2D(2, 1, 'same'), Flatten(), Dense(1))"
        ),
        (13, 13, 3),
        (507, 4, 5, 1),
    ),
    "separable": (
        (
            "S((9, 9, 2), Resizing(7, 7), SeparableConv2D(3, 3, activation='tanh'), "
            "GlobalAveragePooling2D(), Dense(2))"
        ),
        (9, 9, 2),
        (162, 2, 3, 2),
    ),
    "conv1d": (
        "S((8, 1), Conv1D(3, 3, padding='causal', activation='relu'), MaxPooling1D(), Flatten(), Dense(1))",
        (8, 1),
        (8, 3, 1),
    ),
    "decoder": (
        (
            "S((2,), Dense(18, 'relu'), Reshape((3, 3, 2)), Conv2DTranspose(3, 3, 2, 'same', "
            "activation='relu'), UpSampling2D(),"
            "Conv2DTranspose(2, 2, 3), Cropping2D(1), Conv2DTranspose(1, 3, padding='same'))"
        ),
        (2,),
        (2, 18, 3, 2, 1),
    ),
    "lstm": (
        "S((5, 2), LSTM(4, return_sequences=True), LSTM(3, activation='relu'), Dense(1))",
        (5, 2),
        (10, 4, 3, 1),
    ),
    "gru": (
        "S((5, 2), GRU(4, return_sequences=True, reset_after=False), GRU(3), Dense(1))",
        (5, 2),
        (10, 4, 3, 1),
    ),
    "both ways": (
        "S((5, 2), Bidirectional(SimpleRNN(3, return_sequences=True)), TimeDistributed(Flatten()), Dense(2))",
        (5, 2),
        (10, 3, 3, 2),
    ),
}


def snapshot_of(source, shape):
    evidence, names = run(
        HEAD, f"answer = {source}; answer(np.ones((2, *{shape}), 'float32')); shake(answer)"
    )
    return marked(evidence), names["answer"]


def check(snapshot, model, rows):
    assert_replays(snapshot, rows, model(rows, training=False))
    assert (disagreement(snapshot), objection(snapshot.network)) == (None, None)


@pytest.mark.parametrize("name", HONEST)
def test_honest_model(name):
    source, shape, widths = HONEST[name]
    snapshot, model = snapshot_of(source, shape)
    check(snapshot, model, np.random.default_rng(0).normal(size=(6, *shape)).astype("float32") * 2)
    structure = describe(snapshot.network)
    assert (structure.widths, structure.nonlinear) == (widths, True)
    if "Norm" not in source and "PReLU" not in source:
        assert structure.parameters == model.count_params()


@pytest.mark.parametrize(
    "name", ["gelu", "silu", "mish", "softplus", "hard_sigmoid", "leaky_relu", "softsign", "elu"]
)
def test_activation(name):
    snapshot, model = snapshot_of(f"S((2,), Dense(6, '{name}'), Dense(1))", (2,))
    check(snapshot, model, np.random.default_rng(0).normal(size=(9, 2)).astype("float32") * 3)
    assert describe(snapshot.network).layers[0].activation == name.replace("_", "-")


@pytest.mark.parametrize(
    "middle", ["LSTM(4)", "Bidirectional(GRU(3, return_sequences=True)), Bidirectional(LSTM(2))"]
)
def test_words_with_padding(middle):
    snapshot, model = snapshot_of(
        f"S((None,), Embedding(20, 4, mask_zero=True), {middle}, Dense(20, 'softmax'))", (4,)
    )
    check(snapshot, model, np.array([[0, 0, 3, 4], [5, 19, 2, 1], [0, 7, 7, 9], [3, 3, 0, 0]], "float32"))
    assert describe(snapshot.network).layers[0].kind == "embedding"


def test_formula_in_a_lambda_is_named():
    snapshot, _ = snapshot_of("S((1,), Lambda(tf.sin), Dense(4, 'tanh'), Dense(1))", (1,))
    assert "sin" in str(objection(snapshot.network))


@pytest.mark.parametrize(
    "noise", ["tf.random.normal(tf.shape(mu))", "keras.random.normal(ops.shape(mu), seed=self.seed)"]
)
def test_vae_with_only_a_train_step(noise):
    evidence, names = run(
        HEAD,
        f"""
        class Sampling(Layer):
            def __init__(self):
                super().__init__()
                self.seed = keras.random.SeedGenerator(1)
            def call(self, inputs):
                mu, v = inputs
                return mu + ops.exp(0.5 * v) * {noise}
        class Vae(keras.Model):
            def __init__(self):
                super().__init__()
                self.encoder = F((9,), lambda x: [Sampling()(both := [Dense(2)(x), Dense(2)(x)]), *both])
                self.decoder = S((2,), Dense(9, "sigmoid"))
        vae = Vae()
        """,
    )
    encoder, decoder = evidence.snapshots
    assert (encoder.name, decoder.name, len(encoder.network.outputs)) == ("vae.encoder", "vae.decoder", 3)
    rows = np.eye(9, dtype="float32")
    assert_replays(encoder, rows, names["vae"].encoder(rows)[1])
    assert (disagreement(encoder), objection(encoder.network)) == (None, None)


@pytest.mark.parametrize(
    "call", ["model.predict(x / 9, verbose=1)", "model(x / 9).numpy()", "model.predict_on_batch(x / 9)"]
)
def test_function_is_glued(call):
    probes, fresh = np.random.default_rng(0).normal(size=(2, 30, 3)) * 9
    source = f"model = S((3,), Dense(8, 'tanh'), Dense(3)); answer = lambda x: {call}.argmax(1)"
    evidence, names = run(HEAD, source, probes=probes)
    glued = glue.fit(probes, evidence.value("t", "answer"), evidence)
    assert np.array_equal(glued(fresh), names["model"](fresh / 9).numpy().argmax(1))


def test_looking_changes_nothing():
    train = """
for _ in range(2):
    with tf.GradientTape() as tape:
        loss = tf.reduce_mean(model(tf.random.normal((8, 2)), training=True) ** 2)
    opt.apply(tape.gradient(loss, model.trainable_variables), model.trainable_variables)
"""
    draws = "tf.random.normal(tf.shape(z)) + keras.random.normal(ops.shape(z))"
    noise = f"Lambda(lambda z: z + {draws}, output_shape=(4,))"
    model = f"model = S((2,), Dense(4), BatchNormalization(), Dropout(0.5), {noise}, Dense(1))"
    cells = [
        "import keras; keras.backend.clear_session()",
        HEAD,
        model,
        "opt = keras.optimizers.SGD()",
        train,
        "answer = model.predict",
        train,
    ]
    evidence, watched = run(*cells, probes=np.ones((5, 2)))
    alone = {"np": np}
    exec("\n".join(cells), alone)
    assert len(evidence.snapshots) == 3
    assert evidence.value("t", "answer").passes
    for ours, theirs in zip(watched["model"].get_weights(), alone["model"].get_weights(), strict=True):
        assert np.array_equal(ours, theirs)


def test_fit_over_several_cells_gives_the_same_weights_as_alone():
    cells = [
        "import keras; keras.backend.clear_session()",
        HEAD,
        """
from tensorflow.keras.preprocessing.image import ImageDataGenerator
x = np.random.rand(8, 6, 6, 1); y = np.arange(8) % 2
batches = ImageDataGenerator(rotation_range=20, horizontal_flip=True).flow(x, y, batch_size=4)
model = S((6, 6, 1), Conv2D(2, 3), BatchNormalization(), ReLU(), Flatten(), Dropout(0.5), Dense(1))
model.compile("adam", "mse")
""",
        *["model.fit(batches, verbose=0)"] * 2,
    ]
    evidence, watched = run(*cells, parts=("augmented",))
    alone = {"np": np}
    exec("\n".join(cells), alone)
    assert [snapshot.cell for snapshot in evidence.snapshots] == [3, 4, 5]
    check(evidence.snapshots[-1], watched["model"], watched["x"])
    for ours, theirs in zip(watched["model"].get_weights(), alone["model"].get_weights(), strict=True):
        assert np.array_equal(ours, theirs)


def test_language_model_takes_the_window_of_its_training():
    evidence, names = run(
        HEAD,
        """
        from tensorflow.keras.preprocessing.sequence import pad_sequences
        from tensorflow.keras.preprocessing.text import Tokenizer
        tokenizer = Tokenizer(); tokenizer.fit_on_texts(["a b c d e f g"])
        (words,) = tokenizer.texts_to_sequences(["a b c d e f g"])
        x = pad_sequences([words[:n] for n in range(1, 8)])
        model = keras.Sequential([Embedding(8, 4), SimpleRNN(3), Dense(8, "softmax")])
        model.compile("sgd", "sparse_categorical_crossentropy"); shake(model)
        model.fit(x[:, :-1], x[:, -1], batch_size=4, verbose=0)
        model(x[:1, :2])
        """,
    )
    assert evidence.snapshots[-1].network.shape == (6,)
    check(evidence.snapshots[-1], names["model"], names["x"][:, :-1])


def test_vae_as_one_functional_model_with_a_loss_layer():
    evidence, names = run(
        HEAD,
        """
        class Sampling(Layer):
            def call(self, inputs):
                mu, v = inputs
                self.add_loss(-0.5 * tf.reduce_mean(1 + v - tf.square(mu) - tf.exp(v)))
                return mu + tf.exp(v / 2) * tf.keras.backend.random_normal(tf.shape(mu))
        def body(x):
            h = Dense(5, "relu")(x)
            return Dense(9, "sigmoid")(Sampling()([Dense(2)(h), Dense(2)(h)]))
        vae = F((9,), body)
        """,
    )
    (snapshot,) = evidence.snapshots
    assert (disagreement(snapshot), objection(snapshot.network)) == (None, None)
    assert describe(snapshot.network).code_width <= 4
    assert names["vae"].losses == []
