import fc from "fast-check";
import { expect, test } from "vitest";
import type { DebuggerEvent } from "./session";
import { isTelemetry, Traffic } from "./traffic";

function listening() {
  const traffic = new Traffic(() => {});
  const hear = (method: string, params: object) => traffic.note({ method, params } as DebuggerEvent);
  let count = 0;
  const send = (url: string, { sender = "", type = "Fetch", frameId = "main" } = {}) => {
    const initiator = { stack: { callFrames: [{ functionName: sender }] } };
    const request = { method: "GET", url };
    hear("Network.requestWillBeSent", { requestId: String(++count), request, type, initiator, frameId });
    return String(count);
  };
  const counted = () => traffic.since(0).map(({ url }) => url);
  return { traffic, hear, send, counted };
}

test.each([
  ["https://www.google-analytics.com/g/collect", true],
  ["https://shop.example/api/track?e=1", true],
  ["https://shop.example/analytics/event", true],
  ["https://shop.example/api/track/AB123", false],
  ["https://shop.example/login", false],
  ["https://shop.example/collections/shoes", false],
])("%s is telemetry: %s", (url, found) => expect(isTelemetry(url)).toBe(found));

test("a habit is routine, unless the input sends it", () => {
  const { traffic, send, counted } = listening();
  for (const page of [1, 2]) send(`http://a.example/inbox?t=${page}`);
  traffic.acting = true;
  send("http://a.example/inbox?t=3");
  send("http://a.example/inbox?t=4", { sender: "pillionInput" });
  send("http://a.example/news", { sender: "pillionRoutine" });
  expect(counted().slice(2)).toEqual(["http://a.example/inbox?t=4"]);
});

test("another site's frame counts only where a link or form sent it", () => {
  const { hear, send, counted } = listening();
  hear("Page.frameNavigated", { frame: { id: "main", url: "http://a.example/" } });
  hear("Page.frameRequestedNavigation", { frameId: "pay", reason: "formSubmissionPost" });
  for (const frameId of ["advert", "pay", "main"])
    send(`http://b.example/${frameId}`, { type: "Document", frameId });
  expect(counted()).toEqual(["http://b.example/pay", "http://b.example/main"]);
});

test("a stream is done once it has answered", () => {
  const { traffic, hear, send } = listening();
  const response = { status: 200, mimeType: "text/event-stream", headers: {} };
  hear("Network.responseReceived", { requestId: send("http://a.example/events"), response });
  expect(traffic.since(0)).toMatchObject([{ done: true }]);
});

test("no flood of pictures pushes out a request that counts", () => {
  const kept = fc.property(fc.nat(1000), (pictures) => {
    const { send, counted } = listening();
    send("http://a.example/pay");
    for (let n = 0; n < pictures; n++) send(`http://a.example/${n}.png`, { type: "Image" });
    expect(counted()).toEqual(["http://a.example/pay"]);
  });
  fc.assert(kept, { seed: 1, numRuns: 10 });
});
