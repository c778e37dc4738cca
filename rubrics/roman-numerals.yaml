name: roman-numerals
title: {en: Roman numerals, ru: Римские цифры}
statement:
  en: |
    `roman-numerals.csv` holds 144 synthetic pictures of the numerals I to IX, shifted and noisy: 63 pixels (nine rows of
    seven) and the `numeral`. Build four networks that read them, and compare them by confusion matrix, and by R² and RMSE
    of each output. We measure on fresh pictures.

    Hint: each numeral is seen only once or twice in each position, so train on all the samples, and test on noisy copies.
    The figures in `reported` must be on samples of the file itself.
  ru: |
    В `roman-numerals.csv` — 144 синтетических изображения цифр от I до IX со сдвигами и шумом: 63 пикселя (девять строк по
    семь) и цифра `numeral`. Постройте четыре распознающие сети и сравните их по матрице ошибок, а также по R² и СКО каждого
    выхода. Мы проверяем на новых изображениях.

    Подсказка: в каждом положении цифра встречается лишь раз или два, поэтому обучайте на всех примерах, а проверяйте на
    зашумлённых копиях. Значения в `reported` должны быть получены на примерах из самого файла.
limits: {seconds: 300}
write_up:
  - {en: How the number of hidden units was chosen, ru: Как выбрано число скрытых нейронов}
  - {en: R² and RMSE of each output, ru: R² и СКО каждого выхода}
  - {en: Unused categories of the Kohonen network, ru: Неиспользованные категории сети Кохонена}
  - {en: The four networks compared, ru: Сравнение четырёх сетей}
tasks:
  mlp:
    kind: classification
    title: {en: Perceptron, ru: Персептрон}
    statement:
      en: Two hidden layers of 24 units, with any non-linear activation, the Gaussian and its complement included.
      ru: Два скрытых слоя по 24 нейрона с любой нелинейной активацией, в том числе гауссовой или комплементарной гауссовой.
    data: roman-numerals
    per_output: true
    architecture: {hidden: [24, 24], strict: true}
    checks: &supervised
      architecture: 3
      confusion-matrix:
        points: 17
        needs: {balanced_accuracy: {margin: 1.5, limit: 0.85}}
      reported: {points: 2, claims: [accuracy, confusion_matrix]}
  ward:
    kind: classification
    title: {en: Ward network, ru: Сеть Ворда}
    statement:
      en: |
        Two hidden blocks of 24 units side by side, both fed by the input and both feeding the output, with a non-linear
        activation. A skip connection from the input to the output is allowed. Make each block a layer of its own, in
        PyTorch or Keras.
      ru: |
        Два параллельных скрытых блока по 24 нейрона с нелинейной активацией: оба получают вход и оба соединены с выходом.
        Обходное соединение от входа к выходу допускается. Каждый блок сделайте отдельным слоем PyTorch или Keras.
    data: roman-numerals
    per_output: true
    architecture: {blocks: [24, 24], max_hidden: 1, strict: true}
    checks: *supervised
  kohonen:
    kind: map
    title: {en: Kohonen network, ru: Сеть Кохонена}
    statement:
      en: |
        Nine units that compete for the pictures and see no labels. Count the categories that stay unused. Let the neighbourhood
        shrink until only the winner learns. We measure how near a picture is to its unit; expect a poor
        confusion matrix, and explain it.
      ru: |
        Девять нейронов, которые соревнуются за изображения и не видят меток. Подсчитайте неиспользованные категории. Радиус
        соседства уменьшайте, пока не останется один победитель. Мы измеряем, насколько изображение близко к своему нейрону;
        матрица ошибок получится плохой — объясните почему.
    data: roman-numerals
    max_units: 9
    standardise: false
    classify: true
    checks:
      architecture: 3
      map:
        points: 14
        needs:
          quantisation_error: {margin: 1, limit: 0.85, zero: 0.93}
          unused_units: {margin: 1, limit: 0.34}
        hint:
          en: Start the units at samples, and let the neighbourhood and the rate shrink.
          ru: Возьмите примеры в качестве начальных весов и постепенно уменьшайте радиус соседства и скорость обучения.
      reported: 2
  pnn:
    kind: classification
    title: {en: Probabilistic network, ru: Вероятностная сеть}
    statement:
      en: |
        A hidden unit for each sample, which answers with a Gaussian of the distance to it, and an output for each class,
        which adds up its units. In PyTorch or Keras, take the distances with `cdist`, or subtract, square and sum. In NumPy,
        mark it as `{"layers": [(samples, width, "radial"), (one_hot_classes, None, "linear")]}`.
      ru: |
        На каждый пример — скрытый нейрон, выдающий гауссиану от расстояния до него; на каждый класс — выход, суммирующий свои
        нейроны. В PyTorch или Keras считайте расстояния через `cdist` либо как сумму квадратов разностей. Сеть на NumPy отметьте
        как `{"layers": [(samples, width, "radial"), (one_hot_classes, None, "linear")]}`.
    data: roman-numerals
    per_output: true
    architecture: {require: [distance], min_hidden: 0, strict: true}
    checks: *supervised
checks:
  runs: 5
  write-up: {points: 10, words: 60}
