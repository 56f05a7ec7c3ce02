import numpy as np
import pytest
from sklearn.datasets import make_swiss_roll


@pytest.fixture
def roll():
    return make_swiss_roll(400, random_state=0)[0]


@pytest.fixture
def classes():
    return np.arange(120) % 4


@pytest.fixture
def views(classes):
    """Three noisy images, of 6, 5 and 4 columns, of the same points in four classes."""
    random = np.random.default_rng(0)
    hidden = 2 * random.normal(size=(4, 3))[classes] + random.normal(size=(120, 3))
    return [hidden @ random.normal(size=(3, cols)) + 0.5 * random.normal(size=(120, cols)) for cols in (6, 5, 4)]
