import { expect, test } from "vitest";
import { courseOf, noted } from "./launcher";

const launcher = { hubUrl: "http://127.0.0.1:7455", code: "first", run: "r1" };
const at = (hubUrl: string) => ({ hubUrl, token: "t", browserId: "b", collection: "me" });

test("a pairing with the launcher's hub follows it to another port", () => {
  const own = noted(at("http://localhost:7455"), launcher);
  expect(courseOf(own, { hubUrl: "http://127.0.0.1:9000", code: "second", run: "r2" })).toBe("move");
});

test("a pairing with another hub outlasts a crash, and is left at the next run", () => {
  const away = noted(at("https://hub.example"), launcher);
  expect(courseOf(undefined, launcher)).toBe("stay");
  expect(courseOf(away, { ...launcher, code: "after a crash" })).toBe("stay");
  expect(courseOf(away, { ...launcher, code: "second", run: "r2" })).toBe("leave");
});
