import type { Data, ErrorCode } from "../../shared/wire";

/** Ends a call with an error for the agent. The message says what to do next. */
export class Refusal extends Error {
  constructor(
    readonly code: ErrorCode,
    message: string,
    readonly details?: Data,
    readonly retryable = false,
  ) {
    super(message);
  }
}

/** The frame navigated or went away before it answered. */
export class DocumentGone extends Error {}

export function unlessGone(error: unknown): null {
  if (error instanceof DocumentGone) return null;
  throw error;
}
