import { expect, test } from "vitest";
import { trimmed } from "./trimming";

const BODY = [
  "The harbour reopened on Monday after [three weeks](https://a.example/w) of repairs.",
  "## Costs",
  "```\nfirst\n\n\n}\n```",
  "- [The report](https://a.example/r)",
  "The council says that it will pay for the rest of the work next year.",
];

test("datelines, credits and teasers go, and the body stays as it is", () => {
  const teaser = "**Read more:** [Ferries are late again this winter](https://a.example/f)";
  const blocks = [
    "Updated 4 May 2021",
    BODY[0],
    "Photo: A. Writer",
    teaser,
    ...BODY.slice(1),
    "### Trending",
    "1. [Other news](https://a.example/o)",
  ];
  expect(trimmed(blocks.join("\n\n"))).toBe(BODY.join("\n\n"));
});
