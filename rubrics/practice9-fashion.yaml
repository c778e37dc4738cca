name: practice9-fashion
title: {en: Recognition of images, ru: Распознавание изображений}
statement:
  en: The course gives this practice only a title. The task is our own.
  ru: В курсе у этого практического занятия есть только название. Задание составлено нами.
limits: {seconds: 1800, memory_mb: 4096}
write_up:
  - {en: How the data was prepared, ru: Подготовка данных}
  - {en: Why this architecture, ru: Обоснование архитектуры}
  - {en: The confusion matrix, ru: Матрица ошибок}
  - {en: Conclusions, ru: Выводы}
tasks:
  clothes:
    kind: classification
    title: {en: Clothes, ru: Одежда}
    statement:
      en: |
        Train a network to tell the ten kinds of clothing in Fashion-MNIST (`keras.datasets.fashion_mnist`, or
        `fashion-mnist.npz`). It may be dense or convolutional. An `answer` function gets flat rows of 784 pixels from 0 to 255.
        
        We measure accuracy on pictures that your copy lacks; it has repeats of others in their place.
      ru: |
        Обучите сеть различать десять видов одежды из Fashion-MNIST (`keras.datasets.fashion_mnist` или `fashion-mnist.npz`).
        Сеть может быть полносвязной или свёрточной. Функция `answer` получает плоские строки из 784 пикселей от 0 до 255.
        
        Мы измеряем точность на изображениях, которых в вашей копии нет: на их месте стоят повторы других.
    data: {source: fashion-mnist, withhold: 4000}
    architecture: {allow: [dense, conv, pool]}
    checks:
      architecture: 10
      confusion-matrix:
        points: 65
        needs:
          accuracy: {margin: 1.15}
      reported: {points: 10, claims: [architecture, accuracy, confusion_matrix]}
checks:
  runs: 5
  write-up: {points: 10, words: 40}
