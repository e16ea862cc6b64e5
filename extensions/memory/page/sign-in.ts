// Memory takes more pages for sign-in pages than agents do, since a mistake here costs only one page.

import { MARGINS } from "../../agent/page/signals/forms";
import { closest, isShown } from "../../agent/page/signals/tree";

const CREDENTIAL =
  'input:is([type="password"], [autocomplete~="username"], [autocomplete~="one-time-code"], [name^="username" i])';
const MOST_ELEMENTS = 400;
const LITTLE_TEXT = 300;

/** A page with no headline and few words, that asks who the person is. */
export function isBareSignIn(): boolean {
  if (document.getElementsByTagName("*")[MOST_ELEMENTS] || document.querySelector("h1")) return false;
  const asks = [...document.querySelectorAll(CREDENTIAL)].some(
    (field) => isShown(field) && !closest(field, MARGINS),
  );
  return (
    asks &&
    document.querySelectorAll("input:not([type=hidden])").length <= 4 &&
    document.body.innerText.length < LITTLE_TEXT
  );
}
