import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Problem, Untrusted } from "../../../shared/ui/controls";
import type { Prompt } from "../../panel";

export type PromptOf<Type> = Extract<Prompt, { type: Type }>;

/** A question longer than this is set smaller, so that more of it shows. */
const WORDY = 100;

interface CardProps {
  prompt: Prompt;
  heading: ComponentChildren;
  badge?: ComponentChildren;
  grave?: boolean;
  answers: ComponentChildren;
  error: string | undefined;
  children: ComponentChildren;
}

export function Card({ prompt, heading, badge, grave, answers, error, children }: CardProps): VNode {
  return (
    <article class={grave ? "prompt grave" : "prompt"} data-prompt={prompt.type}>
      <div class="row prompt-head">
        <h2 class="grow strong">{heading}</h2>
        {badge}
      </div>
      <div class="prompt-body">
        {children}
        <dl class="asker hint">
          <dt>Task</dt>
          <dd class="one-line">
            <Untrusted text={prompt.taskTitle} />
          </dd>
          <dt>Key</dt>
          <dd class="one-line">
            <Untrusted text={prompt.keyName} />
          </dd>
        </dl>
        <div class="answers">{answers}</div>
        <Problem text={error} />
      </div>
    </article>
  );
}

/** Text of any length in a box of bounded height: all of it can be read, and the buttons stay in sight. */
export function Passage({ look, text }: { look: "question" | "quote" | "hint"; text: string }): VNode {
  const box = useRef<HTMLParagraphElement>(null);
  const [long, setLong] = useState(false);
  useLayoutEffect(() => {
    const element = box.current;
    if (!element) return;
    const measure = (): void => setLong(element.scrollHeight > element.clientHeight + 1);
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    measure();
    return () => observer.disconnect();
  }, [text]);
  return (
    <p
      class={`passage ${look} ${text.length > WORDY ? "wordy" : ""}`}
      ref={box}
      data-long={long}
      tabIndex={long ? 0 : undefined}
    >
      <Untrusted text={text} />
    </p>
  );
}
