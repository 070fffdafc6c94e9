// Correctly rounded, certified point-to-segment distance for games and procedural generation.

export type { AuditOptions, AuditReport, Counterexample, Moved, Pattern } from "./audit.js";
export { audit } from "./audit.js";
export type { Hit } from "./casts.js";
export { cast } from "./casts.js";
export type { Certificate, CertifyOptions, Tolerance } from "./certify.js";
export { certify } from "./certify.js";
export type { LevelReport } from "./check.js";
export { check } from "./check.js";
export type { LayerShapes, Shape } from "./layers.js";
export type {
  Doubt,
  DoubtKind,
  Finding,
  LevelData,
  LevelVerdict,
  Measurement,
  Place,
  Route,
} from "./level-data.js";
export type { Level, Settings } from "./level-input.js";
export * from "./measure.js";
export { Index } from "./segment-index.js";
export type { Wall } from "./space.js";
export { Space } from "./space.js";
