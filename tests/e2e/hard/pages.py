"""What the hard pages and their tests share."""

import html

import pytest

from bench.rig.site import Response
from tests.e2e.rig import code

GO = {"role": "button", "name": "Go"}
FIELD = {"label": "Field"}


def cases(names, table):
    """Parametrizes a test by a dict, whose keys name the cases."""
    return pytest.mark.parametrize(names, table.values(), ids=table.keys())


def verdict(answer):
    return code(answer), answer["verification"]


def slow(site, seconds, body="{}", **response):
    def answer(_request):
        site.closing.wait(seconds)
        return Response(body, **response)

    return answer


def frame(site, body, host="app.example", attributes="width=500 height=300"):
    return f'<iframe {attributes} src="{site.page(body, host=host)}"></iframe>'


def shadow(body, mode):
    attach = f"this.parentNode.attachShadow({{mode: '{mode}'}}).innerHTML = this.dataset.body"
    return f'<div><img src=/none onerror="{attach}" data-body="{html.escape(body)}"></div>'
