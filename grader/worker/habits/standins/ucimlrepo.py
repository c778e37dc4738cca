"""What the UCI repository's pages tell their readers to paste."""

from types import SimpleNamespace

import pandas as pd

from grader.worker.habits.loaders import served
from grader.worker.habits.paths import places

_IDS = {"iris": 53, "wine quality": 186, "vertebral column": 212}


def fetch_ucirepo(name: str = "", id: int | None = None) -> SimpleNamespace:  # noqa: A002
    number = id or _IDS.get(name.lower())
    if number == _IDS["vertebral column"]:
        table = original = pd.read_csv(served("column_3C_weka.csv"))
    elif number == _IDS["iris"]:
        columns = ["sepal length", "sepal width", "petal length", "petal width", "class"]
        table = original = pd.read_csv(served("iris.data"), names=columns)
    elif number == _IDS["wine quality"] and places.served("winequality-red.csv"):
        parts = [
            pd.read_csv(served(f"winequality-{c}.csv"), sep=";").assign(color=c) for c in ("red", "white")
        ]
        original = pd.concat(parts, ignore_index=True).rename(columns=lambda text: text.replace(" ", "_"))
        table = original.drop(columns="color")
    else:
        raise ConnectionError(f"There is no network while grading, and {name or id} is not this lab's data.")
    data = SimpleNamespace(features=table.iloc[:, :-1], targets=table.iloc[:, -1:], original=original)
    return SimpleNamespace(
        data=data, metadata={"uci_id": number}, variables=pd.DataFrame({"name": list(table)})
    )
