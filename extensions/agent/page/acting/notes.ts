// Results of the action under way that leave no trace in the outline.

const MOST = 10;
const notes = new Set<string>();

export function note(result: string): void {
  if (notes.size < MOST) notes.add(result);
}

export const noted = (): string[] => [...notes];
export const forgetNotes = (): void => notes.clear();
