import { connectable } from "../shared/pairing/connectable.mjs";

// The public half of a key pair. It fixes the extension's ID, so pairing survives an update or a move.
const key =
  "MIIBIjANBgkqhkiG9w0BAQEFAAOCAQ8AMIIBCgKCAQEAsgUh+Q1uDHOT7yL/gFA9z66GYcSt2NCeDhQi6REV/zMM//E7BAxcgaLNqye1L04Hp3u95sN6tclHvHGvw35//UR7viGbHD+Bg0t26yd4MxMlgU3QUsaW6CjQO5X7dkiNCz8PPO7ZJZN2jJF9xrJRoGCDruqKxbEnoyLbU/J5kydvzLZbNbmP7sea62EjQ4RXoqu3logfG5uw3yMoObvKKbQ26PehRDdKCH/Yvgv3OZdPxSPOjfrjE4uD1JATaIQ8mnZmnLowYgLGqLAoQIk1WqP+0RTXS0ULXYBPW9/yNlpVm6kCCRBGlL/+1q2wg8kIwgHQ1FME6W/Z119K3T9O+wIDAQAB";

/** Each permission, and why it is needed. */
export const permissions = {
  alarms: "A stopped service worker restarts only for an event; the alarm brings it back to send what waits.",
  scripting:
    "Puts the content script into the person's own tabs, once the rules allow it, and into no others.",
  storage: "The pairing, the settings, and which page each tab is on.",
  unlimitedStorage: "Keeps the browser from evicting events that wait for the hub.",
  webNavigation: "Tells of pages, route changes, redirects and the tabs that a page opens.",
};

/** Asked for only when the person chooses what needs them. */
export const optionalPermissions = {
  bookmarks: "Notes that a page was bookmarked.",
  downloads: "Notes a download's type and size.",
  history: "Imports past visits, on the first day.",
};

const onTheWeb = "Reads the pages that the person's level and site rules let it record.";
export const hosts = { "http://*/*": onTheWeb, "https://*/*": onTheWeb };

const icons = Object.fromEntries([16, 32, 48, 128].map((size) => [size, `icons/${size}.png`]));

export function manifest(version) {
  return {
    manifest_version: 3,
    name: "Pillion Memory",
    description: "Remembers what you were trying to do on the web, on a hub of your own.",
    version,
    key,
    minimum_chrome_version: "125",
    icons,
    background: { service_worker: "worker.js" },
    action: { default_popup: "popup.html", default_icon: icons },
    options_page: "options.html",
    externally_connectable: connectable("memory"),
    permissions: Object.keys(permissions),
    optional_permissions: Object.keys(optionalPermissions),
    // No content script is declared: none runs anywhere until the person has chosen a level.
    host_permissions: Object.keys(hosts),
  };
}
