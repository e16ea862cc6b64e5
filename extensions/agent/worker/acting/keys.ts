// From a key's name, such as "Control+a", to the events that a keyboard would send. Pure.

import type { Protocol } from "devtools-protocol";

export type Modifier = "Alt" | "Control" | "Meta" | "Shift";
export interface Chord {
  key: string;
  modifiers: Modifier[];
}
type KeyEvent = Protocol.Input.DispatchKeyEventRequest;

const BITS: Record<Modifier, number> = { Alt: 1, Control: 2, Meta: 4, Shift: 8 };
const NAMED: Record<string, number> = {
  ...{
    Backspace: 8,
    Tab: 9,
    Enter: 13,
    Shift: 16,
    Control: 17,
    Alt: 18,
    Escape: 27,
    Meta: 91,
    ContextMenu: 93,
  },
  ...{ PageUp: 33, PageDown: 34, End: 35, Home: 36, Insert: 45, Delete: 46 },
  ...{ ArrowLeft: 37, ArrowUp: 38, ArrowRight: 39, ArrowDown: 40 },
  ...Object.fromEntries(Array.from({ length: 12 }, (_, index) => [`F${index + 1}`, 112 + index])),
};
const ALIASES = new Map(
  Object.entries({
    ...{ ctrl: "Control", cmd: "Meta", command: "Meta", option: "Alt", esc: "Escape", return: "Enter" },
    ...{ space: " ", spacebar: " ", del: "Delete", plus: "+", "\n": "Enter", "\r": "Enter", "\t": "Tab" },
    ...{ up: "ArrowUp", down: "ArrowDown", left: "ArrowLeft", right: "ArrowRight" },
    ...Object.fromEntries(Object.keys(NAMED).map((name) => [name.toLowerCase(), name])),
  }),
);
const PUNCTUATION: [characters: string, code: string, keyCode: number][] = [
  [" ", "Space", 32],
  [";:", "Semicolon", 186],
  ["=+", "Equal", 187],
  [",<", "Comma", 188],
  ["-_", "Minus", 189],
  [".>", "Period", 190],
  ["/?", "Slash", 191],
  ["`~", "Backquote", 192],
  ["[{", "BracketLeft", 219],
  ["\\|", "Backslash", 220],
  ["]}", "BracketRight", 221],
  ["'\"", "Quote", 222],
];
/** On macOS these are the menu's doing, not the key's, so they are named outright. */
const EDITS: Record<string, string> = { a: "selectAll", z: "undo", y: "redo", c: "copy", x: "cut" };

export const modifierBits = (modifiers: Modifier[] = []): number =>
  modifiers.reduce((bits, name) => bits | BITS[name], 0);

export function parseChord(text: string): Chord | null {
  const parts = text.split(/(?<=.)\+(?=.)/s).map((part) => ALIASES.get(part.toLowerCase()) ?? part);
  const last = (parts.pop() ?? "").replace(/^Key([A-Z])$|^Digit(\d)$/, (name) =>
    name.slice(-1).toLowerCase(),
  );
  if (!parts.every((part) => Object.hasOwn(BITS, part))) return null;
  if (!Object.hasOwn(NAMED, last) && ([...last].length !== 1 || /\p{C}/u.test(last))) return null;
  const modifiers = parts as Modifier[];
  if (!/^[a-z]$/i.test(last) || modifiers.length === 0) return { key: last, modifiers };
  return { key: modifiers.includes("Shift") ? last.toUpperCase() : last.toLowerCase(), modifiers };
}

export function pastes({ key, modifiers }: Chord): boolean {
  const command = modifiers.includes("Control") || modifiers.includes("Meta");
  return (command && key.toLowerCase() === "v") || (key === "Insert" && modifiers.includes("Shift"));
}

function position(key: string): { code: string; windowsVirtualKeyCode: number } {
  if (Object.hasOwn(NAMED, key)) {
    return { code: key in BITS ? `${key}Left` : key, windowsVirtualKeyCode: NAMED[key] as number };
  }
  const upper = key.toUpperCase();
  if (/^[A-Z0-9]$/.test(upper)) {
    return {
      code: `${/\d/.test(key) ? "Digit" : "Key"}${upper}`,
      windowsVirtualKeyCode: upper.charCodeAt(0),
    };
  }
  const [, code = "", windowsVirtualKeyCode = 0] =
    PUNCTUATION.find(([characters]) => characters.includes(key)) ?? [];
  return { code, windowsVirtualKeyCode };
}

/** Every key that goes down also comes up. */
export function keyEvents({ key, modifiers }: Chord): KeyEvent[] {
  const bits = modifierBits(modifiers);
  const typed = key === "Enter" ? "\r" : Object.hasOwn(NAMED, key) ? undefined : key;
  const text = bits & ~BITS.Shift ? undefined : typed;
  const edit = bits === BITS.Control || bits === BITS.Meta ? EDITS[key] : undefined;
  const main = { key, modifiers: bits, ...position(key) };
  const held = (name: Modifier, count: number) => ({
    key: name,
    modifiers: modifierBits(modifiers.slice(0, count)),
    ...position(name),
  });
  return [
    ...modifiers.map((name, index): KeyEvent => ({ type: "rawKeyDown", ...held(name, index + 1) })),
    { type: text ? "keyDown" : "rawKeyDown", ...main, text, commands: edit ? [edit] : undefined },
    { type: "keyUp", ...main },
    ...modifiers.map((name, index): KeyEvent => ({ type: "keyUp", ...held(name, index) })).reverse(),
  ];
}
