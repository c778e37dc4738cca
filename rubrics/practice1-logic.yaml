name: practice1-logic
title: {en: A logic function, ru: Логическая функция}
variants: 10
write_up:
  - {en: The network's topology, ru: Топология сети}
  - {en: "Inputs, expected and obtained outputs", ru: "Входы, ожидаемые и полученные выходы"}
  - {en: Conclusions, ru: Выводы}
tasks:
  gate:
    kind: patterns
    title: {en: Gate, ru: Функция}
    statement:
      en: |
        Train a network with four inputs and one output to compute **{{gate}}**, on all 16 rows of its truth table. An answer
        above 0.5 counts as 1. All 16 must be right: a constant answer can be right on 15, and earns nothing. Parity needs a
        hidden layer, and is learnt far more surely by 16 units than by 4.
      ru: |
        Обучите сеть с четырьмя входами и одним выходом вычислять **{{gate}}** по всем 16 строкам таблицы истинности. Ответ
        больше 0,5 считается единицей. Верными должны быть все 16 строк: постоянный ответ бывает верен в 15, но баллов
        не даёт. Для чётности нужен скрытый слой, причём 16 нейронов обучаются куда надёжнее, чем 4.
    bits: 4
    architecture: {min_hidden: 0}
    variants:
      - {targets: "0000000000000001", say: {gate: {en: AND, ru: И}}}
      - {targets: "1111111111111110", say: {gate: {en: NAND, ru: И-НЕ}}}
      - {targets: "0111111111111111", say: {gate: {en: OR, ru: ИЛИ}}}
      - {targets: "1000000000000000", say: {gate: {en: NOR, ru: ИЛИ-НЕ}}}
      - {targets: "0110100110010110", say: {gate: {en: XOR (1 for an odd number of ones), ru: исключающее ИЛИ (1 при нечётном числе единиц)}}}
      - {targets: "1001011001101001", say: {gate: {en: XNOR (1 for an even number of ones), ru: исключающее ИЛИ-НЕ (1 при чётном числе единиц)}}}
      - {targets: "0000000100000000", say: {gate: {en: AND with the first input inverted, ru: И с инверсией первого входа}}}
      - {targets: "1111111011111111", say: {gate: {en: NAND with the first input inverted, ru: И-НЕ с инверсией первого входа}}}
      - {targets: "1111111101111111", say: {gate: {en: OR with the first input inverted, ru: ИЛИ с инверсией первого входа}}}
      - {targets: "0000000010000000", say: {gate: {en: NOR with the first input inverted, ru: ИЛИ-НЕ с инверсией первого входа}}}
    checks:
      architecture: 10
      accuracy:
        points: 65
        needs: {right: {limit: 1, zero: 0.9375}}
      reported: 10
checks:
  runs: 5
  write-up: {points: 10, words: 40, figures: 0}
