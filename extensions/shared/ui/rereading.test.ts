import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { rereading } from "./rereading";

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

function watched(read: () => Promise<number>) {
  const heard: unknown[] = [];
  const reader = rereading({
    read,
    onValue: (value) => heard.push(value),
    onError: (...told) => heard.push(told),
  });
  return { heard, ...reader };
}

test("a burst of changes costs one more read, which sees the last of them", async () => {
  let state = 0;
  const { heard, refresh } = watched(async () => state);
  for (state = 1; state < 100; state++) refresh();
  await vi.runAllTimersAsync();
  expect(heard).toEqual([0, 100]);
});

test("an answer that comes after the stop is dropped", async () => {
  const { heard, refresh, stop } = watched(async () => 1);
  refresh();
  stop();
  await vi.runAllTimersAsync();
  expect(heard).toEqual([]);
});

test("a refusal is told apart from a hub that was not reached, and reading goes on", async () => {
  const statuses = [0, 403];
  const { heard, refresh } = watched(() => Promise.reject({ message: "No.", status: statuses.shift() }));
  refresh();
  await vi.runAllTimersAsync();
  expect(heard).toEqual([
    ["No.", false],
    ["No.", true],
  ]);
});
