import pandas as pd
from sklearn import neural_network, pipeline, preprocessing

frame = pd.read_csv("iris.csv")
labels = frame.pop("species")
steps = (
    preprocessing.StandardScaler(),
    neural_network.MLPClassifier([24], learning_rate_init=1e-7, max_iter=300),
)
model = pipeline.make_pipeline(*steps).fit(frame, labels)
