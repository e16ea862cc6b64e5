import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { Icon } from "../../shared/ui/icons";
import "./copy.css";

const SHOWN_MS = 2000;

/** Text to paste somewhere else. `label` says what it is, for a screen reader. */
export function Copyable({ text, label, prose }: { text: string; label: string; prose?: boolean }): VNode {
  const box = useRef<HTMLPreElement>(null);
  const [said, say] = useState("");
  useEffect(() => {
    const timer = setTimeout(() => say(""), SHOWN_MS);
    return () => clearTimeout(timer);
  }, [said]);

  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
      say("Copied");
    } catch {
      // A page served over plain http has no clipboard.
      if (box.current) getSelection()?.selectAllChildren(box.current);
      say("Selected");
    }
  }

  return (
    <div class={prose ? "copyable prose" : "copyable"}>
      {/* A line breaks between words, not after the dash of a flag. */}
      <pre ref={box}>
        {text.split(/(\s+)/).map((part, index) => (index % 2 ? part : <span key={index}>{part}</span>))}
      </pre>
      <button type="button" class="button small" onClick={copy}>
        <Icon name={said ? "check" : "copy"} />
        <span aria-live="polite">{said || "Copy"}</span>
        <span class="unseen"> {label}</span>
      </button>
    </div>
  );
}
