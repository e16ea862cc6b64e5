// Someone alone sees one page, in words that assume nobody else. The rest appears once they invite someone.

import type { VNode } from "preact";
import { useSession } from "../api/session";
import { Page, Tabs } from "../shell/page";
import { useAddress } from "../shell/router";
import { Apps } from "./apps";
import { Collections } from "./collections";
import { Invite } from "./invite";
import { Keys } from "./keys";
import { Members } from "./members";
import { Organisations } from "./organisations";
import { OwnData } from "./own-data";
import { Passkeys } from "./passkeys";
import "./access.css";

const TABS: [to: string, label: string][] = [
  ["/access", "Keys and apps"],
  ["/access/members", "Members"],
  ["/access/collections", "Collections"],
  ["/access/you", "You"],
];

export function AccessPage(): VNode {
  const { alone } = useSession();
  const [, tab] = useAddress().segments;
  const at = TABS.find(([to]) => !alone && to === `/access/${tab}`)?.[0] ?? "/access";
  return (
    <Page title="Access" lede="Who and what can reach this hub." actions={<Invite />}>
      {!alone && <Tabs label="Access" tabs={TABS} at={at} />}
      {at === "/access" && <Keys />}
      {at === "/access" && <Apps />}
      {at === "/access/members" && <Members />}
      {at === "/access/collections" && <Collections />}
      {at === "/access/collections" && <Organisations />}
      {(alone || at === "/access/you") && <Passkeys />}
      {(alone || at === "/access/you") && <OwnData />}
    </Page>
  );
}
