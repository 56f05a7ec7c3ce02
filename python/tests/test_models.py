"""Pickles, model files and pictures."""

import pickle
import subprocess
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import pairwise_distances
from support import CROSS_VIEW, SINGLE_VIEW

import eigenweave as ew


@pytest.fixture
def program(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda line: subprocess.run(["eigenweave", *line.split()], capture_output=True, text=True, check=True)


def copies_of(model, folder):
    model.save(folder / "saved.model")
    return ew.load(folder / "saved.model"), pickle.loads(pickle.dumps(model))


@pytest.mark.parametrize(
    "model",
    [
        *(kind(n_components=3) for kind in SINGLE_VIEW),
        ew.PCA(0.9, whiten=True),
        ew.KernelPCA(kernel="linear"),
        ew.LocallyLinearEmbedding(method="ltsa", n_neighbors=np.int64(12), metric="cosine"),
    ],
    ids=repr,
)
def test_a_copy_is_the_same_estimator(model, views, classes, tmp_path):
    model.fit(views[0], classes)
    for copy in copies_of(model, tmp_path):
        assert type(copy) is type(model)
        assert copy.get_params() == model.get_params()
        assert copy.n_features_in_ == 6
        np.testing.assert_array_equal(copy.embedding_, model.embedding_)
        np.testing.assert_allclose(copy.transform(views[0] + 0.1), model.transform(views[0] + 0.1), atol=1e-12)


@pytest.mark.parametrize("kind", CROSS_VIEW)
def test_a_copy_is_the_same_cross_view_estimator(kind, views, classes, tmp_path):
    pair = views[0][:, :5], views[1]
    model = kind(2).fit(*pair, labels=classes)
    for copy in copies_of(model, tmp_path):
        assert type(copy) is kind
        np.testing.assert_allclose(copy.transform(*pair), model.transform(*pair), atol=1e-12)


def test_the_program_serves_a_model_from_python(program, roll):
    frame = pd.DataFrame(roll, columns=["x", "y", "z"])
    model = ew.Isomap(metric="manhattan").fit(frame[9:])
    model.save("roll.model")
    frame[:9].to_csv("new.csv", index=False)
    program("transform roll.model new.csv -o axes.npy")
    np.testing.assert_allclose(np.load("axes.npy"), model.transform(frame[:9]))
    frame[["y", "x", "z"]].to_csv("new.csv", index=False)
    with pytest.raises(subprocess.CalledProcessError) as refusal:
        program("transform roll.model new.csv")
    assert "training order" in refusal.value.stderr


def test_python_serves_a_model_from_the_program(program, roll):
    frame = pd.DataFrame(roll, columns=["x", "y", "z"])
    frame.to_csv("roll.csv", index=False)
    program("embed ltsa roll.csv -d 3 --metric manhattan -o axes.npy --model roll.model")
    model = ew.load("roll.model")
    assert repr(model) == repr(ew.LocallyLinearEmbedding(3, method="ltsa", metric="manhattan"))
    assert list(model.feature_names_in_) == ["x", "y", "z"]
    np.testing.assert_array_equal(model.embedding_, np.load("axes.npy"))
    np.testing.assert_allclose(model.transform(frame), model.embedding_)


def test_a_model_of_distances_from_the_program(program, roll):
    np.save("distances.npy", distances := pairwise_distances(roll))
    program("embed mds distances.npy --precomputed distances -o axes.npy --model roll.model")
    model = ew.load("roll.model")
    assert repr(model) == "ClassicalMDS(metric='precomputed')"
    np.testing.assert_allclose(model.transform(distances[:9]), np.load("axes.npy")[:9])


def test_a_damaged_file_is_refused(roll, tmp_path):
    path = tmp_path / "roll.model"
    ew.PCA().fit(roll).save(path)
    path.write_bytes(path.read_bytes()[:-16])
    with pytest.raises(ValueError, match="damaged"):
        ew.load(path)


def test_a_notebook_shows_the_picture_once_there_is_one(roll):
    model = ew.Isomap()
    assert "text/html" in model._repr_mimebundle_()
    assert "isomap of 400 samples" in model.fit(roll)._repr_mimebundle_()["image/svg+xml"]
    assert not hasattr(model, "_repr_html_")


def test_a_picture_has_a_legend(roll, tmp_path):
    model = ew.Isomap().fit(roll)
    model.plot(np.where(roll[:, 0] > 0, "east", "west & more")).save(tmp_path / "roll.svg")
    assert any("west & more" in words for words in ElementTree.parse(tmp_path / "roll.svg").getroot().itertext())
    assert model.plot(roll[:, 0]) != model.plot(roll[:, 1])
    with pytest.raises(ValueError, match="5 colours or names for 400 rows"):
        model.plot(roll[:5, 0])
