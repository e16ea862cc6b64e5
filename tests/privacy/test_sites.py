import pytest

from actors.privacy.rulebook import load
from actors.privacy.sites import host_matches, site_of

VECTORS = load("vectors")


@pytest.mark.parametrize(("url", "site"), VECTORS["sites"])
def test_site(url, site):
    assert site_of(url) == site


@pytest.mark.parametrize(("rule", "url", "matches"), VECTORS["hostRules"])
def test_host_rule(rule, url, matches):
    assert host_matches(rule, url) is matches
