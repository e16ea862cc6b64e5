/** Where a ref points. */
export interface Pointer {
  documentId: string;
  /** The ids of the iframe elements on the way down from the main frame. */
  path: number[];
  element: number;
}

export type SavedRefs = [ref: number, documentId: string, path: number[], element: number][];

/** More than a 10,000-row table has lines to act on. A ref that is dropped is merely stale. */
export const MOST_REFS = 30_000;
/** Saving follows every call, so it is kept small: the refs last shown. */
const MOST_SAVED = 1500;

const keyOf = ({ documentId, element }: Pointer) => `${documentId} ${element}`;

/** The refs that one tab has given out. */
export class RefTable {
  /** In the order of last showing. */
  private readonly pointers = new Map<number, Pointer>();
  private readonly refs = new Map<string, number>();

  constructor(
    private readonly nextRef: () => number,
    saved: SavedRefs = [],
  ) {
    for (const [ref, documentId, path, element] of saved) this.keep(ref, { documentId, path, element });
  }

  refTo(pointer: Pointer): number {
    const ref = this.refs.get(keyOf(pointer)) ?? this.nextRef();
    this.keep(ref, pointer);
    return ref;
  }

  pointerOf(ref: number): Pointer | undefined {
    return this.pointers.get(ref);
  }

  toJSON(): SavedRefs {
    return [...this.pointers]
      .slice(-MOST_SAVED)
      .map(([ref, to]) => [ref, to.documentId, to.path, to.element]);
  }

  private keep(ref: number, pointer: Pointer): void {
    this.pointers.delete(ref);
    this.pointers.set(ref, pointer);
    this.refs.set(keyOf(pointer), ref);
    if (this.pointers.size <= MOST_REFS) return;
    for (const [old, to] of [...this.pointers].slice(0, MOST_REFS / 10)) {
      this.pointers.delete(old);
      this.refs.delete(keyOf(to));
    }
  }
}
