name: adaline
title: {en: ADALINE and training methods, ru: ADALINE и методы обучения}
statement:
  en: |
    Write these functions in NumPy, with these very names for them and their arguments. We call them on numbers of our own
    and compare the answers. Only the first task is the course's; the others were made for this grader from its theory.
  ru: |
    Напишите эти функции на NumPy, сохранив их имена и имена аргументов. Мы вызываем их на собственных числах и сравниваем
    ответы. Из курса взято только первое задание; остальные составлены для этой проверки по его теоретической части.
write_up:
  - {en: Outputs and weights and error plotted by cycle, ru: "Графики выходов, весов и ошибки по циклам"}
  - {en: The methods compared, ru: Сравнение методов}
tasks:
  adapt:
    kind: exact
    title: {en: The Widrow-Hoff rule, ru: Правило Уидроу — Хоффа}
    statement:
      en: |
        `adapt(inputs, targets, weights, bias, rate, bias_rate, cycles)` adapts one linear neuron. `inputs` has a sample in
        each row. For each sample p in turn, take the error e = t − (w·p + b), then add `rate`·e·p to the weights and
        `bias_rate`·e to the bias. Return `(weights, bias, mse)`, the last being the mean of e² in the last cycle.

        For `P` and `T` below, from zero, at rates 0.2 and 0, cycle 30 gives 0.0017176. Plot the outputs, weights and error by cycle.
      ru: |
        `adapt(inputs, targets, weights, bias, rate, bias_rate, cycles)` адаптирует один линейный нейрон. В каждой строке `inputs` —
        один пример. Для каждого примера p по очереди найдите ошибку e = t − (w·p + b), затем прибавьте `rate`·e·p к весам и
        `bias_rate`·e к смещению. Верните `(weights, bias, mse)`, где последнее — среднее e² в последнем цикле.

        Для приведённых ниже `P` и `T`, с нулевых весов и при скоростях 0,2 и 0, в 30-м цикле получается 0,0017176. Постройте
        графики выходов, весов и ошибки по циклам.
    function: adapt
    cases:
      - title: {en: The example, ru: Пример}
        shown: true
        arguments:
          inputs: {array: [[-1, 1], [-0.3333333333333333, 0.25], [0.5, 0], [0.16666666666666666, 0.6666666666666666]]}
          targets: {array: [-1, -0.4166666666666667, 1, 1]}
          weights: {array: [0.0, 0.0]}
          bias: 0.0
          rate: 0.2
          bias_rate: 0.0
          cycles: 30
      - title: {en: One cycle with a fixed bias, ru: Один цикл с постоянным смещением}
        repeat: 3
        arguments: &samples
          inputs: {random: [6, 3]}
          targets: {random: [6]}
          weights: {random: [3]}
          bias: {random: []}
          rate: &rate {random: [], low: 0.05, high: 0.3}
          bias_rate: 0.0
          cycles: 1
      - title: {en: Several cycles with a moving bias, ru: Несколько циклов с настройкой смещения}
        repeat: 4
        arguments: {<<: *samples, bias_rate: *rate, cycles: {random: [], low: 2, high: 9, whole: true}}
    checks:
      exact: &exact
        points: 49
        needs: {right: {}}
        hint: {en: Compare your code with the statement step by step., ru: Сверьте код с условием шаг за шагом.}
  nguyen_widrow:
    kind: exact
    title: {en: Nguyen-Widrow initialisation, ru: Инициализация Нгуена — Уидроу}
    statement:
      en: |
        `nguyen_widrow(directions)` gets random rows, one for each of S neurons with R inputs. Stretch every row to the length
        β = 0.7·S^(1/R). The biases run evenly from −β to β, each then multiplied by the sign of its neuron's first weight.
        Return `(weights, biases)`.
      ru: |
        `nguyen_widrow(directions)` получает случайные строки, по одной на каждый из S нейронов с R входами. Приведите каждую строку
        к длине β = 0,7·S^(1/R). Смещения равномерно идут от −β до β, и каждое умножается на знак первого веса своего нейрона.
        Верните `(weights, biases)`.
    function: nguyen_widrow
    cases:
      - {title: {en: One input, ru: Один вход}, repeat: 2, arguments: {directions: {random: [5, 1]}}}
      - {title: {en: Three inputs, ru: Три входа}, repeat: 3, arguments: {directions: {random: [4, 3]}}}
    checks: &step
      exact: {<<: *exact, points: 6}
  gd:
    kind: exact
    title: {en: Gradient descent, ru: Градиентный спуск}
    statement:
      en: "`gd_step(weights, gradient, rate)` returns the weights moved against the gradient by `rate` times it."
      ru: "`gd_step(weights, gradient, rate)` возвращает веса, из которых вычтен градиент, умноженный на `rate`."
    function: gd_step
    cases:
      - repeat: 4
        arguments: {weights: &vector {random: [5]}, gradient: *vector, rate: *rate}
    checks: *step
  gdm:
    kind: exact
    title: {en: Descent with momentum, ru: Спуск с моментом}
    statement:
      en: |
        `gdm_step(weights, gradient, previous_change, rate, momentum)` changes the weights by
        `momentum`·`previous_change` − (1 − `momentum`)·`rate`·`gradient`, and returns `(weights, change)`.
      ru: |
        `gdm_step(weights, gradient, previous_change, rate, momentum)` изменяет веса на
        `momentum`·`previous_change` − (1 − `momentum`)·`rate`·`gradient` и возвращает `(weights, change)`.
    function: gdm_step
    cases:
      - repeat: 4
        arguments:
          {weights: *vector, gradient: *vector, previous_change: *vector, rate: *rate, momentum: {random: [], low: 0.5, high: 0.95}}
    checks: *step
  rprop:
    kind: exact
    title: Rprop
    statement:
      en: |
        `rprop_step(weights, gradient, previous_gradient, steps)` keeps a step for each weight. Multiply it by 1.2 where the
        gradient has kept its sign and by 0.5 where it has changed it; leave it where either gradient is zero; and hold it between
        0.000001 and 50. Then move each weight by its step against the sign of its gradient. Return `(weights, steps)`.
      ru: |
        `rprop_step(weights, gradient, previous_gradient, steps)` хранит свой шаг для каждого веса. Умножьте его на 1,2 там, где градиент
        сохранил знак, и на 0,5 там, где сменил; не меняйте там, где один из градиентов равен нулю; удерживайте его между 0,000001 и 50.
        Затем сдвиньте каждый вес на его шаг против знака градиента. Верните `(weights, steps)`.
    function: rprop_step
    tolerance: 1.0e-8
    cases:
      - title: {en: Ordinary steps, ru: Обычные шаги}
        repeat: 3
        arguments: &signs {weights: *vector, gradient: *vector, previous_gradient: *vector, steps: {random: [5], low: 0.01}}
      - title: {en: Zero gradients, ru: Нулевые градиенты}
        arguments: {<<: *signs, gradient: {array: [0, 0.4, 0, -0.2, 0.1]}, previous_gradient: {array: [0.3, 0, 0, 0, 0.7]}}
      - title: {en: Steps at their bounds, ru: Шаги на границах}
        arguments:
          weights: *vector
          gradient: {array: [0.5, 0.4, -0.1, -0.2, 0.1]}
          previous_gradient: {array: [0.3, -0.6, -0.9, 0.2, 0.7]}
          steps: {array: [45, 0.0000012, 50, 50, 0.000001]}
    checks: *step
  fletcher_reeves:
    kind: exact
    title: {en: Fletcher-Reeves, ru: Метод Флетчера — Ривса}
    statement:
      en: |
        `fletcher_reeves_step(weights, gradient, previous_gradient, previous_direction, rate)` takes the direction
        −`gradient` + β·`previous_direction`, where β is the squared length of the gradient over that of the previous one. It
        moves the weights by `rate` times the direction, and returns `(weights, direction)`.
      ru: |
        `fletcher_reeves_step(weights, gradient, previous_gradient, previous_direction, rate)` выбирает направление
        −`gradient` + β·`previous_direction`, где β — отношение квадрата длины градиента к квадрату длины предыдущего. Она прибавляет
        к весам направление, умноженное на `rate`, и возвращает `(weights, direction)`.
    function: fletcher_reeves_step
    cases:
      - repeat: 4
        arguments: {weights: *vector, gradient: *vector, previous_gradient: *vector, previous_direction: *vector, rate: *rate}
    checks: *step
  levenberg_marquardt:
    kind: exact
    title: {en: Levenberg-Marquardt, ru: Метод Левенберга — Марквардта}
    statement:
      en: |
        `levenberg_marquardt_step(weights, jacobian, errors, mu)` returns w − (JᵀJ + μI)⁻¹Jᵀe. Row q of the Jacobian holds the
        derivatives of error q by the weights.
      ru: |
        `levenberg_marquardt_step(weights, jacobian, errors, mu)` возвращает w − (JᵀJ + μI)⁻¹Jᵀe. В строке q якобиана стоят
        производные ошибки q по весам.
    function: levenberg_marquardt_step
    cases:
      - repeat: 4
        arguments: {weights: *vector, jacobian: {random: [8, 5]}, errors: {random: [8]}, mu: *rate}
    checks: *step
checks:
  runs: 5
  write-up: {points: 10, words: 50}
