name: practice5-compression
title: {en: Compression of data, ru: Сжатие данных}
statement:
  en: The course gives this practice only a title. The task is our own.
  ru: В курсе у этого практического занятия есть только название. Задание составлено нами.
write_up:
  - {en: How the data was prepared, ru: Подготовка данных}
  - {en: Why this architecture, ru: Обоснование архитектуры}
  - {en: Originals beside their reconstructions, ru: Исходные и восстановленные цифры}
  - {en: Conclusions, ru: Выводы}
tasks:
  digits:
    kind: autoencoder
    title: {en: Digits, ru: Цифры}
    statement:
      en: |
        The first 64 columns of `digits.csv` are a handwritten digit: 8×8 pixels from 0 to 16. Train an autoencoder whose
        code, the narrowest cut through the network, has 16 numbers or fewer.
        
        We measure the mean squared error on digits that your copy lacks, as a share of the mean picture's.
      ru: |
        Первые 64 столбца файла `digits.csv` — рукописная цифра: 8×8 пикселей от 0 до 16. Обучите автокодировщик, у которого
        код, то есть самое узкое сечение сети, состоит не более чем из 16 чисел.
        
        Мы измеряем среднеквадратичную ошибку на цифрах, которых в вашей копии нет, как долю ошибки среднего изображения.
    data: {source: digits, withhold: 0.25}
    checks:
      architecture: 10
      reconstruction:
        points: 65
        needs:
          mse_share: {limit: 0.35, zero: 0.8}
          code_width: {margin: 1, limit: 16}
      reported: 10
checks:
  runs: 5
  write-up: {points: 10, words: 40}
