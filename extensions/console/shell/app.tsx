import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { apiFor, PlaceContext } from "../api/context";
import { Shell } from "./shell";

export function App(): VNode {
  const place = useMemo(() => {
    const may = { seeContent: true, manage: true, forget: true, loosen: true };
    return { api: apiFor("me"), may, collection: "me" };
  }, []);
  return (
    <PlaceContext.Provider value={place}>
      <Shell />
    </PlaceContext.Provider>
  );
}
