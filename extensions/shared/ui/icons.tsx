import type { VNode } from "preact";

const PATHS = {
  agent: "M8 1.8c.5 3.6 2.6 5.7 6.2 6.2-3.6.5-5.7 2.6-6.2 6.2-.5-3.6-2.6-5.7-6.2-6.2C5.4 7.5 7.5 5.4 8 1.8Z",
  alert: "M8 2.2 14.2 13H1.8ZM8 6.5v3M8 11.3v.01",
  back: "M9.5 3.5 5 8l4.5 4.5",
  barred: "M8 2.5a5.5 5.5 0 1 0 0 11 5.5 5.5 0 0 0 0-11ZM4.2 4.2l7.6 7.6",
  chat: "M3.5 2.8h9a1.5 1.5 0 0 1 1.5 1.5v5.4a1.5 1.5 0 0 1-1.5 1.5H7.5L4.5 13.8v-2.6h-1A1.5 1.5 0 0 1 2 9.7V4.3a1.5 1.5 0 0 1 1.5-1.5Z",
  check: "m3.5 8.5 3 3 6-7",
  clip: "m12.8 7.4-5 5a3 3 0 0 1-4.3-4.2l5.3-5.3a2 2 0 0 1 2.9 2.8L6.5 10.9a1 1 0 0 1-1.4-1.4l4.6-4.6",
  clock: "M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2ZM8 4.8V8l2.2 1.4",
  copy: "M6.5 5.5h6a1 1 0 0 1 1 1v6a1 1 0 0 1-1 1h-6a1 1 0 0 1-1-1v-6a1 1 0 0 1 1-1ZM2.5 10V3.5a1 1 0 0 1 1-1H10",
  cross: "m4.5 4.5 7 7M11.5 4.5l-7 7",
  dots: "M4 8h.4M7.8 8h.4M11.6 8h.4",
  download: "M8 2.5v7.5M4.8 7 8 10.2 11.2 7M3 13.2h10",
  file: "M4.5 2h4.7L12.5 5.3V13a1 1 0 0 1-1 1h-7a1 1 0 0 1-1-1V3a1 1 0 0 1 1-1ZM9 2.2v3.3h3.3",
  folder: "M2 4.2a1 1 0 0 1 1-1h3l1.6 1.8H13a1 1 0 0 1 1 1v6a1 1 0 0 1-1 1H3a1 1 0 0 1-1-1Z",
  forward: "M6.5 3.5 11 8l-4.5 4.5",
  globe: "M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2ZM2 8h12M8 2C4.8 5.2 4.8 10.8 8 14c3.2-3.2 3.2-8.8 0-12Z",
  home: "M2.5 7.2 8 2.5l5.5 4.7V13a.5.5 0 0 1-.5.5H10v-4H6v4H3a.5.5 0 0 1-.5-.5Z",
  info: "M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2ZM8 7.5V11M8 5.2v.01",
  key: "M5.3 7.7a3 3 0 1 0 0 6 3 3 0 0 0 0-6ZM7.5 8.5 13.3 2.7M11.3 4.7l2 2",
  panel: "M3 3h10a1 1 0 0 1 1 1v8a1 1 0 0 1-1 1H3a1 1 0 0 1-1-1V4a1 1 0 0 1 1-1ZM10 3v10",
  path: "M4 10.5a1.7 1.7 0 1 0 0 3.4 1.7 1.7 0 0 0 0-3.4ZM12 2.1a1.7 1.7 0 1 0 0 3.4 1.7 1.7 0 0 0 0-3.4ZM5.8 12.2h5a2.1 2.1 0 0 0 0-4.2H5.2a2.1 2.1 0 0 1 0-4.2h5",
  person: "M8 2.5a2.6 2.6 0 1 0 0 5.2 2.6 2.6 0 0 0 0-5.2ZM3 13.5c.6-2.3 2.5-3.5 5-3.5s4.4 1.2 5 3.5",
  plus: "M8 3.5v9M3.5 8h9",
  question: "M5.7 6a2.3 2.3 0 1 1 3.5 2C8.5 8.4 8 8.8 8 9.7M8 12.2v.01",
  search: "M7 2.5a4.5 4.5 0 1 0 0 9 4.5 4.5 0 0 0 0-9ZM10.3 10.3l3.2 3.2",
  send: "M8 13V3.2M3.8 7.2 8 3l4.2 4.2",
  sliders: "M2 5h6M11 5h3M2 11h3M8 11h6M9.5 3.3v3.4M6.5 9.3v3.4",
  stop: "M5.5 2h5L14 5.5v5L10.5 14h-5L2 10.5v-5Z",
  tab: "M3 3h10a1 1 0 0 1 1 1v8a1 1 0 0 1-1 1H3a1 1 0 0 1-1-1V4a1 1 0 0 1 1-1ZM2 6.2h12",
  trash: "M2.8 4.5h10.4M6 4.5v-2h4v2M4.2 4.5l.6 9h6.4l.6-9",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }): VNode {
  return (
    <svg class="icon" viewBox="0 0 16 16" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}

/** The two riders without their tile, for use on the brand colour. */
export function Mark(): VNode {
  return (
    <svg class="mark" viewBox="4 3 25 26" aria-hidden="true" stroke-linecap="round">
      <path d="M11.2 18.6 8.8 24.4" stroke="var(--amber)" stroke-width="5.2" />
      <circle cx="13.9" cy="12.1" r="2.8" fill="var(--amber)" />
      <path d="M20.9 15.2 17.1 24.2" stroke="currentColor" stroke-width="5.6" />
      <circle cx="23.8" cy="8.1" r="3.1" fill="currentColor" />
    </svg>
  );
}
