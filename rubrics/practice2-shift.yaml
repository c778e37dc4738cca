name: practice2-shift
title: {en: The direction of a shift, ru: Направление сдвига}
write_up:
  - {en: The network's topology, ru: Топология сети}
  - {en: "Inputs, expected and obtained outputs", ru: "Входы, ожидаемые и полученные выходы"}
  - {en: Conclusions, ru: Выводы}
tasks:
  shift:
    kind: patterns
    title: {en: Shift, ru: Сдвиг}
    statement:
      en: |
        A row has eight bits: a 4-bit code, then the same code shifted cyclically by one place, to the left or to the right.
        Train a network to tell the direction; which of the two is 1 is your choice. The codes 0, 5, 10 and 15 look the same
        shifted either way, so leave them out. All of the other 24 rows must be right.
      ru: |
        В строке восемь битов: четырёхбитный код и тот же код после циклического сдвига на один разряд влево или вправо.
        Обучите сеть определять направление; какое из них считать единицей, решите сами. Коды 0, 5, 10 и 15 при обоих
        сдвигах одинаковы, поэтому их исключите. Остальные 24 строки должны быть верными.
    rows: [
      "00010010", "00011000", "00100100", "00100001", "00110110", "00111001",
      "01001000", "01000010", "01101100", "01100011", "01111110", "01111011",
      "10000001", "10000100", "10010011", "10011100", "10110111", "10111101",
      "11001001", "11000110", "11011011", "11011110", "11101101", "11100111"]
    targets: "01"
    either_way: true
    checks:
      architecture: 10
      accuracy:
        points: 65
        needs: {right: {limit: 1, zero: 0.8}}
      reported: 10
checks:
  runs: 5
  write-up: {points: 10, words: 40, figures: 0}
