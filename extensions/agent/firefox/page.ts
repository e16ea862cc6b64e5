// The page engine's entry in Firefox.

import "./closed-roots";
import "../page/main";
import { methods } from "../page/methods";
import { synthesise } from "./synthetic";

Object.assign(methods, { synthesise });
