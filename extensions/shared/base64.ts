// Bytes as text, for the channels that carry only JSON.

export const fromBase64 = (text: string): Uint8Array<ArrayBuffer> =>
  Uint8Array.from(atob(text), (char) => char.charCodeAt(0));

export async function toDataUrl(blob: Blob): Promise<string> {
  const reader = new FileReader();
  reader.readAsDataURL(blob);
  await new Promise((resolve) => reader.addEventListener("loadend", resolve));
  return String(reader.result);
}

export const toBase64 = async (blob: Blob): Promise<string> =>
  (await toDataUrl(blob)).replace(/^data:.*?;base64,/, "");
