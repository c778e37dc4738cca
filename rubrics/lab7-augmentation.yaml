name: lab7-augmentation
title: {en: Augmentation and a convolutional network, ru: Аугментация и свёрточная сеть}
limits: {seconds: 2400, memory_mb: 4096}
write_up:
  - {en: Every parameter of the generator shown, ru: Показано действие каждого параметра генератора}
  - {en: Which parameters are the most effective, ru: Какие параметры наиболее эффективны}
  - {en: "Feature maps (a bonus)", ru: "Карты признаков (дополнительно)"}
tasks:
  pets:
    kind: pictures
    title: {en: Cats and dogs, ru: Кошки и собаки}
    statement:
      en: |
        The folders `pets/cat` and `pets/dog` hold 100 photographs each. Show what each setting of augmentation does to a
        picture (with Keras's `ImageDataGenerator`, or in your own code), and say which help most. Then train a small network
        with **convolution and pooling** on augmented pictures. As a bonus, show its feature maps.

        We measure on withheld photographs, resized whole to your network's input; your copy has repeats in their place.
        You may hand in two folders of your own pictures instead; the teacher then judges the result.

        Hints: 48×48 in colour is enough, with pixels divided by 255 and 20 epochs. Import the generator from
        `tensorflow.keras.preprocessing.image`: plain `keras` no longer has it. Do not augment the test pictures.
      ru: |
        В папках `pets/cat` и `pets/dog` лежит по 100 фотографий. Покажите, как действует на изображение каждый параметр
        аугментации (с помощью `ImageDataGenerator` из Keras или собственного кода), и скажите, какие полезнее всего. Затем обучите
        на аугментированных изображениях небольшую сеть со **свёрткой и пулингом**. Дополнительно покажите её карты признаков.

        Мы проверяем сеть на отложенных фотографиях, целиком приведённых к размеру её входа; в вашей копии на их месте стоят
        повторы. Можно приложить к работе и две папки собственных изображений; тогда результат оценит преподаватель.

        Подсказки: достаточно цветных изображений 48×48 с пикселями, делёнными на 255, и 20 эпох. Импортируйте генератор из
        `tensorflow.keras.preprocessing.image`: в самом `keras` его больше нет. Тестовые изображения не аугментируйте.
    data: {source: pets, withhold: 0.35}
    checks:
      architecture: 10
      confusion-matrix:
        points: 55
        needs:
          balanced_accuracy: {margin: 1.1, limit: 0.72}
          # On so few withheld pictures, a network that has learnt nothing is sometimes lucky.
          given_accuracy: {margin: 1, limit: 0.72, zero: 0.62}
        hint:
          en: Divide the pixels by 255, keep the colour, augment gently and train for more epochs.
          ru: Разделите пиксели на 255, сохраните цвет, сделайте аугментацию умеренной и увеличьте число эпох.
      augmentation:
        kind: quality
        points: 10
        title: {en: Augmented samples, ru: Аугментированные примеры}
        needs: {augmented: {margin: 1, limit: 0.7}}
        hint:
          en: The copies must be made from the first picture, and differ from it and from each other.
          ru: Копии должны быть сделаны из первого изображения и отличаться от него и друг от друга.
      reported: 10
checks:
  runs: 5
  write-up: {points: 10, words: 60}
