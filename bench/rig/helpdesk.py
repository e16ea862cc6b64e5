"""A small help desk, with a consent banner, lists that come from a JSON API, and forms."""

import json
from dataclasses import dataclass, field
from html import escape

from bench.rig.site import Request, Response, Site, redirect

CUSTOMERS = ["Alder Bakery", "Birch Garage", "Cedar Books", "Dune Surf", "Elm Dental", "Fern Florist"]
TOPICS = ["Printer jams", "Invoice is missing", "Cannot sign in", "Parcel came damaged", "Wrong address"]
PAGES = {"/": "Tickets", "/tickets/new": "New ticket", "/contacts/new": "New contact", "/stock": "Stock"}
BANNER = """<div role=dialog aria-label="We use cookies" style="position:fixed;inset:0;background:#fffe">
<p>They keep you signed in.</p><button onclick="this.parentNode.remove()">Agree and go on</button></div>"""
LISTING = """<form role=search onsubmit="show(); return false"><label>Search <input id=q></label>
<button>Find</button></form><table><tbody id=rows></tbody></table><script>
async function show() {
  const { rows } = await (await fetch(`%s?q=${encodeURIComponent(q.value)}`)).json();
  document.getElementById("rows").replaceChildren(...rows.map((row) => {
    const line = document.createElement("tr");
    for (const text of Object.values(row)) line.insertCell().textContent = text;
    return line;
  }));
}
show(); navigator.sendBeacon("/analytics/collect", "seen");
</script>"""
FORMS = {
    "/tickets/new": (
        ["Subject", "Customer", "Details"],
        {"Priority": ["Low", "Normal", "Urgent"]},
        "Open ticket",
    ),
    "/contacts/new": (["Full name", "Company", "Town", "Job title"], {}, "Add contact"),
}


def as_json(value: object, status: int = 200) -> Response:
    return Response(json.dumps(value), status, "application/json")


@dataclass
class Helpdesk:
    url: str = ""
    banner: bool = True
    redesigned: bool = False
    """Other ids, another order and other wrappers, with the same words."""
    renamed: dict[str, str] = field(default_factory=dict)
    saved: list[dict[str, str]] = field(default_factory=list)

    def page(self, title: str, body: str) -> Response:
        links = "".join(f"<li><a href={path}>{name}</a>" for path, name in PAGES.items())
        return Response(
            f"<!doctype html><html lang=en><meta charset=utf-8><title>{title}</title>"
            '<link rel=icon href="data:,">'
            f"<nav><ul>{links}</ul></nav><main><h1>{title}</h1>{body}</main>"
        )

    def rows(self, request: Request) -> Response:
        tickets = [
            {"subject": f"{topic} at {customer}", "queue": f"Q{5 * at + row + 11}"}
            for at, customer in enumerate(CUSTOMERS)
            for row, topic in enumerate(TOPICS)
        ]
        stock = [
            {"part": f"{name.split()[0]} toner", "left": f"{7 * at + 3} boxes"}
            for at, name in enumerate(CUSTOMERS)
        ]
        wanted = request.query.get("q", "").lower()
        rows = stock if "stock" in request.path else tickets
        return as_json({"rows": [row for row in rows if wanted in json.dumps(row).lower()][:20]})

    def form(self, request: Request) -> Response:
        if request.method == "POST":
            self.saved.append(request.form)
            return redirect("/saved")
        texts, choices, button = FORMS[request.path]
        mark = "x9" if self.redesigned else "f"
        controls = {name: f'<input id={mark}{at} name="{name}" required>' for at, name in enumerate(texts)}
        for name, options in choices.items():
            listed = "".join(f"<option>{option}" for option in options)
            controls[name] = f'<select id={mark}{len(controls)} name="{name}">{listed}</select>'
        fields = [
            f"<label for={mark}{at}>{self.renamed.get(name, name)}</label> {control}"
            for at, (name, control) in enumerate(controls.items())
        ]
        laid_out = "".join(f"<section><div>{one}</div></section>" for one in fields[::-1])
        inside = laid_out if self.redesigned else "".join(f"<p>{one}" for one in fields)
        send = f"<p><button id={mark}go>{self.renamed.get(button, button)}</button>"
        banner = BANNER if self.banner and request.path == "/tickets/new" else ""
        return self.page(PAGES[request.path], f"<form method=post>{inside}{send}</form>{banner}")

    def thanks(self, _request: Request) -> Response:
        return self.page("Saved", f"<p>Saved: {escape(next(iter(sorted(self.saved[-1].items())))[1])}</p>")


def open_helpdesk(site: Site, host: str) -> Helpdesk:
    desk = Helpdesk()
    desk.url = site.route("/", lambda _request: desk.page("Tickets", LISTING % "/api/tickets"), host)
    site.route("/stock", lambda _request: desk.page("Stock", LISTING % "/api/stock"))
    site.route("/api/tickets", desk.rows)
    site.route("/api/stock", desk.rows)
    site.route("/saved", desk.thanks)
    for path in FORMS:
        site.route(path, desk.form)
    return desk
