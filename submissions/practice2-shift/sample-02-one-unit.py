from sklearn.neural_network import MLPClassifier

codes = [f"{n:04b}" for n in range(1, 15) if n % 5]
shifted = [code + code[1:] + code[0] for code in codes] + [code + code[-1] + code[:-1] for code in codes]
net = MLPClassifier([1], solver="lbfgs", max_iter=1000)
net.fit([[int(bit) for bit in row] for row in shifted], [1] * 12 + [0] * 12)
