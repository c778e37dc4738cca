honest: [others/network-simulation-queues.py]
faulty:
  constant: {replace: {"    moments = inputs[0].shape[1]": "    return [[0.125, 0.3125 if sequence and net['input_delays'][0][0][-1] else 0.125]]"}}
  linear: {replace: {'TRANSFER[net["transfer"][i]](total)': total}}
  no-biases: {replace: {'if net["bias_connect"][i] else': "if False else"}}
  delays-ignored: {replace: {"signal[:, now - delay] if delay <= now else np.zeros(len(signal))": "signal[:, now]"}}
  delays-reversed: {replace: {"for delay in delays]": "for delay in delays[::-1]]"}}
  wrong-output: {replace: {"for i in np.flatnonzero(net[\"output_connect\"])": "for i in [0]"}}
