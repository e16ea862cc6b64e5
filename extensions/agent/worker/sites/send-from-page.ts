// Runs in the extension's own world of a tab, where the page's scripts cannot see or change it. It is
// injected as text, so it may use nothing from outside itself.

export interface Order {
  url: string;
  method: string;
  body?: string;
  /** The body's. */
  type: string;
  headers: Record<string, string>;
}

export interface Received {
  status: number;
  type: string;
  text: string;
  cut: boolean;
  redirected: boolean;
}

export async function sendFromPage(order: Order, mostBytes: number, ms: number): Promise<Received | null> {
  const { url, method, body } = order;
  if (new URL(url).origin !== location.origin) return null;
  const headers: Record<string, string> = { accept: "application/json, */*;q=0.5", ...order.headers };
  if (body !== undefined) headers["content-type"] = order.type;
  if (method !== "GET") {
    // Where Django, Angular, Laravel and Rails keep the token that a write must repeat.
    const cookie = (name: string) => new RegExp(`(?:^|; )${name}=([^;]*)`).exec(document.cookie)?.[1];
    const tokens = {
      "x-csrftoken": cookie("csrftoken"),
      "x-xsrf-token": cookie("XSRF-TOKEN")?.replaceAll("%3D", "="),
      "x-csrf-token": document.querySelector<HTMLMetaElement>("meta[name=csrf-token]")?.content,
    };
    for (const [name, token] of Object.entries(tokens)) if (token) headers[name] = token;
  }
  try {
    const signal = AbortSignal.timeout(Math.max(1, Math.round(ms)));
    const response = await fetch(url, {
      method,
      body,
      headers,
      signal,
      redirect: "manual",
      cache: "no-store",
    });
    const [type = "", ...rest] = (response.headers.get("content-type") ?? "").toLowerCase().split(";");
    const charset = /charset="?(iso-8859-\d\d?|windows-125\d|shift_jis|euc-\w\w|gbk|big5)/.exec(
      rest.join(),
    )?.[1];
    const [decoder, reader] = [new TextDecoder(charset), response.body?.getReader()];
    let [text, size] = ["", 0];
    while (reader && size < mostBytes) {
      const { value } = await reader.read();
      if (!value) break;
      text += decoder.decode(value.subarray(0, mostBytes - size), { stream: true });
      size += type === "text/event-stream" ? mostBytes : value.length;
    }
    void reader?.cancel();
    const redirected = response.type === "opaqueredirect";
    return {
      status: response.status,
      type: type.trim().slice(0, 100),
      text,
      cut: size >= mostBytes,
      redirected,
    };
  } catch {
    return null;
  }
}
