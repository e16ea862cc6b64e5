// A slider that a page draws itself. It takes arrow keys, and says where it stands.

import { elementOf } from "../looking/elements";

export interface SliderPlace {
  now: number;
  least: number;
  most: number;
}

export const isSlider = (element: Element): boolean => element.matches("[role=slider][aria-valuenow]");

export function sliderPlace(id: number): SliderPlace | null {
  const element = elementOf(id);
  if (!element) return null;
  // The defaults are ARIA's.
  const read = (name: string, usual: number) => Number(element.getAttribute(`aria-value${name}`) ?? usual);
  return { now: read("now", Number.NaN), least: read("min", 0), most: read("max", 100) };
}
