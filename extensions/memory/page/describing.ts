// What a page turned out to hold: its title, its main text, a product, an order.

import type { Removed } from "../../shared/memory-wire.generated";
import { saysLoading } from "../../shared/says-loading";
import { withoutContactSections } from "./contact-sections";
import { excerptOf } from "./excerpt";
import { inSlices, Reading } from "./lines";
import { mayBeOrder, orderIn, productIn, showsOrder, siteKind } from "./shopping";
import type { Watching } from "./watching";

/** Long enough for an app to draw its route, and for a redirect to be gone. */
const SETTLE_MS = 600;
const MOST_WAITS = 8;
const LOOK_AGAIN_MS = [1500, 5000];
const MOST_LOOKS = 40;
const SHORT_EXCERPT = 2000;
const FIRST_LINES = 100;
const BOUNDS = { nodes: 30_000, characters: 40_000, skip: 'nav, [role="navigation"], svg' };

/** An app that has drawn nothing yet may be about to draw a sign-in form. */
function isBlank(): boolean {
  if (!document.body || document.getElementsByTagName("*")[300]) return !document.body;
  const text = document.body.innerText.trim();
  const shows = document.querySelector("img, video, canvas, embed, input, iframe");
  return text ? text.length < 100 && saysLoading(text) : !shows;
}

function followTitle(page: Watching): void {
  const compare = () => {
    if (document.title === page.title || !page.isShown) return;
    page.title = document.title;
    page.note({ kind: "page", title: page.title });
  };
  // An app may set its next route's title just before its address.
  const titles = new MutationObserver(() => page.after(SETTLE_MS / 2, compare));
  const title = document.querySelector("title");
  titles.observe(title ?? document.head ?? document, {
    childList: true,
    characterData: true,
    subtree: !!title,
  });
  page.beforeEnd(() => titles.disconnect());
  compare();
}

/** Changes when an app has drawn something else. */
const roughState = (): string =>
  `${document.title} ${Math.round(10 * Math.log(document.body.textContent?.length ?? 0))}`;

class Description {
  #excerpt = "";
  #stateRead = "";
  #noted = new Set<string>();
  #looks = 0;

  constructor(private readonly page: Watching) {}

  async look(mayRead: boolean): Promise<void> {
    const { page } = this;
    if (this.#looks++ >= MOST_LOOKS || !(await this.#pause())) return;
    const kind = siteKind();
    if (kind && this.#isNew("kind")) page.noteNow({ kind: "page", siteKind: kind });
    if (!(await this.#pause())) return;
    const isOrder = mayBeOrder() && !page.told.isResults;
    const sought = isOrder ? "order" : kind === "shop" && !page.told.isResults ? "product" : undefined;
    const shops = page.scope.shopping && sought !== undefined && !this.#noted.has(sought);
    const state = mayRead && page.scope.excerpt ? roughState() : undefined;
    const reads = state !== undefined && (state !== this.#stateRead || this.#excerpt.length < SHORT_EXCERPT);
    if (!shops && !reads) return;

    const reading = new Reading(document.body, BOUNDS);
    if (!(await this.#pause(() => reading.step())) || !(await this.#pause())) return;
    const hasOrder = isOrder || showsOrder(reading.lines.slice(0, FIRST_LINES));
    const { kept, sections } = withoutContactSections(reading.lines, hasOrder);
    if (!(await this.#pause())) return;
    const bought = sought && (isOrder ? orderIn(kept) : productIn(kept));
    const removals: Removed[] = [];
    if (sections > 0 && (reads || bought) && this.#isNew("sections"))
      removals.push({ kind: "shipping or contact details", reason: "their label", count: sections });
    if (bought && shops && this.#isNew(bought.kind))
      page.noteNow({ ...bought, removals: removals.splice(0) });
    // Without the shopping category, an order's items and total must not come in as text.
    if (!reads || (bought?.kind === "order" && !page.scope.shopping) || !(await this.#pause())) return;
    this.#stateRead = state;
    if (reading.hasHiddenText)
      removals.push({ kind: "hidden text", reason: "it is not visible", field: "excerpt", count: 1 });
    this.#noteExcerpt(excerptOf(kept), removals);
  }

  #noteExcerpt(excerpt: string, removals: Removed[]): void {
    if (!excerpt || excerpt === this.#excerpt) return;
    this.#excerpt = excerpt;
    this.page.noteNow({ kind: "page", excerpt, removals });
  }

  /** Each part of a look is a task of its own, so that none is long. False once the page has gone. */
  #pause(step = () => false): Promise<boolean> {
    return inSlices(step, () => this.page.isShown);
  }

  #isNew(what: string): boolean {
    return !this.#noted.has(what) && Boolean(this.#noted.add(what));
  }
}

function describe(page: Watching): void {
  const description = new Description(page);
  followTitle(page);
  // A page that is watched again may show what an agent did there, or what happened in a pause.
  if (page.told.isKnown) return;
  void description.look(true);
  for (const ms of LOOK_AGAIN_MS) page.after(ms, () => description.look(true));
  // An app may confirm an order where it took it, with no new address.
  let pressedAt = 0;
  page.on("click", ({ timeStamp }) => {
    if (!page.scope.shopping || timeStamp - pressedAt < 1000) return;
    pressedAt = timeStamp;
    for (const ms of LOOK_AGAIN_MS) page.after(ms, () => mayBeOrder() && description.look(false));
  });
}

export function settleAndDescribe(page: Watching, waits = 0): void {
  page.after(SETTLE_MS, () => {
    if ((isBlank() || !page.isShown) && waits < MOST_WAITS) return settleAndDescribe(page, waits + 1);
    page.vouch();
    if (page.scope.actions && page.isShown) describe(page);
  });
}
