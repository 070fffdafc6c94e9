// Checks arguments. JavaScript would turn a wrong one into NaN or 0 without a word.

/** A short description of a value, for a message. */
export function described(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value.length > 40 ? `${value.slice(0, 40)}…` : value);
  if (typeof value === "bigint") return `${value}n`;
  if (typeof value === "function") return "a function";
  if (typeof value !== "object" || value === null) return String(value);
  if (isList(value)) return `an array of ${value.length}`;
  const kind = value.constructor?.name ?? "Object";
  return kind === "Object" ? "an object" : `an instance of ${kind}`;
}

/** Whether it is an array or a typed array. */
export function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value);
}

/** Its built-in class, which is the same in every frame. */
export function kindOf(value: unknown): string {
  return Object.prototype.toString.call(value).slice("[object ".length, -1);
}

/** Whether it is an object that is no list, map or other built-in. */
export function isRecord(value: unknown): boolean {
  return kindOf(value) === "Object";
}

/** A `RangeError` for the wrong number, and a `TypeError` for anything else. */
export function refusal(name: string, expected: string, value: unknown): Error {
  const message = `${name} must be ${expected}, not ${described(value)}`;
  return typeof value === "number" ? new RangeError(message) : new TypeError(message);
}

export function asFinite(name: string, value: unknown): number {
  if (!Number.isFinite(value)) throw refusal(name, "a finite number", value);
  return value as number;
}

export function asRadius(value: unknown): number {
  if (typeof value !== "number" || Number.isNaN(value)) throw refusal("radius", "a number", value);
  return value;
}

export function asCount(name: string, value: unknown): number {
  if (!Number.isSafeInteger(value) || (value as number) < 0) {
    throw refusal(name, "a whole number of 0 or more", value);
  }
  return value as number;
}

export function asChoice<const Choice>(name: string, value: unknown, choices: readonly Choice[]): Choice {
  if (!choices.includes(value as Choice)) throw refusal(name, choices.map(described).join(" or "), value);
  return value as Choice;
}

export function asDimensions(value: unknown): 2 | 3 {
  return asChoice("dimensions", value, [2, 3]);
}

/** Refuses a misspelt option, which would otherwise be ignored. */
export function requireOptions(options: unknown, names: readonly string[]): void {
  if (typeof options !== "object" || options === null || isList(options)) {
    throw refusal("options", "an object", options);
  }
  const unknown = Object.keys(options).find((name) => !names.includes(name));
  if (unknown !== undefined) {
    throw new TypeError(`there is no option ${described(unknown)}; choose from ${names.join(", ")}`);
  }
}
