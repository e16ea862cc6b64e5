import fc from "fast-check";
import { expect, test } from "vitest";
import { redactFile } from "./redact-file";

const SEED = { seed: 1 };
const redacted = (body: BlobPart, name: string) => redactFile(new Blob([body]), name, (text) => text);
const utf16 = (text: string) => Uint8Array.from([...text].flatMap((char) => [char.charCodeAt(0), 0]));
const TABLE = "name,password,card\nKept,hunter2x,4242424242424242\n";

test.each([
  ["a.csv", TABLE],
  ["a.csv", TABLE.replaceAll(",", ";").replaceAll("\n", "\r\n")],
  ["a.csv", "name,password\r\nA,b\nKept,hunter2x\r"],
  ["a.csv", `Export of today\n\n${TABLE}`],
  ["a.csv", `sep=;\n${TABLE.replaceAll(",", ";")}`],
  ["a.csv", 'name,Password\n"Kept, too","hunter2x"'],
  ["a.csv", "setting,value\nname,Kept\npassword,hunter2x"],
  ["a.tsv", utf16(`\xff${TABLE.replaceAll(",", "\t")}`).fill(254, 1, 2)],
  ["a.csv", utf16(TABLE)],
  ["a.json", '{"name": "Kept", "user": {"newPassword": ["hunter2x"]}, "card": 4242424242424242}'],
  ["a.json", '{"name": "Kept", "pass\\u0077ord": "hunter2x", "card": "\\u0034242424242424242",}'],
  ["a.jsonl", '{"name": "Kept"}\n{"password": "hunter2x"}'],
  ["a.html", "<p>Kept<script>key = 'hunter2x'</script><dl><dt>Password<dd>hunter2x</dl>"],
  ["a.html", "<p>Kept<input name=charset value=hunter2x>4242&nbsp;4242&nbsp;4242&nbsp;4242"],
])("%s %j loses its secrets", async (name, body) => {
  const text = await (await redacted(body, name)).text();
  expect(text).toContain("Kept");
  expect(text).not.toMatch(/hunter2x|242/);
});

test("the rest of a JSON file stays as it was written", async () => {
  const rest = '{\n  "id": 90071992547409931234567,\n  "price": 1.50,\n  "password": ';
  expect(await (await redacted(`${rest}"hunter2x"\n}`, "a.json")).text()).toMatch(rest);
});

test("JSON stays JSON", () => {
  const valid = fc.asyncProperty(fc.jsonValue(), async (value) => {
    const file = await redacted(JSON.stringify({ password: value, value }), "a.json");
    expect(Object.keys(JSON.parse(await file.text()))).toEqual(["password", "value"]);
  });
  return fc.assert(valid, SEED);
});

test("a file that is no text, or holds no secret, keeps its very bytes", async () => {
  const latin = Uint8Array.from([0x61, 0x2c, 0xe9, 0x0d, 0x0a]);
  expect(await (await redacted(latin, "a.csv")).arrayBuffer()).toEqual(latin.buffer);
  expect(await (await redacted(TABLE, "a.zip")).text()).toBe(TABLE);
});
