import type { VNode } from "preact";
import type { ChatFile, ChatMessage, ChatStep, PageContext } from "../api.generated";
import { Problem, Message as Sentence, Untrusted } from "../ui/controls";
import { Icon } from "../ui/icons";
import { legible } from "../ui/legible";
import { Markdown } from "./markdown";
import { Files, type Opener, Sources } from "./sources";

const STATES = {
  running: ["dots", "Running"],
  done: ["check", "Done"],
  failed: ["cross", "Failed"],
} as const;
/** More steps than this are folded once the answer is over, unless one may have happened. */
const FEW_STEPS = 6;

interface MessageProps {
  message: ChatMessage;
  files: ChatFile[];
  opener: Opener;
}

export function Message({ message, files, opener }: MessageProps): VNode {
  const { role, text, status, steps = [], citations = [], fileIds = [], context, error } = message;
  const own = <Files files={files.filter(({ id }) => fileIds.includes(id))} opener={opener} />;
  if (role === "user") {
    return (
      <li class="stack said" data-role="user">
        {context && <About context={context} />}
        <p class="verbatim" dir="auto">
          {text}
        </p>
        {own}
      </li>
    );
  }
  const cite = (number: number): VNode | undefined => {
    const citation = citations.find((one) => one.number === number);
    const label = citation && `Source ${number}: ${legible(citation.title)}`;
    return (
      citation && (
        <button type="button" class="cite" aria-label={label} onClick={() => opener.source(citation)}>
          {number}
        </button>
      )
    );
  };
  return (
    <li class="stack answer" data-role="assistant" data-status={status} aria-busy={status === "answering"}>
      <Steps steps={steps} over={status !== "answering"} />
      {text && <Markdown text={text} cite={cite} />}
      {status === "answering" && !text && steps.at(-1)?.state !== "running" && <p class="hint">Thinking…</p>}
      {own}
      <Sources citations={citations} opener={opener} />
      {status === "failed" && <Problem text={error?.message} />}
      {status === "stopped" && <p class="hint">Stopped.</p>}
    </li>
  );
}

export function About({ context }: { context: PageContext }): VNode {
  const { selection, title, url } = context;
  return (
    <p class="about hint two-lines grow">
      About <Untrusted text={selection ? `“${selection.slice(0, 300)}”` : title || url || "this page"} />
    </p>
  );
}

function Steps({ steps, over }: { steps: ChatStep[]; over: boolean }): VNode | null {
  if (steps.length === 0) return null;
  const list = (
    <ol class="chat-steps" aria-label="Steps">
      {steps.map(({ id, state, text, error, uncertain }) => (
        <li key={id} data-state={uncertain ? "uncertain" : state}>
          <Icon name={uncertain ? "question" : STATES[state][0]} />
          <span class="grow">
            <span class="unseen">{STATES[state][1]}: </span>
            <Untrusted text={text} />
            {error && (
              <span class="why">
                {uncertain && "It may have happened. "}
                <Sentence text={error.message} />
              </span>
            )}
          </span>
        </li>
      ))}
    </ol>
  );
  if (!over || steps.length <= FEW_STEPS || steps.some(({ uncertain }) => uncertain)) return list;
  const failed = steps.filter(({ state }) => state === "failed").length;
  return (
    <details>
      <summary class="hint">
        {steps.length} steps{failed > 0 && `, ${failed} failed`}
      </summary>
      {list}
    </details>
  );
}
