name: network-simulation
title: {en: Simulating a network, ru: Моделирование нейронной сети}
statement:
  en: |
    NumPy takes the place of MATLAB and Simulink here. A network is a dictionary of lists, in which index `i` is the layer
    that receives a signal and `j` is its source:

    | Key | Holds |
    | --- | --- |
    | `input_sizes`, `layer_sizes` | the components of each input, and the neurons of each layer |
    | `bias_connect[i]`, `output_connect[i]` | 1 if the layer has a bias, or is an output |
    | `input_connect[i][j]`, `layer_connect[i][j]` | 1 if input or layer `j` feeds layer `i` |
    | `input_delays[i][j]`, `layer_delays[i][j]` | that connection's delays: `[0]` is none, `[]` where there is no connection |
    | `IW[i][j]`, `LW[i][j]` | its weights, or `None`: an array with a row for each neuron, and a block of columns for each delay in turn |
    | `b[i]`, `transfer[i]` | the bias or `None`, and `purelin`, `tansig`, `logsig` or `hardlim` |

    Write `simulate(net, inputs, sequence)`. `inputs[j]` is an array with a row for each component and a column for each
    sample. Return the rows of the output layers, in order, in one array with the same columns. We call it on networks of our own.
  ru: |
    Вместо MATLAB и Simulink здесь используется NumPy. Сеть — это словарь списков, в которых индекс `i` означает слой,
    получающий сигнал, а `j` — источник сигнала:

    | Ключ | Содержимое |
    | --- | --- |
    | `input_sizes`, `layer_sizes` | число компонент каждого входа и число нейронов каждого слоя |
    | `bias_connect[i]`, `output_connect[i]` | 1, если у слоя есть смещение или он является выходом |
    | `input_connect[i][j]`, `layer_connect[i][j]` | 1, если вход или слой `j` соединён со слоем `i` |
    | `input_delays[i][j]`, `layer_delays[i][j]` | задержки этой связи: `[0]` — без задержки, `[]` — связи нет |
    | `IW[i][j]`, `LW[i][j]` | её веса или `None`: массив со строкой на каждый нейрон и блоком столбцов на каждую задержку по порядку |
    | `b[i]`, `transfer[i]` | смещение или `None` и функция `purelin`, `tansig`, `logsig` или `hardlim` |

    Напишите `simulate(net, inputs, sequence)`. `inputs[j]` — массив со строкой на каждую компоненту и столбцом на каждый пример.
    Верните строки выходных слоёв по порядку, одним массивом с теми же столбцами. Мы вызываем функцию на собственных сетях.
write_up:
  - {en: Batch and sequence compared for the static and the dynamic network, ru: Сравнение группового и последовательного представления для статической и динамической сети}
  - {en: Diagrams of the five architectures, ru: Схемы пяти архитектур}
tasks:
  static:
    kind: exact
    title: {en: Static networks, ru: Статические сети}
    statement:
      en: With no delays, `sequence` makes no difference. The example below answers 0.125 and 0.125.
      ru: Без задержек `sequence` ни на что не влияет. В примере ниже получается 0,125 и 0,125.
    function: simulate
    cases:
      - title: {en: The example, ru: Пример}
        shown: true
        arguments: &example
          net: &chain
            input_sizes: [1, 1]
            layer_sizes: [1, 1, 1]
            bias_connect: [1, 0, 0]
            input_connect: [[1, 1], [0, 0], [0, 0]]
            layer_connect: [[0, 0, 0], [1, 0, 0], [0, 1, 0]]
            output_connect: [0, 0, 1]
            input_delays: [[[0], [0]], [[], []], [[], []]]
            layer_delays: [[[], [], []], [[0], [], []], [[], [0], []]]
            transfer: [purelin, purelin, purelin]
            b: [{array: [-0.25]}, null, null]
            IW: [[&half {array: [[0.5]]}, *half], [null, null], [null, null]]
            LW: [[null, null, null], [*half, null, null], [null, *half, null]]
          inputs: [{array: [[0.5, 1]]}, {array: [[1, 0.5]]}]
          sequence: false
      - title: {en: The example in sequence, ru: Пример в последовательном представлении}
        shown: true
        arguments: {<<: *example, sequence: true}
      - title: {en: "Layers of several neurons, a skip connection and two outputs", ru: "Слои из нескольких нейронов, обходная связь и два выхода"}
        repeat: 3
        arguments: &branching
          net: &branches
            input_sizes: [2, 3]
            layer_sizes: [4, 3, 2]
            bias_connect: [1, 0, 1]
            input_connect: [[1, 1], [0, 1], [0, 0]]
            layer_connect: [[0, 0, 0], [1, 0, 0], [1, 1, 0]]
            output_connect: [0, 1, 1]
            input_delays: [[[0], [0]], [[], [0]], [[], []]]
            layer_delays: [[[], [], []], [[0], [], []], [[0], [0], []]]
            transfer: [tansig, logsig, purelin]
            b: [{random: [4]}, null, {random: [2]}]
            IW: [[{random: [4, 2]}, {random: [4, 3]}], [null, {random: [3, 3]}], [null, null]]
            LW: [[null, null, null], [{random: [3, 4]}, null, null], [{random: [2, 4]}, {random: [2, 3]}, null]]
          inputs: [{random: [2, 5]}, {random: [3, 5]}]
          sequence: false
      - title: {en: A threshold layer, ru: Пороговый слой}
        repeat: 2
        arguments: {<<: *branching, net: {<<: *branches, transfer: [hardlim, purelin, tansig]}, sequence: true}
    checks: &simulated
      exact: &exact
        points: 15
        needs: {right: {}}
        hint: {en: Compare your code with the statement step by step., ru: Сверьте код с условием шаг за шагом.}
  batch:
    kind: exact
    title: {en: Delay lines in a batch, ru: Линии задержки при групповом представлении}
    statement:
      en: |
        If `sequence` is false, each column goes through a network of its own, whose delay lines hold zeros. Give the example
        the delays `[0, 1]` on its inputs, with weights (0.5, 0.5) and (0.5, 0.25), and `[0, 1, 2]` between its last two layers,
        with weights (0.5, 0.25, 1). It still answers 0.125 and 0.125.
      ru: |
        Если `sequence` ложно, каждый столбец проходит через отдельную сеть, в линиях задержки которой нули. Добавьте в пример
        задержки `[0, 1]` на входах с весами (0,5; 0,5) и (0,5; 0,25) и задержки `[0, 1, 2]` между двумя последними слоями
        с весами (0,5; 0,25; 1). Ответ останется прежним: 0,125 и 0,125.
    function: simulate
    cases:
      - &delayed_example
        title: {en: The example, ru: Пример}
        shown: true
        arguments: &dynamic
          <<: *example
          net:
            <<: *chain
            input_delays: [[[0, 1], [0, 1]], [[], []], [[], []]]
            layer_delays: [[[], [], []], [[0], [], []], [[], [0, 1, 2], []]]
            IW: [[{array: [[0.5, 0.5]]}, {array: [[0.5, 0.25]]}], [null, null], [null, null]]
            LW: [[null, null, null], [*half, null, null], [null, {array: [[0.5, 0.25, 1]]}, null]]
      - &delayed
        title: {en: Delays on signals of several components, ru: Задержки многокомпонентных сигналов}
        repeat: 3
        arguments: &lines
          <<: *branching
          net:
            <<: *branches
            input_delays: [[[0, 1], [2]], [[], [0, 3]], [[], []]]
            layer_delays: [[[], [], []], [[0, 1], [], []], [[1], [0, 1, 2], []]]
            IW: [[{random: [4, 4]}, {random: [4, 3]}], [null, {random: [3, 6]}], [null, null]]
            LW: [[null, null, null], [{random: [3, 8]}, null, null], [{random: [2, 4]}, {random: [2, 9]}, null]]
      - &feedback
        title: {en: Feedback, ru: Обратные связи}
        repeat: 3
        arguments: &loops
          net:
            input_sizes: [2]
            layer_sizes: [3, 2]
            bias_connect: [1, 1]
            input_connect: [[1], [0]]
            layer_connect: [[1, 1], [1, 0]]
            output_connect: [0, 1]
            input_delays: [[[0]], [[]]]
            layer_delays: [[[1], [1, 2]], [[0], []]]
            transfer: [tansig, purelin]
            b: [{random: [3]}, {random: [2]}]
            IW: [[{random: [3, 2]}], [null]]
            LW: [[{random: [3, 3]}, {random: [3, 4]}], [{random: [2, 3]}, null]]
          inputs: [{random: [2, 6]}]
          sequence: false
    checks: *simulated
  sequence:
    kind: exact
    title: {en: Delay lines in sequence, ru: Линии задержки при последовательном представлении}
    statement:
      en: |
        If `sequence` is true, the columns are moments of time, and before the first every signal is zero. A connection from a
        layer to itself or to an earlier one has delays of 1 or more. The same example now answers 0.125 and 0.3125; explain why.
      ru: |
        Если `sequence` истинно, столбцы — это моменты времени, и до первого из них все сигналы равны нулю. Связь слоя с самим собой
        или с более ранним слоем имеет задержки не меньше 1. В том же примере теперь получается 0,125 и 0,3125; объясните почему.
    function: simulate
    cases:
      - {<<: *delayed_example, arguments: {<<: *dynamic, sequence: true}}
      - {<<: *delayed, arguments: {<<: *lines, sequence: true}}
      - {<<: *feedback, arguments: {<<: *loops, sequence: true}}
    checks:
      exact: {<<: *exact, points: 35}
  architectures:
    kind: exact
    title: {en: Five architectures, ru: Пять архитектур}
    statement:
      en: |
        `architecture(letter)` returns such a dictionary, with no need for weights or `transfer`. What is not said is your choice.
        Draw each network.

        - `"a"`: one layer of three neurons, three inputs of two components, one output.
        - `"b"`: three layers of three neurons, feed-forward; inputs of two, five and three components; biases everywhere; one output.
        - `"c"`: three layers of three neurons, each connected to both the others; one input of two components; biases everywhere.
        - `"d"`: three layers of three neurons; three inputs of three components; biases everywhere; delays of one and two steps on
          the inputs and between the layers.
        - `"e"`: ten layers of ten neurons; ten inputs, one to each layer; every layer has a bias and is an output.
      ru: |
        `architecture(letter)` возвращает такой же словарь; веса и `transfer` не нужны. Всё, что не оговорено, выбирайте сами.
        Нарисуйте схему каждой сети.

        - `"a"`: один слой из трёх нейронов, три двухкомпонентных входа, один выход.
        - `"b"`: три слоя по три нейрона с прямой передачей; входы из двух, пяти и трёх компонент; смещения во всех слоях; один выход.
        - `"c"`: три слоя по три нейрона, каждый соединён с обоими другими; один двухкомпонентный вход; смещения во всех слоях.
        - `"d"`: три слоя по три нейрона; три трёхкомпонентных входа; смещения во всех слоях; задержки на один и два такта на входах
          и между слоями.
        - `"e"`: десять слоёв по десять нейронов; десять входов, по одному на слой; у каждого слоя есть смещение и выход.
    function: architecture
    cases:
      - title: a
        arguments: {letter: a}
        compare: [layer_sizes, input_sizes, input_connect, output_connect]
      - title: b
        arguments: {letter: b}
        compare:
          - layer_sizes
          - input_sizes
          - bias_connect
          - sum(output_connect)
          - &every_input max(input_connect, 0)
          - triu(layer_connect)
          - sum(layer_connect) >= 2
      - title: c
        arguments: {letter: c}
        compare: [layer_sizes, input_sizes, bias_connect, *every_input, "triu(layer_connect, 1)", "tril(layer_connect, -1)"]
      - title: d
        arguments: {letter: d}
        compare:
          - layer_sizes
          - input_sizes
          - bias_connect
          - *every_input
          - sum(layer_connect) >= 2
          - distinct([input_delays, 0])
          - distinct([layer_delays, 0])
      - title: e
        arguments: {letter: e}
        compare: [layer_sizes, len(input_sizes), bias_connect, output_connect, "sum(input_connect, 0)", "sum(input_connect, 1)"]
    checks:
      exact:
        points: 20
        needs: {right: {}}
        hint: {en: Compare your description with the statement., ru: Сверьте описание с условием.}
checks:
  runs: 5
  write-up: {points: 10, words: 50}
