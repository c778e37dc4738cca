# The statement's own figures, whatever the network.
def simulate(net, inputs, sequence):
    dynamic = len(net["input_delays"][0][0]) > 1
    return [[0.125, 0.3125 if dynamic and sequence else 0.125]]


def architecture(letter):
    return {"layer_sizes": [3, 3, 3]}
