name: lab3-vertebral
title: {en: Diagnosis of the spine, ru: Диагностика заболеваний позвоночника}
write_up:
  - {en: How the data was prepared, ru: Подготовка данных}
  - {en: Why this architecture, ru: Обоснование архитектуры}
  - {en: A diagram of the network, ru: Схема сети}
  - {en: The confusion matrix, ru: Матрица ошибок}
tasks:
  diagnosis:
    kind: classification
    title: {en: Diagnosis, ru: Диагноз}
    statement:
      en: |
        `column_3C.dat` describes 310 patients by six measurements of the pelvis and spine, separated by spaces, and a
        diagnosis: `DH` (disk hernia), `SL` (spondylolisthesis) or `NO` (normal). Hold out a test part, and train a
        network to make the diagnosis. An `answer` function may return these names.

        We measure on patients whom your copy lacks; it has repeats of others in their place. What counts is the mean
        recall over the three classes, and that no class is given up.
      ru: |
        В файле `column_3C.dat` — 310 пациентов: шесть измерений таза и позвоночника через пробел и диагноз: `DH` (грыжа
        диска), `SL` (спондилолистез) или `NO` (норма). Отложите тестовую часть и обучите сеть ставить диагноз. Функция
        `answer` может возвращать эти обозначения.

        Мы проверяем сеть на пациентах, которых в вашей копии нет: на их месте стоят повторы других строк. Важна средняя
        полнота по трём классам и то, чтобы ни один класс не был потерян.
    data: {source: vertebral, withhold: 0.3}
    floor_method: constant
    checks:
      architecture: 10
      confusion-matrix:
        points: 65
        needs:
          balanced_accuracy: {margin: 1.1, limit: 0.68, zero: 0.58}
          worst_recall: {margin: 1, limit: 0.25}
      reported: {points: 10, claims: [architecture, accuracy, confusion_matrix]}
checks:
  runs: 5
  write-up: 10
