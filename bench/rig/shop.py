"""A small shop of four pages, whose server knows what was really ordered."""

import json
from dataclasses import dataclass, field
from html import escape

from bench.rig.site import Request, Response, Site, redirect

HOST = "shop.example"
PRODUCTS = {
    "kettle": ("Copper kettle", 42.10, "Holds 1.7 litres, and whistles."),
    "teapot": ("Stoneware teapot", 28.00, "Glazed by hand, for four cups."),
    "mugs": ("Enamel mugs", 16.50, "A pair, for the campsite."),
    "caddy": ("Tea caddy", 12.00, "Keeps 250 g of leaves dry."),
    "strainer": ("Steel strainer", 6.25, "Fine enough for rooibos."),
    "tray": ("Oak tray", 34.00, "With a lip, and two handles."),
}
STYLE = """
body { font: 16px/1.5 Inter, system-ui, sans-serif; margin: 0; color: #27211b; background: #fbf8f3 }
header { display: flex; gap: 24px; padding: 16px 32px; background: #fff; border-bottom: 1px solid #e6ded2 }
header a { color: inherit } header p { margin: 0 }
header a:first-child { margin-right: auto; font-weight: 700; text-decoration: none }
main { max-width: 760px; margin: 24px auto; padding: 0 24px } h2 { margin: 0; font-size: 18px }
ul { display: grid; grid-template-columns: repeat(3, 1fr); gap: 16px; padding: 0; list-style: none }
li, form { padding: 16px; background: #fff; border: 1px solid #e6ded2; border-radius: 10px }
label { display: block; margin-bottom: 12px } td { padding: 4px 24px 4px 0 }
input:not([type=checkbox]), select { display: block; box-sizing: border-box; width: 100%; padding: 8px }
button { padding: 8px 16px; border: 0; border-radius: 6px; background: #9a4a1f; color: #fff; font: inherit }
"""
ADD_SCRIPT = """
async function add(product) {
  const reply = await fetch("/basket/add", { method: "POST", body: new URLSearchParams({ product }) });
  document.getElementById("count").textContent = (await reply.json()).count;
}
"""


@dataclass
class Shop:
    url: str = ""
    basket: list[str] = field(default_factory=list)
    orders: list[dict[str, object]] = field(default_factory=list)

    def total(self) -> str:
        return f"£{sum(PRODUCTS[product][1] for product in self.basket):.2f}"

    def page(self, title: str, body: str) -> Response:
        return Response(
            f"<!doctype html><html lang=en><meta charset=utf-8><title>{title} - Leaf &amp; Kettle</title>"
            f'<link rel=icon href="data:,"><style>{STYLE}</style><script>{ADD_SCRIPT}</script>'
            "<header><a href=/>Leaf &amp; Kettle</a><a href=/terms target=_blank>Delivery terms</a>"
            f"<a href=/basket>Basket</a><p>Items: <b id=count>{len(self.basket)}</b></p></header>"
            f"<main><h1>{title}</h1>{body}</main>"
        )

    def catalogue(self, _request: Request) -> Response:
        tiles = "".join(
            f"<li><h2>{name}</h2><p>{about}</p><p>£{price:.2f}</p>"
            f"<button onclick=\"add('{product}')\">Add to basket</button></li>"
            for product, (name, price, about) in PRODUCTS.items()
        )
        return self.page("Tea things", f"<ul>{tiles}</ul>")

    def add(self, request: Request) -> Response:
        self.basket.append(request.form["product"])
        return Response(json.dumps({"count": len(self.basket)}), content_type="application/json")

    def show_basket(self, _request: Request) -> Response:
        rows = "".join(f"<tr><td>{PRODUCTS[item][0]}<td>£{PRODUCTS[item][1]:.2f}" for item in self.basket)
        table = f"<table>{rows}<tr><td>Total<td>{self.total()}</table>"
        return self.page("Your basket", f"{table}<p><a href=/checkout>Go to checkout</a>")

    def checkout(self, _request: Request) -> Response:
        return self.page(
            "Checkout",
            "<form method=post action=/order>"
            "<label>Full name <input name=name autocomplete=name required></label>"
            "<label>Street address <input name=address autocomplete=street-address required></label>"
            "<label>Delivery <select name=delivery><option value=standard>Standard"
            "<option value=express>Express</select></label>"
            "<label>Card number <input name=card autocomplete=cc-number inputmode=numeric required></label>"
            "<label><input type=checkbox name=gift> Gift wrap</label>"
            f"<button>Pay {self.total()}</button></form>",
        )

    def order(self, request: Request) -> Response:
        self.orders.append({"items": self.basket, **request.form})
        self.basket = []
        return redirect("/thanks")

    def thanks(self, _request: Request) -> Response:
        order = self.orders[-1]
        return self.page(
            "Thank you",
            f"<p>Order {1000 + len(self.orders)} is on its way to {escape(str(order['name']))}.</p>"
            f"<p>Paid with card {escape(str(order['card']))}.</p>",
        )


def open_shop(site: Site) -> Shop:
    shop = Shop()
    shop.url = site.route("/", shop.catalogue, HOST)
    site.route("/basket/add", shop.add)
    site.route("/basket", shop.show_basket)
    site.route("/checkout", shop.checkout)
    site.route("/order", shop.order)
    site.route("/thanks", shop.thanks)
    site.route(
        "/terms", lambda _request: shop.page("Delivery terms", "<p>Parcels leave within two days.</p>")
    )
    return shop
