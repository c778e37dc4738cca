# A sample hand-in: the course's program retyped in Python, on a text of the student's own, with nothing
# marked.
#
# The tokenizer keeps the 320 commonest words of a short tale. Three words in a row are the input, and the
# fourth is the answer. The network has an embedding, fifty LSTM units and a softmax over the vocabulary. It
# learns the tale by heart, and the loss falls nearly to zero.
import matplotlib.pyplot as plt
import numpy as np
from tensorflow.keras import Sequential, layers, optimizers, utils
from tensorflow.keras.preprocessing.text import Tokenizer

text = open("/content/drive/MyDrive/сказка.txt", encoding="utf-8").read()  # noqa: SIM115
tokenizer = Tokenizer(num_words=320)
tokenizer.fit_on_texts([text])
tokens = tokenizer.texts_to_sequences([text])[0]
vocab_size = len(tokenizer.word_index) + 1

X = np.array([tokens[i : i + 3] for i in range(len(tokens) - 3)])
Y = utils.to_categorical(tokens[3:], vocab_size)

model = Sequential()
model.add(layers.Embedding(vocab_size, 32, input_length=3))
model.add(layers.LSTM(50))
model.add(layers.Dense(vocab_size))
model.add(layers.Activation("softmax"))
model.compile(optimizers.RMSprop(0.01), "categorical_crossentropy", metrics=["accuracy"])
history = model.fit(X, Y, batch_size=20, epochs=25, verbose=0).history
model.summary()
plt.plot(np.transpose([history["loss"], history["accuracy"]]), label=["loss", "accuracy"])
plt.legend()
plt.show()

phrase = tokens[:3]
for _ in range(16):
    phrase.append(int(np.argmax(model(np.array([phrase[-3:]])))))
print(tokenizer.sequences_to_texts([phrase])[0])
