import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Key, NewKey } from "../../shared/api.generated";
import { Options, Switch } from "../../shared/ui/controls";
import { Confirm } from "../../shared/ui/dialog";
import { Field } from "../../shared/ui/fields";
import { usePlace } from "../api/context";
import { useSession } from "../api/session";
import { Copyable } from "../parts/copy";
import { ShownOnce } from "../parts/shown-once";
import { labelOf } from "../shell/collection-picker";
import { PROVIDERS, SCOPES } from "./scopes";
import { SetUp } from "./set-up";

export function NewKeyDialog({ onClose }: { onClose(): void }): VNode {
  const [made, setMade] = useState<NewKey>();
  if (!made) return <KeyForm onMade={setMade} onClose={onClose} />;
  return (
    <ShownOnce title="Your new key" onClose={onClose}>
      <Copyable text={made.key} label="the key" />
      <p class="hint">It is shown only now: the hub keeps nothing but its hash.</p>
      {made.scope !== "admin" && <SetUp made={made} />}
    </ShownOnce>
  );
}

function KeyForm({ onMade, onClose }: { onMade(key: NewKey): void; onClose(): void }): VNode {
  const { api, collection } = usePlace();
  const grantable = useSession().collections.filter(({ may }) => may.manage);
  const [name, setName] = useState("");
  const [scope, setScope] = useState<Key["scope"]>("write");
  const [ticked, setTicked] = useState(PROVIDERS.map(([provider]) => provider));
  const [collections, setCollections] = useState(
    grantable.filter((one) => one.name === collection || grantable.length === 1).map((one) => one.name),
  );
  const [showsApprovals, setShowsApprovals] = useState(false);
  // Only a browser's own person lets a key use it.
  const own = grantable.every(({ name, may }) => may.loosen || !collections.includes(name));
  const offered = PROVIDERS.filter(([provider]) => own || provider !== "browser");
  const providers = ticked.filter((provider) => own || provider !== "browser");
  const asks = scope !== "admin" && providers.includes("browser");
  const body = { name: name.trim(), scope, providers, collections, showsApprovals: asks && showsApprovals };
  return (
    <Confirm
      title="New key"
      action="Make the key"
      danger={false}
      stays
      disabled={providers.length === 0 || collections.length === 0}
      onConfirm={() => api.request<NewKey>("POST", "/v1/keys", body).then(onMade)}
      onClose={onClose}
    >
      <Field
        label="Name"
        hint="Shown beside what it does."
        name="name"
        value={name}
        maxLength={100}
        onInput={setName}
      />
      <Options label="What it may do" name="scope" value={scope} options={SCOPES} onChange={setScope} />
      {grantable.length > 1 && (
        <Ticks
          label="Collections"
          values={collections}
          options={grantable.map((one) => [one.name, labelOf(one)])}
          onChange={setCollections}
        />
      )}
      <Ticks label="Tools" values={providers} options={offered} onChange={setTicked} />
      {!own && <p class="hint">A key can use a browser only if that browser's own person makes it.</p>}
      {asks && (
        <Switch
          label="Show approvals in its app"
          hint="Pillion then takes the app's word for your answer."
          on={showsApprovals}
          onChange={setShowsApprovals}
        />
      )}
    </Confirm>
  );
}

interface TicksProps<Value> {
  label: string;
  values: Value[];
  options: [value: Value, label: string][];
  onChange(values: Value[]): void;
}

function Ticks<Value extends string>({ label, values, options, onChange }: TicksProps<Value>): VNode {
  const toggled = (value: Value): Value[] =>
    values.includes(value) ? values.filter((other) => other !== value) : [...values, value];
  return (
    <fieldset class="ticks">
      <legend class="strong">{label}</legend>
      {options.map(([value, text]) => (
        <label key={value}>
          <input
            type="checkbox"
            value={value}
            checked={values.includes(value)}
            onChange={() => onChange(toggled(value))}
          />
          <bdi>{text}</bdi>
        </label>
      ))}
    </fieldset>
  );
}
