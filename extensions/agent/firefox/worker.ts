// The background script's entry in Firefox. The order matters: the worker uses the debugger as it loads.

import "./debugger";
import "../worker/main";
