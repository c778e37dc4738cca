name: mnist-mlp
title: {en: Handwritten digits, ru: Рукописные цифры}
limits: {seconds: 1800, memory_mb: 4096}
write_up:
  - {en: The network and how it was trained, ru: Устройство сети и её обучение}
  - {en: Accuracy and loss on the test digits, ru: Точность и ошибка на тестовых цифрах}
  - {en: Digits that were misread, ru: Неверно распознанные цифры}
tasks:
  digits:
    kind: classification
    title: {en: Digits, ru: Цифры}
    statement:
      en: |
        Train a **dense** network to read the MNIST digits (`keras.datasets.mnist`, or `mnist.npz`). A good start is
        784-128-10 with ReLU and softmax, Adam, batches of 32 and 5 epochs, with a fifth held out for validation.
        Wider or deeper is allowed; convolution is not. An `answer` function gets flat rows of 784 pixels from 0 to 255.

        We measure cross-entropy and accuracy on digits that your copy lacks; it has repeats of others in their place.
      ru: |
        Обучите **полносвязную** сеть распознавать цифры MNIST (`keras.datasets.mnist` или `mnist.npz`). Для начала
        подойдут 784-128-10 с ReLU и softmax, Adam, пакеты по 32, 5 эпох и пятая часть выборки для валидации. Сеть может
        быть шире и глубже, но без свёрток. Функция `answer` получает плоские строки из 784 пикселей от 0 до 255.

        Мы измеряем кросс-энтропию и точность на цифрах, которых в вашей копии нет: на их месте стоят повторы других.
    data: {source: mnist, withhold: 4000}
    architecture: {strict: true}
    checks:
      architecture: 10
      loss:
        points: 15
        needs: {cross_entropy: {limit: 0.21}}
      confusion-matrix:
        points: 55
        needs: {accuracy: {limit: 0.95}, worst_recall: {limit: 0.84}}
      reported: {points: 7, claims: [architecture, loss, accuracy]}
checks:
  runs: 5
  write-up: {points: 8, words: 40}
