import pytest

from graphnlp.aspects.network.training import train_network


@pytest.fixture(scope="session")
def network(reviews):
    """Trained with a third of the staff ratings missing."""
    return train_network(
        [reviews.assign(staff=reviews.staff.where(reviews.index % 3 > 0))],
        ratings=("staff", "punctuality", "cost"),
        features="specialty",
        keywords={
            "Staff": ["reception staff", "zebra"],
            "punctuality": ["wait"],
            "cost": ["visit"],
        },
        group="doctor",
        width=16,
    )


@pytest.fixture
def network_file(network, tmp_path):
    network.rater.save(tmp_path / "ratings.safetensors")
    return tmp_path / "ratings.safetensors"
