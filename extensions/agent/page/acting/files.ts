// Gives a page files. Chrome refuses DOM.setFileInputFiles to an installed extension, so they go by DataTransfer.

import { fromBase64 } from "../../../shared/base64";
import { elementOf } from "../looking/elements";
import { enter } from "./causes";
import { announce } from "./control";

export interface GivenFile {
  name: string;
  mimeType: string;
  base64: string;
}

function transferOf(files: GivenFile[]): DataTransfer {
  const transfer = new DataTransfer();
  for (const { name, mimeType, base64 } of files) {
    transfer.items.add(new File([fromBase64(base64)], name, { type: mimeType }));
  }
  return transfer;
}

function inputFor(id: number): HTMLInputElement | undefined {
  const element = elementOf(id);
  const input =
    element?.closest("label")?.control ??
    (element?.matches("input") ? element : element?.querySelector("input[type=file]"));
  return input instanceof HTMLInputElement && input.type === "file" ? input : undefined;
}

/** How many files the element's own file input takes, or null if it has none. */
export function fileRoom(id: number): number | null {
  const input = inputFor(id);
  return input ? (input.multiple ? 1000 : 1) : null;
}

/** Returns whether the input holds the files. */
export function setFiles(id: number, files: GivenFile[]): boolean {
  const input = inputFor(id);
  if (!input) return false;
  input.files = transferOf(files).files;
  // Read first: a page may take the files and empty the input.
  const taken = input.files.length === files.length;
  announce(input);
  return taken;
}

/** Returns whether the page took the drop. */
export function dropFiles(id: number, files: GivenFile[]): boolean {
  const element = elementOf(id);
  const options = { dataTransfer: transferOf(files), bubbles: true, cancelable: true, composed: true };
  enter("input");
  element?.dispatchEvent(new DragEvent("dragenter", options));
  element?.dispatchEvent(new DragEvent("dragover", options));
  return element?.dispatchEvent(new DragEvent("drop", options)) === false;
}
