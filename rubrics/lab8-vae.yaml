name: lab8-vae
title: {en: A variational autoencoder, ru: Вариационный автокодировщик}
limits: {seconds: 2400, memory_mb: 4096}
write_up:
  - {en: The model and its loss, ru: Модель и функция потерь}
  - {en: How the settings were chosen, ru: Как подобраны параметры обучения}
  - {en: Reconstructed and generated digits, ru: Восстановленные и сгенерированные цифры}
tasks:
  vae:
    kind: vae
    title: {en: Digits, ru: Цифры}
    statement:
      en: |
        Train a variational autoencoder on MNIST (`mnist.npz`, or `keras.datasets.mnist`), with a code of at most
        {{max_latent}} numbers and a standard normal prior. Tune the training for a good reconstruction.

        We check three things: withheld digits come back from their mean codes; those codes keep to the prior; and codes
        drawn from the prior give readable digits of every class. A plain autoencoder does only the first.

        Hints: sum both terms of the loss over a picture, and average only over the batch. Dense layers, a code of 4 to 16
        numbers and a few epochs are enough. In Keras 3, draw the noise in a layer of your own; `keras.backend` no longer can.
      ru: |
        Обучите вариационный автокодировщик на MNIST (`mnist.npz` или `keras.datasets.mnist`) с кодом не длиннее
        {{max_latent}} чисел и стандартным нормальным априорным распределением. Подберите параметры
        обучения так, чтобы реконструкция была качественной.

        Мы проверяем три вещи: отложенные цифры восстанавливаются по средним значениям кодов; эти коды согласуются с априорным
        распределением; коды, взятые из него случайно, дают читаемые цифры всех классов. Обычный автокодировщик умеет только первое.

        Подсказки: оба слагаемых функции потерь суммируйте по изображению, а усредняйте только по пакету. Достаточно полносвязных
        слоёв, кода из 4–16 чисел и нескольких эпох. В Keras 3 шум нужно брать в собственном слое: `keras.backend` этого больше не умеет.
    data: {source: mnist, withhold: 5000}
    checks:
      architecture: 5
      reconstruction:
        points: 25
        needs: {reconstruction: &rebuilt {margin: 1, limit: 0.8}}
        hint:
          en: Train longer, or widen the code. If all digits come back as one blur, the divergence weighs too much in the loss.
          ru: Обучайте дольше или удлините код. Если все цифры превращаются в одно пятно, у дивергенции слишком большой вес в функции потерь.
      prior:
        kind: quality
        points: 20
        title: {en: Codes near the prior, ru: Близость кодов к априорному распределению}
        needs:
          prior_gap: &near {margin: 1, limit: 1.5, zero: 5}
          # An untrained encoder's codes are small too.
          reconstruction: *rebuilt
        hint: &divergence
          en: Sample the code during training, and add its Kullback-Leibler divergence from the prior to the loss.
          ru: При обучении сэмплируйте код и добавьте к функции потерь его дивергенцию Кульбака — Лейблера от априорного распределения.
      generation:
        points: 30
        needs:
          generation: {margin: 1, limit: 0.35, zero: 0.1}
          # With a code of two numbers, a plain autoencoder draws digits from any point.
          prior_gap: *near
        hint: *divergence
      reported: 5
checks:
  runs: 5
  write-up: {points: 10, words: 60}
