// Checks levels.

import { engine } from "./engines/validate.js";
import type { Doubt, Finding, LevelData, LevelVerdict } from "./level-data.js";
import { parsedLevel } from "./level-data.js";
import type { Level, Settings } from "./level-input.js";
import { asInput } from "./level-input.js";
import { withMethods } from "./methods.js";

/** What `check` found. */
export interface LevelReport {
  /** Whether the verdict is "passed". */
  passed: boolean;
  /** The same as that of `segdist check`. */
  verdict: LevelVerdict;
  /** What a pass would rest on. They are sought only if no rule found an error. */
  doubts: Doubt[];
  /** The findings that no baseline accepts, worst first. */
  findings: Finding[];
  /** What was skipped or may have been misread, and the rules that were not run. */
  warnings: string[];
  /** The layers without a role, if the level has no error but would have one with them solid. */
  assumedOpen: string[];
  /** The level's entry in the JSON of `segdist check`. */
  data: LevelData;
  /** A picture of the level with its findings marked. It checks the level again, so that a report stays small. */
  svg(title?: string): string;
  /** The verdict, the doubts, the warnings and the worst findings, a line each. */
  toString(): string;
}

/** Checks a level by the rules of `segdist check`. It throws for a bad setting or an unreadable level. */
export function check(level: Level, settings: Settings = {}): LevelReport {
  const input = asInput(level, settings);
  const [json, text] = engine.run((native) => native.check(...input));
  const data = parsedLevel(json);
  const fields = {
    passed: data.passed,
    verdict: data.verdict,
    doubts: data.doubts,
    findings: data.findings.filter((finding) => !finding.accepted),
    warnings: data.warnings,
    assumedOpen: data.assumed_open,
    data,
  };
  return withMethods(fields, {
    svg: (title: string = data.file) => engine.run((native) => native.draw(...input, String(title))),
    toString: () => `${data.file}: ${text}`,
  });
}
