name: practice4-objects
title: {en: Classification of objects, ru: Классификация объектов}
statement:
  en: The course gives this practice only a title. The task is our own.
  ru: В курсе у этого практического занятия есть только название. Задание составлено нами.
write_up:
  - {en: How the data was prepared, ru: Подготовка данных}
  - {en: Why this architecture, ru: Обоснование архитектуры}
  - {en: The confusion matrix, ru: Матрица ошибок}
  - {en: Conclusions, ru: Выводы}
tasks:
  wines:
    kind: classification
    title: {en: Wines, ru: Вина}
    statement:
      en: |
        `wines.csv` holds 13 chemical measurements of 177 Italian wines, and in `vintage` the grape of each. Hold out a
        test part, and train a network to tell the grape. The columns differ a thousandfold in range, so scale them.
        
        We measure the mean recall over the three classes on wines that your copy lacks; it has repeats of others in their place.
      ru: |
        В файле `wines.csv` — 13 химических показателей 177 итальянских вин и сорт винограда в столбце `vintage`. Отложите
        тестовую часть и обучите сеть определять сорт. Столбцы различаются по величине в тысячу раз, поэтому масштабируйте их.
        
        Мы измеряем среднюю полноту по трём классам на винах, которых в вашей копии нет: на их месте стоят повторы других.
    data: {source: wines, withhold: 0.3}
    floor_method: constant
    checks:
      architecture: 10
      confusion-matrix:
        points: 65
        needs:
          balanced_accuracy: {limit: 0.88, zero: 0.7}
      reported: {points: 10, claims: [architecture, accuracy, confusion_matrix]}
checks:
  runs: 5
  write-up: {points: 10, words: 40}
