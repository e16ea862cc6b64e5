import { acting } from "./acting/methods";
import { looking } from "./looking/methods";

/** All that the worker can ask of a frame. */
export const methods = { ...looking, ...acting };

export type PageMethods = typeof methods;
