// The console's pages, in the order of the navigation. A page at "sites" also gets /console/sites/...

import type { ComponentType } from "preact";
import type { IconName } from "../shared/ui/icons";

export interface PageEntry {
  path: string;
  label: string;
  icon: IconName;
  Page: ComponentType;
}

export const PAGES: PageEntry[] = [];
