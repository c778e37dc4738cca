name: practice8-digits
title: {en: Recognition of digits, ru: Распознавание цифр}
statement:
  en: The course gives this practice only a title. The task is our own.
  ru: В курсе у этого практического занятия есть только название. Задание составлено нами.
write_up:
  - {en: How the data was prepared, ru: Подготовка данных}
  - {en: Why this architecture, ru: Обоснование архитектуры}
  - {en: The confusion matrix, ru: Матрица ошибок}
  - {en: Conclusions, ru: Выводы}
tasks:
  digits:
    kind: classification
    title: {en: Digits, ru: Цифры}
    statement:
      en: |
        A row of `digits.csv` is a handwritten digit: 8×8 pixels from 0 to 16, then the `digit` itself. Hold out a test part,
        and train a dense network to read them.
        
        We measure accuracy on digits that your copy lacks; it has repeats of others in their place.
      ru: |
        Строка файла `digits.csv` — рукописная цифра: 8×8 пикселей от 0 до 16 и сама цифра в столбце `digit`. Отложите тестовую
        часть и обучите полносвязную сеть распознавать цифры.
        
        Мы измеряем точность на цифрах, которых в вашей копии нет: на их месте стоят повторы других.
    data: {source: digits, withhold: 0.25}
    floor_method: constant
    checks:
      architecture: 10
      confusion-matrix:
        points: 65
        needs:
          accuracy: {limit: 0.93, zero: 0.8}
      reported: {points: 10, claims: [architecture, accuracy, confusion_matrix]}
checks:
  runs: 5
  write-up: {points: 10, words: 40}
