import { base64, instantiate } from "../../wasm/measure.js";
import { Engine } from "../engine.js";

export const engine = /* @__PURE__ */ new Engine({ base64, instantiate });
