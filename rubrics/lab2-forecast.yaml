name: lab2-forecast
title: {en: Forecasting a time series, ru: Прогноз временного ряда}
variants: 10
write_up:
  - {en: How the data was prepared, ru: Подготовка данных}
  - {en: Why this architecture, ru: Обоснование архитектуры}
  - {en: A diagram of the network, ru: Схема сети}
  - {en: The forecast plotted against the series, ru: График прогноза и ряда}
tasks:
  forecast:
    kind: forecast
    title: {en: Forecast, ru: Прогноз}
    statement:
      en: |
        `{{file}}` holds {{length}} values of a series from the R package fpp2; a season is {{period}} values. We keep
        the {{tail}} that follow. Train a network with **one hidden layer** to predict the next value from a sliding
        window of your choice, of at most {{history}} values.

        We compare its root mean squared error, one step ahead, with a naive forecast's. On the given series that is the
        best of the last value, the mean of the last season and the mean of all; on the part that we kept, the last value.
        Scale the series, take a window of a season or more (for `calls`, an hour), and after trying a split, refit on
        the whole series.
      ru: |
        В файле `{{file}}` — ряд из пакета fpp2 для R; число значений: {{length}}, длина сезона: {{period}}. Следующие
        значения (их {{tail}}) мы оставили себе. Обучите сеть с **одним скрытым слоем** предсказывать следующее значение
        по скользящему окну. Ширину окна выберите сами, но не больше {{history}}.

        Мы сравниваем корень из среднеквадратичной ошибки прогноза на шаг вперёд с ошибкой наивного прогноза. На выданном
        ряде это лучший из трёх: последнее значение, среднее за последний сезон и среднее всего ряда; на скрытой части —
        последнее значение. Масштабируйте ряд, берите окно не короче сезона (для `calls` — часа), а после пробы
        с разбиением обучите сеть на всём ряде.
    architecture: {max_hidden: 1}
    history: 48
    variants:
      - data: {source: auscafe, withhold: 24}
      - {data: {source: austourists, withhold: 12}, history: 20}
      - {data: {source: calls, withhold: 845}, history: 850}
      - data: {source: debitcards, withhold: 24}
      - data: {source: resshort, withhold: 24}
      - data: {source: elecequip, withhold: 24}
      - data: {source: qauselec, withhold: 12}
      - data: {source: qcement, withhold: 12}
      - data: {source: qgas, withhold: 12}
      - data: {source: visshort, withhold: 24}
    checks:
      architecture: 10
      loss:
        points: 60
        needs: {fit_ratio: {margin: 1.05, limit: 0.9}}
      tail:
        kind: loss
        title: {en: Loss on the withheld tail, ru: Ошибка на скрытой части ряда}
        points: 10
        needs: {tail_ratio: {margin: 1.1, limit: 1, zero: 3}, fit_ratio: {margin: 1.05, limit: 0.9}}
      reported: 7
checks:
  runs: 5
  write-up: 8
