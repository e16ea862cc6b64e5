// Whose browsers and memory the pages show. Someone who reaches one collection is never asked.

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { CollectionListing } from "../../shared/api.generated";
import { legible } from "../../shared/ui/legible";
import { useSession } from "../api/session";
import { navigate, useAddress } from "./router";

export function useChosenCollection(): [CollectionListing | undefined, (name: string) => void] {
  const { collections, collection, member } = useSession();
  // For this tab alone, so that a new one always opens on the person's own.
  const key = `collection ${member.id}`;
  const [chosen, setChosen] = useState(sessionStorage.getItem(key));
  const named = (wanted: unknown): CollectionListing | undefined =>
    collections.find(({ name }) => name === wanted);
  function choose(name: string): void {
    sessionStorage.setItem(key, name);
    setChosen(name);
  }
  return [named(chosen) ?? named(collection) ?? collections[0], choose];
}

export function labelOf({ name, mine, memberName }: CollectionListing): string {
  return legible(mine ? `${name} (yours)` : memberName ? `${name} (${memberName})` : name);
}

export function CollectionPicker(props: { chosen: string; onChoose(name: string): void }): VNode | null {
  const { collections } = useSession();
  const [first = "", ...deeper] = useAddress().segments;
  if (collections.length < 2) return null;
  function choose(name: string): void {
    props.onChoose(name);
    // A task or a browser of one collection is not in the next.
    if (deeper.length > 0 && first !== "access") navigate(`/${first}`);
  }
  return (
    <label class="picker">
      <span>Collection</span>
      <select value={props.chosen} onChange={(event) => choose(event.currentTarget.value)}>
        {collections.map((collection) => (
          <option key={collection.id} value={collection.name}>
            {labelOf(collection)}
          </option>
        ))}
      </select>
    </label>
  );
}
