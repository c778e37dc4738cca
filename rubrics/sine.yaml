name: sine
title: {en: Regression of a sine, ru: Регрессия синуса}
write_up:
  - {en: How the sample was made, ru: Как получена выборка}
  - {en: The function and its fit on one plot, ru: Функция и её приближение на одном графике}
  - {en: Conclusions, ru: Выводы}
tasks:
  sine:
    kind: function
    title: {en: The sine, ru: Синус}
    statement:
      en: |
        Draw 100 random points x from [−10, 10], and take y = sin x with normal noise of deviation 0.2 added.
        Train a network with **one hidden layer** to predict y from x. A good start is 50 sigmoid units, Adam
        at a rate of 0.01 and 2,000 epochs.

        We measure the mean squared error against the clean sine, on points of our own.
      ru: |
        Возьмите 100 случайных точек x из отрезка [−10, 10] и значения y = sin x с нормальным шумом
        (стандартное отклонение 0,2). Обучите сеть с **одним скрытым слоем** предсказывать y по x. Для начала
        подойдут 50 сигмоидных нейронов, Adam с шагом 0,01 и 2000 эпох.

        Мы измеряем среднеквадратичную ошибку относительно чистого синуса на собственных точках.
    formula: sin(x)
    domain: [-10, 10]
    noise: 0.2
    architecture: {max_hidden: 1}
    checks:
      architecture: 15
      loss:
        points: 60
        needs: {mse: {margin: 2, zero: 0.3}}
      reported: 10
checks:
  runs: 5
  write-up: {points: 10, words: 40}
