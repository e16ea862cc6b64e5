/** One line of a document's outline. */
export interface Line {
  /** The element; for text, the block that holds it. */
  id: number;
  /** "text" for text. */
  role: string;
  name: string;
  state?: string;
  /** How many landmarks, headings and other holders it stands under. */
  depth?: number;
  /** Set where there is nothing to act on or to open, so no ref is spent. */
  plain?: true;
  /** A select's first options, and how many it has in all. */
  options?: string[];
  optionCount?: number;
  /** On screen now. Only in lines taken for an outline, since it changes as the page scrolls. */
  near?: true;
  /** In an open dialog, or in what is drawn over the page. Only in lines taken for an outline. */
  over?: true;
}

/** Stands on both sides of an iframe's id in Markdown. A noncharacter, which the scan takes out of pages' text. */
export const FRAME_MARK = "\ufdd0";
