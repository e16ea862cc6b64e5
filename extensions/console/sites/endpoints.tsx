import type { VNode } from "preact";
import type { EndpointPage, EndpointView } from "../../shared/api.generated";
import { Badge, Empty, Site, Untrusted } from "../../shared/ui/controls";
import { route } from "../api/client";
import { usePaged } from "../api/paged";
import { Facts } from "../parts/list";
import { Ago } from "../parts/time";
import { Loaded, Part } from "../shell/page";
import { Delete, More } from "./controls";
import { counted, TOPICS } from "./words";

export function Endpoints({ site }: { site: string }): VNode {
  const paged = usePaged<EndpointPage>(route`/v1/endpoints?site=${site}`, TOPICS);
  return (
    <Part
      title="API map"
      hint="What this site's pages called in agents' tabs, without values. Agents may call only these directly."
    >
      <Loaded resource={paged}>
        {(pages) =>
          pages[0].endpoints.length === 0 ? (
            <Empty title="No endpoints">They appear as an agent works on a page that calls some.</Empty>
          ) : (
            <ul class="card">
              {pages
                .flatMap(({ endpoints }) => endpoints)
                .map((endpoint) => (
                  <Endpoint key={endpoint.id} endpoint={endpoint} />
                ))}
            </ul>
          )
        }
      </Loaded>
      <More more={paged.more} />
    </Part>
  );
}

function Endpoint({ endpoint }: { endpoint: EndpointView }): VNode {
  const { id, method, path, operation, params, fields, status, contentType } = endpoint;
  const name = [method, path, operation].filter(Boolean).join(" ");
  const names = [...params, ...fields];
  return (
    <li class="site-head">
      <div class="grow">
        <div class="row-title">
          <Badge tone={method === "GET" ? "good" : "caution"}>{method}</Badge>
          <span class="strong site-code">
            <Site site={[path, operation].filter(Boolean).join(" ")} />
          </span>
        </div>
        <Facts
          facts={[
            <Site site={endpoint.origin} />,
            names.length > 0 && <Untrusted text={`Takes ${names.join(", ")}`} />,
            [status, contentType].filter(Boolean).join(" "),
            counted(endpoint.count, "call"),
            <Ago time={endpoint.lastSeenAt} />,
          ]}
        />
      </div>
      <Delete what="this endpoint" of={name} path={route`/v1/endpoints/${id}`}>
        Agents cannot call <Untrusted text={name} /> directly until a page calls it again.
      </Delete>
    </li>
  );
}
