import type { VNode } from "preact";
import { Untrusted } from "../ui/controls";

/** Addresses come from pages and imports, so only a web address becomes a link. */
export function PageLink({ url, text }: { url: string; text?: string | null }): VNode {
  const label = <Untrusted text={text || url} />;
  if (!/^https?:\/\//i.test(url)) return <span>{label}</span>;
  return (
    <a class="page-link" href={url} target="_blank" rel="noreferrer">
      {label}
    </a>
  );
}
