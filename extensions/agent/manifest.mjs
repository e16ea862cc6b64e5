import { connectable } from "../shared/pairing/connectable.mjs";

// The public half of a key pair. It fixes the extension's ID, so pairing survives an update or a move.
const key =
  "MIIBIjANBgkqhkiG9w0BAQEFAAOCAQ8AMIIBCgKCAQEAnyC7tlHQHn8gz/CYCqddsRWD42XEAvPaTVQnwmUtE9espk4v3A8HA/ujrLQkpH/L+DdIBKIs4bJoS5me1HDA/HQhODdciqjaRBn/NbY2xqmkXEbE8tmIW6FRDtDFpo8qrDDOOklPQ+w+WlduCXDP3RbfX0yysNGJhHse61wbe3rah1cNL6BYs/GbOdSWLCGPsaYTtR2Y6z89HyEIU9Y6DYMy/LsjW+6jGlkmgETDoYPYGZ2f2/gIWktIVscWLTGBwb+JGTxhau/Nyctfih4R04Fm9jbeAhr3QcgheACAN0k/ygI/mTZdNjZ4QL8LMyxQMH9Kko3gTkHkkwFkKEYLqQIDAQAB";

/** Each permission, and why it is needed. */
export const permissions = {
  alarms: "A stopped service worker restarts only for an event; the alarm brings it back to reconnect.",
  contextMenus: "Asks the assistant about the page or the selection, from the right-click menu.",
  debugger: "The only source of trusted input, and of the requests and dialogs that verify an action.",
  downloads: "Reports a download that an action set off, and saves an import where asked to.",
  notifications: "Someone watching a terminal must see that a question is waiting.",
  scripting: "Puts the page engine into agents' tabs, and into no others.",
  sidePanel: "The assistant, live actions, approvals and Stop, in a surface that no page can reach.",
  storage: "The pairing, Stop, and which tabs belong to which task.",
  tabGroups: "Groups a task's tabs under its title.",
  tabs: "Addresses and titles of agents' tabs, and of a tab that the person hands over.",
  webNavigation: "Follows frames, redirects and the tabs that a page opens.",
};

const { debugger: _none, sidePanel: _sidebar, ...inBoth } = permissions;
export const firefoxPermissions = {
  ...inBoth,
  webRequest: "Sees the requests of agents' tabs, which verify an action.",
  webRequestBlocking: "Holds an agent's navigation until the site rules have let it pass.",
};

/** Asked for at pairing, so an unpaired extension can read nothing. */
export const hosts = { "<all_urls>": "Agents work on whichever sites the person's rules allow." };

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
      assistant: { suggested_key: { default: "Alt+Shift+K" }, description: "Open the assistant" },
    },
    // A model's words are shown in these pages, and must not be able to load anything.
    content_security_policy: { extension_pages: "script-src 'self'; object-src 'none'; img-src 'self'" },
    permissions: Object.keys(permissions),
    externally_connectable: connectable("agent"),
    optional_host_permissions: Object.keys(hosts),
  };
}
