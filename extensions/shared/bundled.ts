/** Gathers what is sent in one turn into one message: each costs a trip through the browser process. */
export function bundled<T>(post: (items: T[]) => void): (item: T) => void {
  const items: T[] = [];
  return (item) => {
    if (items.push(item) === 1) queueMicrotask(() => post(items.splice(0)));
  };
}
