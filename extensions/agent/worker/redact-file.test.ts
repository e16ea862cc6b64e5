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
  ["a.html", "<p>Kept <span>4242 42</span><b>42</b>\n  <span> 4242</span> <i>4242</i>"],
  ["a.html", "<p>Kept 4242&#32;4242&#x20;4242&#32;4242<img alt='4242&#32;4242 4242 4242'>"],
  ["a.html", "<p>Kept<p><b>Password</b><span>hunter2x</span>"],
  ["a.html", "<textarea name=password>hunter2x</textarea>Kept"],
  ["a.html", "<div hidden><p>a<br>hunter2x</div><i style='color: red; DISPLAY : none'>hunter2x</i>Kept"],
  ["a.html", "<template><p>hunter2x</p></template><noscript>hunter2x</noscript><input hidden>Kept"],
  ["export", '{"name": "Kept", "password": "hunter2x"}'],
  ["export", "Kept 4242 4242 4242 4242"],
  ["export.dat", TABLE],
  ["export", "<!doctype html><p hidden>hunter2x<p>Kept"],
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
  for (const body of [`PK\x03\x04${TABLE}`, `%PDF-1.4\n${TABLE}`, "<P class=a>Fish &amp chips"]) {
    expect(await (await redacted(body, "export")).text()).toBe(body);
  }
});

test("a body served as plain bytes is redacted if it is text", async () => {
  const file = new Blob(['{"password": "hunter2x"}'], { type: "application/octet-stream" });
  expect(await (await redactFile(file, "export", (text) => text)).text()).not.toContain("hunter2x");
});

test("the rest of an HTML file keeps its markup, and its text stays text", async () => {
  const rest = '<!doctype html><style>a > b {}</style><p title="&quot;">&lt;b> &amp; <br>';
  const file = await redacted(`${rest}<b>4242 4242</b> 4242 4242 paid</p>`, "a.html");
  expect((await file.text()).replace(/\[[\w ]+\]/, "#")).toBe(`${rest}<b>#</b> paid</p>`);
});
