name: lab9-next-word
title: {en: The next word, ru: Следующее слово}
variants: [1, 2]
variant_by: choice
limits: {seconds: 1800, memory_mb: 4096}
write_up:
  - {en: The network's summary, ru: Структура сети}
  - {en: Curves of loss and accuracy, ru: Графики потерь и точности}
  - {en: Samples of generated text, ru: Примеры сгенерированного текста}
tasks:
  words:
    kind: next-word
    title: {en: The next word, ru: Следующее слово}
    statement:
      en: |
        Choose a text with **at least {{min_words}} different words**, and hand it in beside the code or inside it; or take a
        part of `pushkin-saltan.txt`, `pushkin-onegin.txt` or `shakespeare-sonnets.txt`. Build a network on the **{{cell}}** cell
        that predicts the next word from the few before it (three will do). Train it on the whole corpus to the best accuracy
        that you can, and generate text with it. You choose the variant: 1 is LSTM, 2 is GRU.

        We measure accuracy on your corpus, counting a repeated phrase once, between what the commonest word scores and the
        best that the corpus allows.

        Hints: one or two thousand words are learnt in a minute, and a whole book is not. Hold nothing out for validation.
        Import `Tokenizer` from `tensorflow.keras.preprocessing.text`: plain `keras` no longer has it. Report the accuracy
        that `model.evaluate` gives on all the windows.
      ru: |
        Выберите текст, в котором **не менее {{min_words}} разных слов**, и приложите его к коду или вставьте в код; можно взять
        часть `pushkin-saltan.txt`, `pushkin-onegin.txt` или `shakespeare-sonnets.txt`. Постройте сеть на основе **{{cell}}**,
        которая предсказывает слово по нескольким предыдущим (достаточно трёх). Обучите её на всём корпусе до наибольшей
        точности и сгенерируйте с её помощью текст. Вариант выбираете вы: 1 — LSTM, 2 — GRU.

        Мы измеряем точность на вашем корпусе, считая повторяющуюся фразу один раз, по шкале от результата самого частого
        слова до наилучшего возможного на этом корпусе.

        Подсказки: одна-две тысячи слов выучиваются за минуту, целая книга — нет. Не откладывайте ничего для валидации.
        Импортируйте `Tokenizer` из `tensorflow.keras.preprocessing.text`: в самом `keras` его больше нет. В отчёте укажите
        точность, которую даёт `model.evaluate` на всех окнах.
    # The choice is free, so either cell is accepted under either number.
    variants: [{say: {cell: LSTM}}, {say: {cell: GRU}}]
    data: [pushkin-saltan, pushkin-onegin, shakespeare-sonnets]
    checks:
      architecture: 15
      accuracy:
        points: 60
        needs: {learnt: {margin: 1, limit: 0.75}}
        hint:
          en: Train for more epochs or at a higher rate, or take a shorter text. `corpus` must be the very text that you trained on.
          ru: Увеличьте число эпох или скорость обучения либо возьмите текст покороче. В `corpus` должен быть именно тот текст, на котором шло обучение.
      reported: 10
checks:
  runs: 5
  write-up: {points: 10, words: 50}
