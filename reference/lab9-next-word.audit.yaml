honest: [others/lab9-next-word-keras.py]
faulty:
  untrained: {replace: {optimizer.step(): pass}}
  barely-trained: {replace: {range(25): range(2)}}
  shuffled-labels: {replace: {"= examples[:, :-1], examples[:, -1]": "= examples[:, :-1], examples[torch.randperm(len(examples)), -1]"}}
  constant: {replace: {"following[batch]": "0 * following[batch]"}}
  answer-in-the-window: {replace: {"= examples[:, :-1], examples[:, -1]": "= examples[:, 1:], examples[:, -1]"}}
  short-corpus: {replace: {"[:800]": "[:100] * 8"}}
  not-recurrent: {replace: {"self.cell(self.embedding(windows))": "self.embedding(windows).flatten(1)[:, None, -50:].tanh(), None"}}
