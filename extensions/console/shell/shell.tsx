import type { VNode } from "preact";
import { Icon, Mark } from "../../shared/ui/icons";
import { PAGES } from "../pages";
import { Link, useAddress } from "./router";

export function Shell(): VNode {
  const [first = ""] = useAddress().segments;
  const entry = PAGES.find(({ path }) => path === first);
  return (
    <div class="shell">
      <header class="side">
        <Link class="brand" to="/">
          <Mark />
          Pillion
        </Link>
        <nav aria-label="Pages">
          {PAGES.map(({ path, label, icon }) => (
            <Link key={path} to={`/${path}`} current={path === first}>
              <Icon name={icon} />
              {label}
            </Link>
          ))}
        </nav>
      </header>
      <main tabIndex={-1}>{entry && <entry.Page />}</main>
    </div>
  );
}
