"""What a search is about: its words, without those that people add to a search on any subject."""

import re
from functools import lru_cache
from itertools import pairwise

from actors.memory.recall.words import edits, folded

# In lower case and without accents.
_SPACED = """
best top good better great cheap cheaper cheapest affordable free new latest easy simple quick fast online buy
buying order sale deal deals price prices cost costs review reviews rating ratings compare comparison
difference differences guide guides tutorial tips ideas example examples list info information help meaning
definition near nearby local today tomorrow tonight now get make making use using find way ways work works
beginner beginners picture pictures photo photos image images pics download official website site web page
homepage login www com org net http https html

beste besten bester gunstig gunstige gunstiger billig billige kostenlos kostenlose gratis kaufen bestellen
preis preise kosten test erfahrungen vergleich anleitung tipps bedeutung nahe heute morgen neu neue man machen

meilleur meilleure meilleurs meilleures cher chere gratuit gratuite acheter achat prix avis comparatif facile
faire pres aujourd hui demain nouveau ligne

mejor mejores barato barata baratos baratas comprar precio precios opiniones comparativa facil hacer cerca hoy
nuevo linea melhor melhores preco precos fazer perto hoje amanha

migliore migliori economico economici comprare prezzo prezzi recensioni opinioni fare come vicino oggi domani

goedkoop goedkope kopen prijs maken

лучшие лучшии лучшая дешево недорого бесплатно купить цена цены отзывы обзор скачать онлаин сделать рядом
сегодня завтра

추천 가격 후기 비교 무료 방법 순위 근처
"""
_UNSPACED = """
推荐 推薦 价格 價格 免费 免費 排行榜 排行 评测 評測 最好 最新 便宜 附近 下载 下載 官网 官網 今天 明天 方法
おすすめ オススメ ランキング 人気 比較 口コミ 評判 無料 価格 値段 安い やり方 意味 今日 明日 近く
"""

_GENERIC = frozenset(_SPACED.split())
_WORD = re.compile(f"({'|'.join(_UNSPACED.split())})|(?:(?!{'|'.join(_UNSPACED.split())})[^\\W_])+")
_SHORTEST_JOINED = 6
_LONGEST_COMPARED = 24
_YEAR = re.compile("20[0-9][0-9]")


@lru_cache(maxsize=256)
def topic_of(search: str) -> str:
    """A search that has no other words is its own topic."""

    def kept(word: re.Match[str]) -> str:
        return " " if word[1] or folded(word[0]) in _GENERIC or _YEAR.fullmatch(word[0]) else word[0]

    topic = " ".join(_WORD.sub(kept, search).split()).strip(". ")
    return topic if re.search(r"\w", topic) else search


def run_together(topic: str, other: str) -> str | None:
    """Where one has the other's words without the space (mapquest, map quest), or is it but for a slip."""
    ours, theirs = (re.findall(r"[^\W_]+", folded(text)) for text in (topic, other))
    for spaced, solid in ((ours, theirs), (theirs, ours)):
        for joined in map("".join, pairwise(spaced)):
            if len(joined) >= _SHORTEST_JOINED and any(joined in word for word in solid):
                return joined
    whole, other_whole = "".join(ours), "".join(theirs)
    if min(len(whole), len(other_whole)) < _SHORTEST_JOINED or abs(len(whole) - len(other_whole)) > 1:
        return None
    # One slip leaves the start or the end as it was, and that is quick to see.
    near = whole[:2] == other_whole[:2] or whole[-2:] == other_whole[-2:]
    return topic if near and len(whole) <= _LONGEST_COMPARED and edits(whole, other_whole) <= 1 else None
