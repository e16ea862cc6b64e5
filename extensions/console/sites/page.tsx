import type { VNode } from "preact";
import type { SiteCounts, SiteList } from "../../shared/api.generated";
import { Badge, Empty, Notice, Site } from "../../shared/ui/controls";
import { route } from "../api/client";
import { usePlace } from "../api/context";
import { useResource } from "../api/resource";
import { Opener, Row } from "../parts/list";
import { Loaded, Page } from "../shell/page";
import { Link, navigate, useAddress } from "../shell/router";
import { Delete } from "./controls";
import { Endpoints } from "./endpoints";
import { LessonForm } from "./lesson-form";
import { Lessons } from "./lessons";
import { Procedures } from "./procedures";
import { ExportLessons, ImportLessons } from "./sharing";
import { counted, EVERY_SITE, siteName, TOPICS } from "./words";
import "./sites.css";

export function SitesPage(): VNode {
  const [, site] = useAddress().segments;
  return site ? <OneSite key={site} site={site} /> : <AllSites />;
}

function WriteLesson({ site }: { site?: string }): VNode | null {
  if (!usePlace().may.loosen) return null;
  return (
    <Opener label="Write a lesson" icon="plus" look="primary">
      {(close) => <LessonForm site={site} onClose={close} />}
    </Opener>
  );
}

function AllSites(): VNode {
  const resource = useResource<SiteList>("/v1/sites", [...TOPICS, "settings"]);
  const { may } = usePlace();
  const hasLessons = resource.data?.sites.some(({ lessons }) => lessons > 0);
  return (
    <Page
      title="Sites"
      lede="What your agents have learned about the sites they work on, so that the next one starts further along."
      actions={
        <>
          {may.loosen && <ImportLessons />}
          {may.seeContent && hasLessons && <ExportLessons />}
          <WriteLesson />
        </>
      }
    >
      <Loaded resource={resource}>
        {({ sites, learning }) => (
          <>
            {!learning && (
              <Notice tone="caution" icon="info" title="Learning is off">
                <p>
                  Nothing is learned, and agents are told none of this. Switch it on under{" "}
                  <Link to="/agents">Agents</Link>.
                </p>
              </Notice>
            )}
            {sites.length === 0 ? (
              <Empty title="Nothing learned yet">
                Give an agent a task on a site. What worked there shows up here by itself.
              </Empty>
            ) : (
              <ul class="card">
                {sites
                  .toSorted((a, b) => Math.sign(b.held) - Math.sign(a.held))
                  .map((counts) => (
                    <SiteRow key={counts.site} counts={counts} />
                  ))}
              </ul>
            )}
          </>
        )}
      </Loaded>
    </Page>
  );
}

function SiteRow({ counts: { site, lessons, held, endpoints, procedures } }: { counts: SiteCounts }): VNode {
  return (
    <Row
      icon="globe"
      tone={held > 0 ? "caution" : "plain"}
      title={siteName(site)}
      to={usePlace().may.seeContent ? route`/sites/${site}` : undefined}
      badges={held > 0 && <Badge tone="caution">{held} to review</Badge>}
      facts={[
        counted(lessons, "lesson"),
        procedures > 0 && counted(procedures, "procedure"),
        endpoints > 0 && counted(endpoints, "endpoint"),
      ]}
    />
  );
}

function OneSite({ site }: { site: string }): VNode {
  const { may } = usePlace();
  const actions = (
    <>
      <Delete
        label="Forget all"
        look="danger"
        what="everything here"
        path={route`/v1/sites/${site}`}
        after={() => navigate("/sites")}
      >
        All that is kept for <Site site={siteName(site)} /> is deleted. Agents may learn it again.
      </Delete>
      <WriteLesson site={site} />
    </>
  );
  return (
    <Page title={siteName(site)} back={["/sites", "Sites"]} actions={actions}>
      {may.seeContent ? (
        <>
          <Lessons site={site} />
          {site !== EVERY_SITE && <Procedures site={site} />}
          {site !== EVERY_SITE && <Endpoints site={site} />}
        </>
      ) : (
        <Empty title="Hidden from your role">Ask an admin what agents have learned here.</Empty>
      )}
    </Page>
  );
}
