import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Problem, Untrusted } from "../ui/controls";
import "./card.css";

/** Who asks. Both are an agent's or a person's own words. */
export interface Asker {
  taskTitle?: string | null;
  keyName?: string;
}

/** A question longer than this is set smaller, so that more of it shows. */
const WORDY = 100;

interface CardProps {
  prompt: Asker & { type: string };
  heading: ComponentChildren;
  /** 3 within a section of a page. */
  level?: 2 | 3;
  badge?: ComponentChildren;
  grave?: boolean;
  answers: ComponentChildren;
  error: string | undefined;
  children: ComponentChildren;
}

export function Card({
  prompt,
  heading,
  level = 2,
  badge,
  grave,
  answers,
  error,
  children,
}: CardProps): VNode {
  const Heading = `h${level}` as const;
  return (
    <article class={grave ? "prompt grave" : "prompt"} data-prompt={prompt.type}>
      <div class="row prompt-head">
        <Heading class="grow strong">{heading}</Heading>
        {badge}
      </div>
      <div class="prompt-body">
        {children}
        <dl class="asker hint">
          <Fact term="Task" text={prompt.taskTitle} />
          <Fact term="Key" text={prompt.keyName} />
        </dl>
        <div class="answers">{answers}</div>
        <Problem text={error} />
      </div>
    </article>
  );
}

export function Fact({ term, text }: { term: string; text?: string | null }): VNode | null {
  if (!text) return null;
  return (
    <>
      <dt>{term}</dt>
      <dd class="one-line">
        <Untrusted text={text} />
      </dd>
    </>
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
