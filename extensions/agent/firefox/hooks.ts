// The hooks' entry in Firefox. No extension can answer a page's dialog there, and one would hold the tab for good.

import "../hooks/main";
import { apply, hook, tell } from "../hooks/hook";

for (const [name, dismissed] of Object.entries({ alert: undefined, confirm: false, prompt: null }))
  hook(window, name, (native, self, args) =>
    tell(`dialog ${name}`) ? dismissed : apply(native, self, args),
  );
