name: practice6-forecast
title: {en: Forecasting drug sales, ru: Прогноз продаж лекарств}
statement:
  en: The course gives this practice only a title. The task is our own.
  ru: В курсе у этого практического занятия есть только название. Задание составлено нами.
write_up:
  - {en: How the data was prepared, ru: Подготовка данных}
  - {en: Why this architecture, ru: Обоснование архитектуры}
  - {en: The forecast plotted against the series, ru: График прогноза и ряда}
  - {en: Conclusions, ru: Выводы}
tasks:
  forecast:
    kind: forecast
    title: {en: Forecast, ru: Прогноз}
    statement:
      en: |
        `{{file}}` holds {{length}} months of sales of drugs against diabetes in Australia; we keep the {{tail}} that follow.
        Train a network with **one hidden layer** to predict the next value from a window of at most {{history}} values.
        
        We compare its root mean squared error, one step ahead, with a naive forecast's: on the given series, the better of
        the last value and the last year's mean; on the part that we kept, the last value. The swings grow with the level,
        so try the logarithm.
      ru: |
        В файле `{{file}}` — месячные продажи лекарств от диабета в Австралии; число значений: {{length}}. Следующие значения
        (их {{tail}}) мы оставили себе. Обучите сеть с **одним скрытым слоем** предсказывать следующее значение по окну шириной
        не больше {{history}}.
        
        Мы сравниваем корень из среднеквадратичной ошибки прогноза на шаг вперёд с ошибкой наивного прогноза: на выданном
        ряде это лучшее из последнего значения и среднего за год, на скрытой части — последнее значение. Колебания растут
        вместе с уровнем, поэтому попробуйте логарифм.
    data: {source: a10, withhold: 24}
    history: 36
    architecture: {max_hidden: 1}
    checks:
      architecture: 10
      loss:
        points: 58
        needs: {fit_ratio: {limit: 0.7}}
      tail:
        kind: loss
        title: {en: Loss on the withheld tail, ru: Ошибка на скрытой части ряда}
        points: 7
        needs: {tail_ratio: {margin: 1.1, limit: 1.2, zero: 3}, fit_ratio: {limit: 0.7}}
      reported: 10
checks:
  runs: 5
  write-up: {points: 10, words: 40}
