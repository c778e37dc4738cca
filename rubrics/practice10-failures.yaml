name: practice10-failures
title: {en: Failures of network equipment, ru: Отказы сетевого оборудования}
statement:
  en: The course gives this practice only a title. The task is our own.
  ru: В курсе у этого практического занятия есть только название. Задание составлено нами.
write_up:
  - {en: How the data was prepared, ru: Подготовка данных}
  - {en: Why this architecture, ru: Обоснование архитектуры}
  - {en: The confusion matrix, ru: Матрица ошибок}
  - {en: Conclusions, ru: Выводы}
tasks:
  failures:
    kind: classification
    title: {en: Failures, ru: Отказы}
    statement:
      en: |
        `telemetry.csv` holds 4,000 **synthetic** readings of network equipment, and in `state` whether it was `ok` or had a
        `failure`. Hold out a test part, and train a network to tell them. Scale the columns. Failures are rare, so always
        answering `ok` is right nine times in ten, and earns nothing.
        
        We measure the mean recall over the two classes, on fresh readings.
      ru: |
        В файле `telemetry.csv` — 4000 **синтетических** показаний сетевого оборудования; в столбце `state` указано, исправно
        оно (`ok`) или отказало (`failure`). Отложите тестовую часть и обучите сеть различать эти состояния. Масштабируйте
        столбцы. Отказы редки: постоянный ответ `ok` верен в девяти случаях из десяти, но баллов не даёт.
        
        Мы измеряем среднюю полноту по двум классам на новых показаниях.
    data: telemetry
    checks:
      architecture: 10
      confusion-matrix:
        points: 65
        needs:
          balanced_accuracy: {limit: 0.82, zero: 0.68}
      reported: {points: 10, claims: [architecture, accuracy, confusion_matrix]}
checks:
  runs: 5
  write-up: {points: 10, words: 40}
