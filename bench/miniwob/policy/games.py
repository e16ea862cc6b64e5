"""Tasks that answer back: try, read, and try again."""

import time

from bench.miniwob.policy.page import Page, Stuck, number, solves

MOST_TRIES = 200


@solves("guess-number")
def guess(page: Page) -> None:
    low, high = map(int, page.asked(r"between (\d+)-(\d+)"))
    while low <= high:
        middle = (low + high) // 2
        page.answer(middle)
        if page.like("text", f"higher than {middle}"):
            low = middle + 1
        elif page.like("text", f"lower than {middle}"):
            high = middle - 1
        else:
            return


@solves("generate-number")
def generate(page: Page) -> None:
    def fits(value: int) -> bool:
        return (
            all(value < int(bound) for bound in page.asked(r"less than (\d+)"))
            and all(value > int(bound) for bound in page.asked(r"greater than (\d+)"))
            and all(value % 2 == (kind == "odd") for kind in page.asked(r"an (odd|even) "))
        )

    for _ in range(MOST_TRIES):
        page.press("Generate")
        if fits(int(page.like("text", r"^-?\d+$")[0].name)):
            return page.submit()
    raise Stuck("no number fitted")


@solves("find-greatest")
def cards(page: Page) -> None:
    """Turns each card over, as a person must."""
    values = []
    for place in range(len(page.all("clickable"))):
        page.click(page.all("clickable")[place])
        values.append(number(page.all("clickable")[place].name))
    if (best := values.index(max(values))) != len(values) - 1:
        page.click(page.all("clickable")[best])
    page.submit()


@solves("stock-market")
def stock(page: Page) -> None:
    limit = float(page.asked(r"less than \$(\d+\.\d+)")[0])
    buy = page.one("button", "Buy")
    for _ in range(10 * MOST_TRIES):
        prices = [line.name.partition("$")[2] for line in page.look() if line.name.startswith("Stock price")]
        if prices[0] and float(prices[0]) < limit:
            return page.click(buy)
    raise Stuck("the price stayed high")


@solves("button-delay")
def delay(page: Page) -> None:
    first, second = page.all("button")
    due = time.monotonic() + int(page.asked(r"wait (\d+) second")[0])
    page.click(first)
    time.sleep(max(0, due - time.monotonic()))
    page.click(second)
