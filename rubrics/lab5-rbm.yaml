name: lab5-rbm
title: {en: Restricted Boltzmann machines, ru: Ограниченные машины Больцмана}
statement:
  en: |
    Take ten different pictures of your own and hand them in beside the code, or use those in `photos/`. Make them grey,
    100×100, with brightness from 0 to 1.

    We send each picture up to the code and back, with probabilities and no sampling. The result must correlate with its
    original clearly better than the mean of your pictures does. At least half of the results must be more like
    their own original than like any other.

    Default settings give only a grey blur. With contrastive divergence written by hand, start from 50 hidden units, a
    learning rate of 0.05 and 300 passes; with `BernoulliRBM`, from 256 units, 0.01 and 500. Keep to 1,000 units or fewer.
    Invert drawings on white, so that the background is 0. A machine of your own is handed in as `(weights, visible_bias, hidden_bias)`.
  ru: |
    Возьмите десять разных изображений и приложите их к коду или воспользуйтесь папкой `photos/`. Переведите их в оттенки
    серого, к размеру 100×100 и к яркости от 0 до 1.

    Мы пропускаем каждое изображение до кода и обратно, по вероятностям, без сэмплирования. Результат должен коррелировать
    с оригиналом заметно лучше, чем среднее ваших изображений. Хотя бы половина результатов должна походить
    на свой оригинал больше, чем на любой другой.

    С настройками по умолчанию получится лишь серое пятно. Если вы пишете контрастивную дивергенцию сами, начните с 50 скрытых
    нейронов, скорости обучения 0,05 и 300 проходов; для `BernoulliRBM` — с 256 нейронов, 0,01 и 500. Не берите больше 1000 нейронов.
    Рисунки на белом фоне инвертируйте, чтобы фон стал нулевым. Собственная машина сдаётся как `(weights, visible_bias, hidden_bias)`.
limits: {seconds: 1200}
write_up:
  - {en: Originals and reconstructions for the machine and for the stack, ru: Оригиналы и реконструкции для машины и для стека}
  - {en: The two compared as ways to reduce dimension, ru: Их сравнение как способов понижения размерности}
tasks:
  single:
    kind: rbm
    title: {en: One machine, ru: Одна машина}
    statement:
      en: Train a machine with fewer hidden units than pixels, and tune it until the pictures come back recognisable.
      ru: Обучите машину, в которой скрытых нейронов меньше, чем пикселей, и подберите параметры так, чтобы изображения были узнаваемы.
    data: photos
    checks:
      reconstruction: &rebuilt
        points: 34
        needs:
          gain: {margin: 1, limit: 0.5}
          recognised: {margin: 1, limit: 0.5}
        hint:
          en: If the reconstructions all look alike, train for more passes, with more hidden units or another learning rate.
          ru: Если все реконструкции похожи друг на друга, увеличьте число проходов или скрытых нейронов либо измените скорость обучения.
      reported: 5
  stack:
    kind: rbm
    title: {en: A stack, ru: Стек}
    statement:
      en: |
        Train two or more machines on the same pictures, each learning the hidden probabilities of the one below. The upper
        ones are small and need more training: try a rate of 0.1 or more and 1,500 passes, and do not narrow the code too fast.
      ru: |
        На тех же изображениях обучите две машины или больше; каждая учится на вероятностях скрытого слоя предыдущей. Верхние машины
        малы и учатся дольше: попробуйте скорость от 0,1 и 1500 проходов и не сужайте код слишком быстро.
    data: photos
    stack: true
    checks:
      # Worth more than the single machine, so that one machine alone does not pass.
      reconstruction: {<<: *rebuilt, points: 40}
      reported: 5
checks:
  runs: 5
  write-up: {points: 11, words: 60}
