import type { Session } from "../../shared/api.generated";

export type Role = Session["member"]["role"];

/** From the lowest rank to the highest. Everyone has the last word over their own browsers. */
export const ROLES: Record<Role, { name: string; meaning: string }> = {
  viewer: { name: "Viewer", meaning: "Sees others' sites and counts, but no title, search or address." },
  developer: {
    name: "Developer",
    meaning: "Sees what a viewer sees, and may forget journeys and clear traces.",
  },
  admin: { name: "Admin", meaning: "Sees everything, and manages members, keys and collections." },
  owner: { name: "Owner", meaning: "An admin who may also delete the organisation." },
};

export function rolesUpTo(highest: Role): Role[] {
  const all = Object.keys(ROLES) as Role[];
  return all.slice(0, all.indexOf(highest) + 1);
}
