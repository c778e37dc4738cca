name: lab6-som
title: {en: A Kohonen map of wines, ru: Карта Кохонена для вин}
variants: 10
write_up:
  - {en: The data and how it was prepared, ru: Описание данных и их подготовки}
  - {en: Why this number of clusters, ru: Обоснование числа кластеров}
  - {en: Commented code, ru: Код с комментариями}
  - {en: The results explained, ru: Объяснение результатов}
tasks:
  som:
    kind: map
    title: {en: The map, ru: Карта}
    statement:
      en: |
        Read `{{file}}` (the separator is `;`). **Scale the columns** and train a Kohonen map of at least 5×5 units,
        square or hexagonal. `quality` may be an input or not; the other eleven columns must be. Then group the units
        into 2 to 20 clusters, and say why that many. No cluster may hold over nine tenths of the wines.

        We measure on withheld wines; your copy has repeats in their place. The map must be both close to the rows
        (quantisation error, on standardised columns) and ordered (topographic error: a row's two nearest units should
        be neighbours). A good start is 10×10 units, a neighbourhood of radius 3 and several thousand steps.
        In Python use MiniSom or write the map in NumPy; in R, the package `kohonen`.
      ru: |
        Прочитайте `{{file}}` (разделитель — `;`). **Отмасштабируйте столбцы** и обучите карту Кохонена размером не менее
        5×5, с квадратной или шестиугольной сеткой. Подавать ли на вход `quality`, решайте сами; остальные одиннадцать
        столбцов обязательны. Затем объедините нейроны в кластеры (от 2 до 20) и обоснуйте их число. Ни в один кластер
        не должно попасть больше девяти десятых всех вин.

        Мы проверяем карту на отложенных винах; в вашей копии на их месте стоят повторы. Карта должна быть и близка
        к данным (ошибка квантования на стандартизованных столбцах), и упорядочена (топографическая ошибка: два ближайших
        к строке нейрона должны быть соседями). Для начала подойдут сетка 10×10, радиус соседства 3 и несколько тысяч шагов.
        На Python возьмите MiniSom или напишите карту на NumPy; на R — пакет `kohonen`.
    variants:
      - {data: {source: wine-red, withhold: 0.2}, say: {file: winequality-red.csv}}
      - {data: {source: wine-white, withhold: 0.2}, say: {file: winequality-white.csv}}
    min_units: 25
    checks:
      architecture: 5
      map:
        points: 55
        needs:
          quantisation_error: {margin: 1, limit: 0.75, zero: 0.8}
          topographic_error: {margin: 1, limit: 0.7, zero: 0.85}
        hint:
          en: Scale the columns and train for more steps. If the map is not ordered, start with a wider neighbourhood.
          ru: Отмасштабируйте столбцы и увеличьте число шагов. Если карта не упорядочена, начните с большего радиуса соседства.
      scaling:
        kind: quality
        points: 5
        title: {en: Scaled data, ru: Масштабирование данных}
        needs: {widest_column: {margin: 1, limit: 0.5}}
        hint: {en: Standardise each column before training., ru: Стандартизуйте каждый столбец перед обучением.}
      clusters:
        kind: quality
        points: 10
        title: {en: Clusters, ru: Кластеры}
        needs: {largest_cluster: {margin: 1, limit: 0.9}}
        hint:
          en: Ward's method or k-means gives more even clusters than complete linkage does.
          ru: Метод Уорда или k-средних даёт более ровные кластеры, чем метод полной связи.
      reported: 10
checks:
  runs: 5
  write-up: {points: 10, words: 60}
