// An extension's manifest for Firefox, from its manifest for Chromium.
import { createRequire } from "node:module";

const extensions = createRequire(import.meta.url)("./shared/pairing/extensions.json");

/** What the person's own hub gets, in Mozilla's terms. */
const sentToTheHub = ["browsingActivity", "websiteContent", "websiteActivity"];

export function forFirefox(name, chromium, permissions = chromium.permissions) {
  const { key, minimum_chrome_version, externally_connectable, side_panel, options_page, ...shared } =
    chromium;
  return {
    ...shared,
    permissions,
    background: { scripts: [chromium.background.service_worker] },
    // Firefox's default policy would turn ws:// into wss://.
    content_security_policy: chromium.content_security_policy ?? { extension_pages: "script-src 'self'" },
    ...(options_page && { options_ui: { page: options_page, open_in_tab: true } }),
    ...(side_panel && {
      sidebar_action: {
        default_panel: side_panel.default_path,
        default_icon: chromium.icons,
        open_at_install: false,
      },
    }),
    browser_specific_settings: {
      gecko: {
        id: extensions[name].firefoxId,
        // Both tell documents apart by their ids.
        strict_min_version: "153.0",
        data_collection_permissions: { required: sentToTheHub },
      },
    },
  };
}
