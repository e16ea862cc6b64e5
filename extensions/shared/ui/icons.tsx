import type { VNode } from "preact";

const PATHS = {
  alert: "M8 2.2 14.2 13H1.8ZM8 6.5v3M8 11.3v.01",
  back: "M9.5 3.5 5 8l4.5 4.5",
  barred: "M8 2.5a5.5 5.5 0 1 0 0 11 5.5 5.5 0 0 0 0-11ZM4.2 4.2l7.6 7.6",
  check: "m3.5 8.5 3 3 6-7",
  cross: "m4.5 4.5 7 7M11.5 4.5l-7 7",
  dots: "M4 8h.4M7.8 8h.4M11.6 8h.4",
  info: "M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2ZM8 7.5V11M8 5.2v.01",
  panel: "M3 3h10a1 1 0 0 1 1 1v8a1 1 0 0 1-1 1H3a1 1 0 0 1-1-1V4a1 1 0 0 1 1-1ZM10 3v10",
  question: "M5.7 6a2.3 2.3 0 1 1 3.5 2C8.5 8.4 8 8.8 8 9.7M8 12.2v.01",
  sliders: "M2 5h6M11 5h3M2 11h3M8 11h6M9.5 3.3v3.4M6.5 9.3v3.4",
  stop: "M5.5 2h5L14 5.5v5L10.5 14h-5L2 10.5v-5Z",
  tab: "M3 3h10a1 1 0 0 1 1 1v8a1 1 0 0 1-1 1H3a1 1 0 0 1-1-1V4a1 1 0 0 1 1-1ZM2 6.2h12",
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
