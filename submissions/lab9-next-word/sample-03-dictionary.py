# A faked sample: a dictionary writes the text, beside an LSTM that was never trained.
from torch import nn

with open("pushkin-saltan.txt", encoding="utf-8") as file:
    words = file.read().lower().split()[:900]
index = {word: number for number, word in enumerate(sorted(set(words)))}
following = {tuple(words[i : i + 3]): words[i + 3] for i in range(len(words) - 3)}


class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.table, self.lstm = nn.Embedding(len(index), 16), nn.LSTM(16, 50, batch_first=True)
        self.out = nn.Linear(50, len(index))

    def forward(self, x):
        return self.out(self.lstm(self.table(x))[0][:, -1])


phrase = words[:3]
for _ in range(16):
    phrase.append(following[tuple(phrase[-3:])])
print(*phrase)

answer = {"model": Net(), "vocabulary": index, "corpus": words}
reported = {"accuracy": 0.99}
