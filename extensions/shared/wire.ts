import type { Answer, Decided, Failure, ToolArguments, Wire } from "./wire.generated";

export type * from "./wire.generated";

export const WIRE_VERSION = 1;

export type FromHub = Wire["fromHub"];
export type FromExtension = Wire["fromExtension"];
export type Tool = keyof ToolArguments;
export type ErrorCode = Failure["code"];
export type Decision = Decided["decision"];
export type Verification = Answer["verification"];
export type Risk = NonNullable<Answer["metadata"]["risk"]>;
export type Data = Record<string, unknown>;
