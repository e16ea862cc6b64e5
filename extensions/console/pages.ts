// The console's pages, in the order of the navigation. A page at "sites" also gets /console/sites/...

import type { ComponentType } from "preact";
import type { IconName } from "../shared/ui/icons";
import { AccessPage } from "./access/page";
import { AgentsPage } from "./agents/page";
import { AssistantPage } from "./assistant/page";
import { BrowsersPage } from "./browsers/page";
import { HomePage } from "./home/page";
import { SitesPage } from "./sites/page";
import { TracePage } from "./trace/page";

export interface PageEntry {
  path: string;
  label: string;
  icon: IconName;
  Page: ComponentType;
}

export const PAGES: PageEntry[] = [
  { path: "", label: "Home", icon: "home", Page: HomePage },
  { path: "assistant", label: "Assistant", icon: "chat", Page: AssistantPage },
  { path: "browsers", label: "Browsers", icon: "tab", Page: BrowsersPage },
  { path: "agents", label: "Agents", icon: "agent", Page: AgentsPage },
  { path: "trace", label: "Trace", icon: "path", Page: TracePage },
  { path: "sites", label: "Sites", icon: "globe", Page: SitesPage },
  { path: "access", label: "Access", icon: "key", Page: AccessPage },
];
