import pytest


def pytest_collection_modifyitems(config, items):
    if not config.getoption("--release"):
        for item in items:
            if item.get_closest_marker("release"):
                item.add_marker(pytest.mark.skip(reason="slow; add --release to run it"))


def pytest_addoption(parser):
    parser.addoption("--release", action="store_true", help="also run the slow checks")
