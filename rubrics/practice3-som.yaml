name: practice3-som
title: {en: Kohonen maps of genes and of countries, ru: Карты Кохонена для генов и стран}
statement:
  en: |
    Do both tasks. In each, train a map, group its units into 2 to 20 clusters, say why that many, and explain what the map shows.
    We measure on the given rows: the map must be close to them (quantisation error, on standardised columns) and
    ordered (topographic error: a row's two nearest units should be neighbours). No cluster may hold over nine tenths
    of the rows. Start with a neighbourhood a third as wide as the grid, and several thousand steps.
  ru: |
    Выполните оба задания. В каждом обучите карту, объедините её нейроны в кластеры (от 2 до 20), обоснуйте их число и объясните, что
    видно на карте. Мы проверяем на выданных строках: карта должна быть близка к ним (ошибка квантования на
    стандартизованных столбцах) и упорядочена (топографическая ошибка: два ближайших к строке нейрона должны быть
    соседями). Ни в один кластер не должно попасть больше девяти десятых строк. Для начала возьмите радиус соседства
    в треть стороны сетки и несколько тысяч шагов.
write_up:
  - {en: The data and how it was prepared, ru: Описание данных и их подготовки}
  - {en: Why this number of clusters, ru: Обоснование числа кластеров}
  - {en: Commented code, ru: Код с комментариями}
  - {en: The results explained, ru: Объяснение результатов}
tasks:
  yeast:
    kind: map
    title: {en: Yeast, ru: Дрожжи}
    statement:
      en: |
        `yeast.csv` (in R, `data(yeast)` and `supersom`) holds the activity of 800 genes in six experiments. Use at least
        the four time series, `alpha`, `cdc15`, `cdc28` and `elu`, and 5×5 units or more. Most rows have gaps: fill them
        or skip them in distances, but do not drop the rows.
      ru: |
        В `yeast.csv` (в R — `data(yeast)` и `supersom`) записана активность 800 генов в шести опытах. Возьмите хотя бы четыре
        временных ряда — `alpha`, `cdc15`, `cdc28` и `elu` — и сетку не менее 5×5. В большинстве строк есть пропуски: заполните
        их или не учитывайте в расстояниях, но сами строки не удаляйте.
    data: yeast
    min_units: 25
    checks:
      architecture: 3
      # Worth more than Europe, whose 28 rows a barely trained map can fit by luck.
      map:
        points: 40
        needs:
          quantisation_error: {margin: 1, limit: 0.82, zero: 0.89}
          topographic_error: {margin: 1, limit: 0.65, zero: 0.85}
        hint: &train
          en: Scale the columns and train for more steps. If the map is not ordered, start with a wider neighbourhood.
          ru: Отмасштабируйте столбцы и увеличьте число шагов. Если карта не упорядочена, начните с большего радиуса соседства.
      clusters: &clusters
        kind: quality
        points: 4
        title: {en: Clusters, ru: Кластеры}
        needs: {largest_cluster: {margin: 1, limit: 0.9}}
        hint:
          en: Ward's method or k-means gives more even clusters than complete linkage does.
          ru: Метод Уорда или k-средних даёт более ровные кластеры, чем метод полной связи.
      reported: 4
  europe:
    kind: map
    title: {en: Europe, ru: Европа}
    statement:
      en: |
        `europe.csv` holds seven indicators of 28 countries. **Scale the columns**, and use 3×3 units or more.
      ru: |
        В `europe.csv` — семь показателей 28 стран. **Отмасштабируйте столбцы** и возьмите сетку не менее 3×3.
    data: europe
    checks:
      architecture: 3
      map:
        points: 20
        needs:
          quantisation_error: {margin: 1, limit: 0.68}
          topographic_error: {margin: 1, limit: 0.7, zero: 0.9}
        hint: *train
      scaling:
        kind: quality
        points: 3
        title: {en: Scaled data, ru: Масштабирование данных}
        needs: {widest_column: {margin: 1, limit: 0.5}}
        hint: {en: Standardise each column before training., ru: Стандартизуйте каждый столбец перед обучением.}
      clusters: *clusters
      reported: 4
checks:
  runs: 5
  write-up: {points: 10, words: 60, figures: 2}
