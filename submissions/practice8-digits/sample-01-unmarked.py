import pandas as pd
from sklearn import neural_network, pipeline, preprocessing

frame = pd.read_csv("digits.csv")
labels = frame.pop("digit")
steps = preprocessing.MinMaxScaler(), neural_network.MLPClassifier([24], learning_rate_init=0.02, max_iter=60)
model = pipeline.make_pipeline(*steps).fit(frame, labels)
