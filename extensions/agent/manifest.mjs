import { connectable } from "../shared/pairing/connectable.mjs";

// The public half of a key pair. It fixes the extension's ID, so pairing survives an update or a move.
const key =
  "MIIBIjANBgkqhkiG9w0BAQEFAAOCAQ8AMIIBCgKCAQEAnyC7tlHQHn8gz/CYCqddsRWD42XEAvPaTVQnwmUtE9espk4v3A8HA/ujrLQkpH/L+DdIBKIs4bJoS5me1HDA/HQhODdciqjaRBn/NbY2xqmkXEbE8tmIW6FRDtDFpo8qrDDOOklPQ+w+WlduCXDP3RbfX0yysNGJhHse61wbe3rah1cNL6BYs/GbOdSWLCGPsaYTtR2Y6z89HyEIU9Y6DYMy/LsjW+6jGlkmgETDoYPYGZ2f2/gIWktIVscWLTGBwb+JGTxhau/Nyctfih4R04Fm9jbeAhr3QcgheACAN0k/ygI/mTZdNjZ4QL8LMyxQMH9Kko3gTkHkkwFkKEYLqQIDAQAB";

/** Each permission, and why it is needed. */
const permissions = {
  alarms: "A stopped service worker restarts only for an event; the alarm brings it back to reconnect.",
  debugger: "The only source of trusted input, and of the requests and dialogs that verify an action.",
  downloads: "Reports a download that an action set off, and saves an import where asked to.",
  notifications: "Someone watching a terminal must see that a question is waiting.",
  scripting: "Puts the page engine into agents' tabs, and into no others.",
  sidePanel: "Live actions, approvals and Stop, in a surface that no page can reach.",
  storage: "The pairing, Stop, and which tabs belong to which task.",
  tabGroups: "Groups a task's tabs under its title.",
  tabs: "Addresses and titles of agents' tabs, and of a tab that the person hands over.",
  webNavigation: "Follows frames, redirects and the tabs that a page opens.",
};

const icons = Object.fromEntries([16, 32, 48, 128].map((size) => [size, `icons/${size}.png`]));

export function manifest(version) {
  return {
    manifest_version: 3,
    name: "Pillion Agent",
    description: "Lets your AI agents work in this browser, behind your own window and under your control.",
    version,
    key,
    minimum_chrome_version: "125",
    icons,
    background: { service_worker: "worker.js" },
    action: { default_popup: "popup.html", default_icon: icons },
    side_panel: { default_path: "panel.html" },
    commands: {
      stop: { suggested_key: { default: "Alt+Shift+S" }, description: "Stop all agents" },
    },
    permissions: Object.keys(permissions),
    externally_connectable: connectable("agent"),
    // Asked for at pairing, so an unpaired extension can read nothing.
    optional_host_permissions: ["<all_urls>"],
  };
}
