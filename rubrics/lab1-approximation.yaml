name: lab1-approximation
title: {en: Approximation of functions, ru: Аппроксимация функций}
variants: 10
write_up:
  - {en: How the data was prepared, ru: Подготовка данных}
  - {en: Why this architecture, ru: Обоснование архитектуры}
  - {en: "A diagram of each network, with weights for the function", ru: "Схема каждой сети, для функции — с весами"}
  - {en: The function and its fit on one plot, ru: Функция и её приближение на одном графике}
  - en: The pulses and their fit, for several sizes and stopping thresholds
    ru: Импульсы и их приближение при нескольких размерах сети и порогах остановки
tasks:
  function:
    kind: function
    title: {en: Function, ru: Функция}
    statement:
      en: |
        Fit `y = {{formula}}` on [0, 8] with a perceptron. We measure its mean squared error on points of our own,
        as a share of the best straight line's. Scale x; a function with many turns needs more units or a second layer.
      ru: |
        Приблизьте персептроном функцию `y = {{formula}}` на отрезке [0, 8]. Мы измеряем среднеквадратичную ошибку
        на собственных точках как долю ошибки лучшей прямой. Масштабируйте x; функции со многими изгибами нужно
        больше нейронов или второй слой.
    domain: [0, 8]
    variants:
      - formula: cos(x) / (sin(2*x) + 2)
      - formula: sin(x) * arctan(0.5*x) + cos(x)
      - formula: 0.5*sin(x) + cos(2*x) + sqrt(x)
      - formula: cos(x) + x - sin(2*x)
      - formula: 4*arctan(x) + sin(x)
      - formula: sin(x) / (cos(2*x) + 2)
      - formula: sin(x) + x - cos(2*x)
      - formula: 0.4*cos(x) + sin(3*x) + sqrt(x)
      - formula: 0.5*cos(x) + 1.5*arctan(0.2*x) + sqrt(x)
      - formula: sin(0.3*x**2) + sqrt(x)
    checks:
      architecture: 5
      loss:
        points: 45
        needs: {mse_share: {limit: 0.02}}
      reported: 5
  pulses:
    kind: patterns
    title: {en: Pulses, ru: Импульсы}
    statement:
      en: |
        Fit a train of pulses exactly: {{pulses}}. An answer above 0.5 counts as 1, and every given point must be
        right. Try several sizes of network. Scaling x and two hidden layers of tanh units help a great deal.
      ru: |
        Добейтесь точного приближения последовательности импульсов: {{pulses}}. Ответ больше 0,5 считается
        единицей; верными должны быть все заданные точки. Попробуйте несколько размеров сети. Очень помогают
        масштабирование x и два скрытых слоя с tanh.
    variants:
      - points: {start: -9.5, step: 0.5, count: 40}
        targets: "1111100000"
        say:
          pulses:
            en: x runs from −9.5 to 10 by 0.5, and y is five ones, then five zeros, four times over
            ru: x от −9,5 до 10 с шагом 0,5; y — пять единиц и пять нулей, четыре раза подряд
      - points: {start: 0, step: 0.05, count: 64}
        targets: "11110000"
        say:
          pulses:
            en: x runs from 0 to 3.15 by 0.05, and y is four ones, then four zeros, eight times over
            ru: x от 0 до 3,15 с шагом 0,05; y — четыре единицы и четыре нуля, восемь раз подряд
    checks:
      architecture: 5
      accuracy:
        points: 25
        needs: {right: {limit: 1, zero: 0.7}}
        hint:
          en: Scale x to about [−3, 3], use two hidden layers, and train until every point is right.
          ru: Приведите x примерно к [−3, 3], возьмите два скрытых слоя и обучайте, пока все точки не станут верными.
      reported: 3
checks:
  runs: 4
  write-up: {points: 8, figures: 2}
