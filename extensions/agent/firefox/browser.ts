// What Firefox has and Chromium's types lack.

export interface Exchange {
  requestId: string;
  frameId: number;
  type: string;
  method: string;
  url: string;
  statusCode?: number;
  responseHeaders?: { name: string; value?: string }[];
  error?: string;
}

export interface Verdict {
  cancel?: true;
}

interface RequestEvent {
  addListener(listener: (exchange: Exchange) => unknown, filter: object, more?: string[]): void;
  removeListener(listener: (exchange: Exchange) => unknown): void;
}

export type RequestEventName = "onBeforeRequest" | "onHeadersReceived" | "onCompleted" | "onErrorOccurred";

declare const browser: {
  runtime: { getFrameId(frame: Element): number };
  tabs: { captureTab(tabId: number): Promise<string> };
  webRequest: Record<RequestEventName, RequestEvent>;
};

export const firefox = browser;
