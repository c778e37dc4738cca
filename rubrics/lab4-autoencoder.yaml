name: lab4-autoencoder
title: {en: An autoencoder for letters, ru: Автокодировщик букв}
variants: 10
write_up:
  - {en: How the data was prepared, ru: Подготовка данных}
  - {en: Why this architecture, ru: Обоснование архитектуры}
  - {en: A diagram of the network, ru: Схема сети}
  - {en: Originals beside their reconstructions, ru: Исходные и восстановленные буквы}
tasks:
  letters:
    kind: autoencoder
    title: {en: Letters, ru: Буквы}
    statement:
      en: |
        `{{name}}.csv` (in R, `snnsData${{name}}.pat`) holds the 26 Latin letters, one a row, as zeros and ones. The first
        35 columns draw the letter, 7 rows of 5. Train an autoencoder on all the columns, or on the first 35 or 40, and
        compress as far as the letters stay readable.

        Every letter must come back nearest to itself, with 99% of the pixels right. The code is the narrowest cut
        through the network; a width of 10 or less earns full marks.
      ru: |
        В файле `{{name}}.csv` (в R — `snnsData${{name}}.pat`) 26 латинских букв, по одной в строке, из нулей и единиц. Первые
        35 столбцов рисуют букву: 7 строк по 5 точек. Обучите автокодировщик на всех столбцах либо на первых 35 или 40
        и сожмите буквы настолько, чтобы они ещё читались.

        Каждая восстановленная буква должна быть ближе всего к самой себе, а 99% точек — верными. Код — это самое узкое
        сечение сети; за ширину 10 и меньше ставится полный балл.
    first_columns: [35, 40]
    picture: [7, 5]
    variants:
      - {data: letters_auto, say: {name: letters_auto}}
      - {data: artmap_test, say: {name: artmap_test}}
    checks:
      architecture: 10
      reconstruction:
        points: 45
        needs: &readable
          pixels: {limit: 0.99, zero: 0.9}
          nearest: {limit: 1, zero: 0.5}
        hint: &hint
          en: Train longer, with sigmoid outputs and a code of 8 to 10 units.
          ru: Обучайте дольше, с сигмоидой на выходе и кодом из 8–10 нейронов.
      compression:
        points: 25
        needs: {code_width: {margin: 1, limit: 10}, <<: *readable}
        hint: *hint
      reported: 7
checks:
  runs: 5
  write-up: 8
