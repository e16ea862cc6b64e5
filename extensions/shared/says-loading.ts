// The words by which a page says that it is still loading.

const SAYS_LOADING = /^[ \t+~]*(\[\d+\] )?(\w+ )?(loading|please wait)\b[^\n]{0,30}(…|\.\.\.)\s*$/im;

/** For a page's own text, and for an outline, Markdown or `changes` made from it. */
export function saysLoading(text: string): boolean {
  return SAYS_LOADING.test(text);
}
