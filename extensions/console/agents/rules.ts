import type { Rules } from "../../shared/agents/setting";
import type { AgentSettings } from "../../shared/wire";
import { usePlace } from "../api/context";
import { type Resource, useResource } from "../api/resource";

const PATH = "/v1/agents/settings";

export function useRules(): Resource<Rules> {
  const { api, may } = usePlace();
  const { data: settings, error } = useResource<AgentSettings>(PATH, ["settings"]);
  if (!settings) return { error };
  const tightenOnly = !may.loosen || !!settings.lockedTo;
  return {
    data: {
      settings,
      tightenOnly,
      lookOnly: !may.manage,
      change: (patch) => api.request("PATCH", PATH, patch),
    },
  };
}
