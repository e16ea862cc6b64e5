"""The figures as a table, against their targets, and as a chart."""

from html import escape

Figures = dict[str, dict[str, float]]
"""By measure, then by tool."""

CHECKOUT = "checkout, a call a step, ms"
BATCH = "checkout through `browser_batch`, ms"
CLICK = "a click that posts, ms"
LOOK = "a look at a real page, ms"
TOKENS = "checkout, looking only where needed, tokens"
FIRST_LOOK = "first look at the page with most links, tokens"
TOOL_LIST = "the browser tools' list, tokens"
WHOLE_LIST = "the same with memory's and sites' tools, tokens"
SMALL, LARGE = "a look at 1,000 rows, ms", "a look at 10,000 rows, ms"
LARGE_ANSWER = "that look's answer, characters"
US, COMMAND_LINE = "Pillion", "agent-browser, command line"


def table(figures: Figures) -> str:
    tools = list(figures[CHECKOUT])
    rows = [["", *tools], ["---", *["--:"] * len(tools)]]
    rows += [
        [name, *(f"{by[tool]:,.0f}" if tool in by else "" for tool in tools)] for name, by in figures.items()
    ]
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def targets(figures: Figures) -> str:
    def best_peer(measure: str, over_mcp: bool = False) -> float:
        left_out = (US, COMMAND_LINE) if over_mcp else (US,)
        return min(value for tool, value in figures[measure].items() if tool not in left_out)

    checkout = figures[CHECKOUT]
    limits = [
        (CHECKOUT, "agent-browser over MCP", checkout["agent-browser"]),
        (CHECKOUT, "1/4 of Playwright MCP", checkout["Playwright MCP"] / 4),
        (BATCH, "agent-browser's command line", checkout[COMMAND_LINE]),
        (CLICK, "1/10 of Playwright MCP", figures[CLICK]["Playwright MCP"] / 10),
        (LOOK, "1/2 of the fastest peer", best_peer(LOOK) / 2),
        (TOKENS, "every peer over MCP", best_peer(TOKENS, over_mcp=True) - 1),
        (FIRST_LOOK, "3,000", 2999),
        (TOOL_LIST, "5,500", 5499),
        (LARGE, "ten times 1,000 rows", figures[SMALL][US] * 10),
        (LARGE_ANSWER, "10,000", 10_000),
    ]
    rows = ["| measure | target | limit | Pillion | |", "|---|---|--:|--:|---|"]
    for measure, words, limit in limits:
        ours = figures[measure][US]
        verdict = "met" if ours <= limit else "**missed**"
        rows.append(f"| {measure} | {words} | {limit:,.0f} | {ours:,.0f} | {verdict} |")
    return "\n".join(rows)


def chart(figures: Figures) -> str:
    parts = []
    for index, measure in enumerate((CHECKOUT, CLICK, LOOK, TOKENS)):
        left, top = 16 + index % 2 * 430, 28 + index // 2 * 160
        parts.append(f'<text x="{left}" y="{top}" font-weight="600">{escape(measure)}</text>')
        for row, (tool, value) in enumerate(figures[measure].items()):
            y, width = top + 12 + row * 23, max(1, 170 * value / max(figures[measure].values()))
            colour = "#0d6562" if tool == US else "#b9c0bc"
            parts += [
                f'<text x="{left}" y="{y + 13}">{escape(tool)}</text>',
                f'<rect x="{left + 185}" y="{y}" width="{width:.0f}" height="17" rx="3" fill="{colour}"/>',
                f'<text x="{left + 191 + width:.0f}" y="{y + 13}">{value:,.0f}</text>',
            ]
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" width="870" height="335" font-family="sans-serif" '
        'font-size="12.5" fill="#16211f">\n<rect width="870" height="335" rx="8" fill="#fbfaf6"/>\n'
        + "\n".join(parts)
        + "\n</svg>\n"
    )
