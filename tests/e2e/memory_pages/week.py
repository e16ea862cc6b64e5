"""A week of someone's browsing, as the Memory extension would report it."""

import time

from bench.rig.browsing import Browsing

HOSTILE = "<img src=x onerror=document.title=1>\u202e" + "W" * 60 + " مرحبا <b>bold</b>"
REVIEW = (
    "After 400 km of Scottish bog the Ridgeline was still dry inside. It runs half a size small, the toe box "
    "is wide, and the sole grips wet rock better than any other boot in this test. The Fellside is lighter "
    "and needs no breaking in, but its membrane gave way in the third week."
)
READING = [
    ("sourdough starter not rising", "bread.example", "Why a starter stalls, and how to wake it"),
    ("night train to vienna", "rail.example", "Sleepers from Brussels to Vienna"),
    ("duckdb window functions", "docs.example", "Window functions"),
    ("repot a monstera", "plants.example", "Repotting a monstera in five steps"),
    ("京都 紅葉 見頃", "tabi.example", "京都の紅葉ガイド"),
]


def removed(kind, field, reason):
    return {"kind": kind, "field": field, "reason": reason}


def stay(browsing, tab, seconds):
    browsing.wait(seconds)
    tab.do("time", ms=seconds * 1000)


def read_up(browsing, search, site, title, seconds=200):
    tab = browsing.tab().search(search)
    tab.do("link", text=title, site=site, rank=1)
    tab.go(f"https://{site}/guide", title, removals=[removed("token", "url", "a session id in the address")])
    tab.do("scroll", quarter=3)
    stay(browsing, tab, seconds)


def buy_boots(browsing):
    tab = browsing.tab().search("waterproof hiking boots")
    stay(browsing, tab, 14)
    tab.do("link", text="Six boots, tested", site="trailtest.example", rank=2)
    tab.go("https://trailtest.example/boots", "Six waterproof boots, tested for a month", redirects=1)
    tab.do("page", excerpt=REVIEW + " Write to ann@trailtest.example.")
    tab.do("jump", heading="Ridgeline GTX").do("scroll", quarter=4).do("copy", length=13)
    stay(browsing, tab, 310)
    tab = browsing.tab().search("ridgeline boots wide fit")
    stay(browsing, tab, 9)
    tab.go("https://outfitter.example/ridgeline", "Ridgeline GTX | Outfitter")
    tab.do("product", name="Ridgeline GTX", price="£149.00")
    tab.do("choice", control="swatch", option="Moss", group="Colour")
    stay(browsing, tab, 150)
    card = removed("card number", "excerpt", "passes the Luhn check")
    tab.go("https://outfitter.example/thanks", "Thank you for your order", how="form", removals=[card])
    tab.do("order", items=[{"name": "Ridgeline GTX", "quantity": 1, "price": "£149.00"}], total="£149.00")
    stay(browsing, tab, 20)


def send_mail(browsing):
    tab = browsing.tab().go("https://mail.google.com/", how="typed")
    stay(browsing, tab, 240)
    tab.do("send")


def week(hostile=False):
    """Ends a minute ago, with one journey still open."""
    now = time.time() * 1000
    browsing = Browsing(now)
    for days_ago in range(6, 0, -1):
        browsing.now = now - days_ago * 86_400_000
        for number in range(1 + days_ago * 3 % 4):
            read_up(browsing, *READING[(days_ago + number) % len(READING)], seconds=90 + 70 * days_ago)
            browsing.wait(minutes=35)
    browsing.now = now - 150 * 60_000
    if hostile:
        read_up(browsing, HOSTILE, "w" * 63 + ".example", HOSTILE)
    browsing.now = now - 110 * 60_000
    send_mail(browsing)
    browsing.now = now - 60 * 60_000
    buy_boots(browsing)
    browsing.now = now - 5 * 60_000
    read_up(browsing, "west highland way in april", "walks.example", "The West Highland Way, stage by stage")
    return browsing
