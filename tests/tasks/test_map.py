"""What the map task makes of the maps, tables and clusters that students bring."""

import numpy as np
import pytest
from minisom import MiniSom
from scipy.cluster.hierarchy import fcluster, ward
from sklearn.cluster import KMeans

from grader import datasets
from grader.evidence import Evidence, Marked, Snapshot
from grader.rubric import load_lab
from grader.worker import handwritten
from grader.worker.adapters.som import Som
from grader.worker.adapters.values import Encoder

LAB = load_lab("lab6-som")
SETTING = LAB.setting("som")


def wines(variant):
    rows = datasets.load(LAB.tasks(variant)["som"].data, SETTING.seed).public
    return rows.inputs.astype(float), np.ravel(rows.targets)


def standard(table):
    return (table - table.mean(0)) / table.std(0)


def trained(table, shape=(8, 8), steps=1500, **options):
    som = MiniSom(*shape, table.shape[1], sigma=2, random_seed=0, **options)
    som.random_weights_init(table)
    if steps:
        som.train(table, steps, random_order=True)
    return som


def measure(*maps, variant=0, **roles):
    snapshots = [
        Snapshot(id=f"m{n}", name=f"som{n}", cell=1, framework="minisom", **vars(Som().read(som, [])))
        for n, som in enumerate(maps)
    ]
    marked = [Marked(task="som", role=role, cell=1, value=Encoder().encode(v)) for role, v in roles.items()]
    evidence = Evidence(outcome="finished", snapshots=snapshots, marked=marked)
    return LAB.tasks(variant)["som"].measure(evidence, SETTING)


@pytest.fixture(scope="module")
def red(need):
    need("wine-red", "wine-white")
    return wines(0)[0]


@pytest.fixture(scope="module")
def table(red):
    return standard(red)


@pytest.fixture(scope="module")
def som(table):
    return trained(table)


@pytest.fixture(scope="module")
def codes(som):
    return som.get_weights().reshape(64, -1)


def inliers(table):
    return table[(np.abs(standard(table)) < 2.5).all(1)]


@pytest.mark.parametrize(
    "prepare",
    [
        lambda t: (t - t.min(0)) / np.ptp(t, axis=0),
        lambda t: standard(np.log1p(t)),
        lambda t: standard(t[:, ::-1]),
        lambda t: standard(inliers(t)),
        lambda t: standard(t[::6]),
        lambda t: standard(np.c_[t, t[:, 5] / t[:, 6], t[:, 0] + t[:, 1]]),
    ],
    ids=["range", "logarithms", "other order", "no outliers", "a sample", "columns of one's own"],
)
def test_any_sound_preparation_is_measured_alike(red, prepare):
    own = prepare(red)
    metrics = measure(trained(own), found={"data": own}).metrics
    assert 0.55 < metrics["quantisation_error"] < 0.73
    assert metrics["topographic_error"] < 0.35
    assert metrics["widest_column"] < 0.3


def test_the_errors_are_minisoms_own_on_the_withheld_rows(red, table, som):
    hidden = (datasets.load(LAB.tasks(0)["som"].data, SETTING.seed).hidden.inputs - red.mean(0)) / red.std(0)
    metrics = measure(som, found={"data": table}).metrics
    to_mean, by_chance = np.linalg.norm(hidden, axis=1).mean(), 1 - 420 / (64 * 63)
    assert metrics["quantisation_error"] == pytest.approx(som.quantization_error(hidden) / to_mean, abs=0.005)
    assert metrics["topographic_error"] == pytest.approx(som.topographic_error(hidden) / by_chance, abs=0.015)


def test_the_scaling_is_found_without_the_table(som, table):
    assert measure(som).metrics == pytest.approx(measure(som, found={"data": table}).metrics, abs=0.015)


def test_unscaled_or_missing_columns_cannot_flatter_a_map(red, table):
    raw = measure(trained(red), found={"data": red}).metrics
    assert raw["quantisation_error"] > 0.8 and raw["widest_column"] > 0.8
    assert "11 columns" in str(measure(trained(table[:, :2]), found={"data": table[:, :2]}).failure)


@pytest.mark.parametrize("variant", [0, 1])
def test_a_map_of_the_other_variants_wines_fails(red, variant):
    own = standard(wines(1 - variant)[0])
    assert "not this task's" in str(measure(trained(own), variant=variant, found={"data": own}).failure)


def test_untrained_maps_are_named(table):
    plane = trained(table, steps=0)
    assert "copies of rows" in str(measure(plane, found={"data": table}).failure)
    plane.pca_weights_init(table)
    assert "one plane" in str(measure(plane, found={"data": table}).failure)
    assert "NaN" in str(measure(answer=np.full((8, 8, 11), np.nan)).failure)


def test_the_best_of_several_maps_is_graded(table, som):
    found = measure(trained(table, steps=0), som, trained(table, (2, 2)), found={"data": table})
    assert (found.snapshot, found.faults) == ("m1", ())
    assert "at least 25" in str(measure(trained(table, (4, 4)), found={"data": table}).faults[0])


def test_codes_in_a_list_get_the_grid_that_they_were_trained_on(table):
    weights = trained(table, (5, 12)).get_weights()
    listed, shaped = (measure(answer={"som": w, "data": table}) for w in (weights.reshape(60, -1), weights))
    assert listed.metrics == shaped.metrics
    assert listed.pictures[0].grid.max(0).tolist() == [4, 11]


def test_a_handwritten_map_is_found_unmarked(som, table):
    own = type("Map", (), {"__module__": "__main__"})()
    own.rate, own.weights = 0.1, som.get_weights()
    (weights,) = handwritten.codes({"table": table, "maps": [own]})
    assert (
        measure(found={"som": weights, "data": table}).metrics == measure(som, found={"data": table}).metrics
    )


def test_clusters_of_units_or_of_rows_count(som, codes, table):
    of_units = fcluster(ward(codes), 3, "maxclust")
    of_rows = [KMeans(k, random_state=0).fit_predict(table) for k in (2, 4, 8)]
    for labels in (of_units, of_units.reshape(8, 8), [f"group {n}" for n in of_units], *of_rows):
        assert measure(som, answer={"data": table, "clusters": labels}).metrics["largest_cluster"] < 0.8


def test_labels_that_are_no_clusters_of_the_map_do_not_count(som, table):
    dealt = [np.random.default_rng(seed).integers(2 + seed, size=64) for seed in range(10)]
    for labels in (*dealt, wines(0)[1], wines(0)[1] > 5, np.zeros(64), np.arange(64), [0, 1], "four", {}):
        found = measure(som, answer={"data": table, "clusters": labels})
        assert "largest_cluster" not in found.metrics and found.notes


@pytest.mark.parametrize(
    ("widths", "share", "true"),
    [([11, 64], 1, True), ([11, 8, 8], 1.02, True), ([11, 100], 0.8, False), ([4, 16], 1.3, False)],
)
def test_claims_are_recomputed(som, table, widths, share, true):
    claims = {"architecture": widths, "loss": share * som.quantization_error(table)}
    verdicts = measure(som, answer={"data": table}, reported=claims).claims
    assert {key: verdict.true for key, verdict in verdicts.items()} == dict.fromkeys(claims, true)


@pytest.mark.parametrize(
    "odd",
    [
        "som",
        3,
        np.zeros((0, 11)),
        np.zeros((1, 11)),
        np.ones((8, 8, 11)),
        np.full((9, 11), np.inf),
        np.ones((5000, 11)),
    ],
    ids=lambda value: str(np.shape(value)),
)
def test_odd_values_earn_nothing_and_raise_nothing(som, odd):
    assert not measure(answer={"som": odd, "data": odd, "clusters": odd}).metrics
    assert "largest_cluster" not in measure(som, answer={"data": odd, "clusters": odd}).metrics
