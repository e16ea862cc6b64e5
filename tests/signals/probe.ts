// Puts the signals on a page, for tests and benchmarks to call.

import { pageClass } from "../../extensions/agent/page/signals/page-class";
import { rate } from "../../extensions/agent/page/signals/risk";
import { secretKind, secretSignals } from "../../extensions/agent/page/signals/secret-field";
import { isShown, takesText, within } from "../../extensions/agent/page/signals/tree";
import { findSecrets } from "../../extensions/shared/privacy/redaction";
import { sensitiveKind } from "../../extensions/shared/privacy/sites";

const all = (selector: string) => within(document.documentElement, selector);

Object.assign(globalThis, {
  probe: { all, findSecrets, isShown, pageClass, rate, secretKind, secretSignals, sensitiveKind, takesText },
});
