// Each chart is a table or a list with its numbers written out, so a screen reader gets all that an eye does.

import type { ComponentChildren, VNode } from "preact";
import { Untrusted } from "../ui/controls";
import "./charts.css";

interface Datum {
  label: string;
  amount: number;
}

interface ChartProps {
  title: string;
  data: Datum[];
  written(amount: number): string;
  /** Says why there is nothing to draw. */
  empty: string;
}

const MOST_BARS = 6;

export function total(amounts: number[]): number {
  return amounts.reduce((sum, amount) => sum + amount, 0);
}

/** The largest first, and the rest as one sum. */
function ranked(data: Datum[]): { bars: Datum[]; rest: Datum[] } {
  const sorted = data
    .filter(({ amount }) => amount > 0)
    .sort((a, b) => b.amount - a.amount || a.label.localeCompare(b.label));
  const most = sorted.length > MOST_BARS + 1 ? MOST_BARS : sorted.length;
  return { bars: sorted.slice(0, most), rest: sorted.slice(most) };
}

function Figure({
  title,
  figure,
  children,
}: {
  title: string;
  figure: string;
  children: ComponentChildren;
}): VNode {
  return (
    <figure class="chart">
      <figcaption>
        <span class="hint strong">{title}</span> <span class="chart-figure">{figure}</span>
      </figcaption>
      {children}
    </figure>
  );
}

export function Bars({ title, figure, data, written, empty }: ChartProps & { figure: string }): VNode {
  const { bars, rest } = ranked(data);
  const largest = bars[0]?.amount ?? 1;
  return (
    <Figure title={title} figure={figure}>
      {bars.length === 0 ? (
        <p class="hint">{empty}</p>
      ) : (
        <table class="bars" aria-label={title}>
          <tbody>
            {bars.map(({ label, amount }) => (
              <tr key={label} style={{ "--share": amount / largest }}>
                <th scope="row">
                  <span class="one-line">
                    <Untrusted text={label} />
                  </span>
                </th>
                <td>{written(amount)}</td>
              </tr>
            ))}
            {rest.length > 0 && (
              <tr class="bars-rest">
                <th scope="row">{rest.length.toLocaleString("en")} more</th>
                <td>{written(total(rest.map(({ amount }) => amount)))}</td>
              </tr>
            )}
          </tbody>
        </table>
      )}
    </Figure>
  );
}

export function Columns({
  title,
  figure,
  data,
  written,
}: Omit<ChartProps, "empty"> & { figure: string }): VNode {
  const largest = Math.max(1, ...data.map(({ amount }) => amount));
  return (
    <Figure title={title} figure={figure}>
      <dl class="chart-columns">
        {data.map(({ label, amount }, index) => (
          <div key={index} style={{ "--share": amount / largest }}>
            <dt>{label}</dt>
            <dd>{written(amount)}</dd>
          </div>
        ))}
      </dl>
    </Figure>
  );
}
