name: practice7-iris
title: {en: Irises, ru: Ирисы}
statement:
  en: The course gives this practice only a title. The task is our own.
  ru: В курсе у этого практического занятия есть только название. Задание составлено нами.
write_up:
  - {en: How the data was prepared, ru: Подготовка данных}
  - {en: Why this architecture, ru: Обоснование архитектуры}
  - {en: The confusion matrix, ru: Матрица ошибок}
  - {en: Conclusions, ru: Выводы}
tasks:
  iris:
    kind: classification
    title: {en: Irises, ru: Ирисы}
    statement:
      en: |
        `iris.csv` holds four measurements of 150 flowers, and their `species`. Hold out a test part, and train a network
        with **one hidden layer** to tell the species. Two hidden units are enough.
        
        We measure the mean recall over the three species on flowers that your copy lacks; it has repeats of others in their place.
      ru: |
        В файле `iris.csv` — четыре измерения 150 цветков и их вид в столбце `species`. Отложите тестовую часть и обучите сеть
        с **одним скрытым слоем** определять вид. Двух скрытых нейронов достаточно.
        
        Мы измеряем среднюю полноту по трём видам на цветках, которых в вашей копии нет: на их месте стоят повторы других.
    data: {source: iris, withhold: 0.3}
    floor_method: constant
    architecture: {max_hidden: 1}
    checks:
      architecture: 10
      confusion-matrix:
        points: 65
        needs:
          balanced_accuracy: {limit: 0.86, zero: 0.72}
      reported: {points: 10, claims: [architecture, accuracy, confusion_matrix]}
checks:
  runs: 5
  write-up: {points: 10, words: 40}
