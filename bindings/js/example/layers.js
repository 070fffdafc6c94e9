// The list of a level's layers, in which the user gives each a role.

const ROLES = ["solid", "floor", "open", "start", "goal", "door", "key", "agent"];
/** What a layer probably is, by its name. */
const GUESSES = Object.entries({
  start: /^(S|[Ss]tart|[Pp]layer|[Ss]pawns?)$/,
  goal: /^(E|[Gg]oals?|[Ee]xits?|[Tt]reasures?)$/,
});

/** @typedef {{ name: string, role: string | null, guess?: string | null }} Layer */

export class LayerList {
  /** @type {{ layer: Layer, choice: HTMLSelectElement }[]} */
  #rows = [];
  #element;

  /** @param {HTMLElement} element */
  constructor(element) {
    this.#element = element;
  }

  /** @type {(layers: Layer[], given?: Record<string, string>) => void} */
  show(layers, given = {}) {
    const distinct = [...new Map(layers.map((layer) => [layer.name, layer])).values()];
    this.#rows = distinct.map((layer) => {
      const choice = document.createElement("select");
      choice.append(
        ...(layer.role ? [] : [new Option("not given", "")]),
        ...ROLES.map((role) => new Option(role)),
      );
      const guess = GUESSES.find(([, names]) => names.test(layer.name))?.[0] ?? layer.guess;
      choice.value = (Object.hasOwn(given, layer.name) ? given[layer.name] : guess) ?? layer.role ?? "";
      choice.dataset.layer = layer.name;
      return { layer, choice };
    });
    const label = (/** @type {{ layer: Layer, choice: HTMLSelectElement }} */ { layer, choice }) => {
      const row = document.createElement("label");
      row.append(layer.name.trim() === "" ? "(blank)" : layer.name, choice);
      return row;
    };
    this.#element.replaceChildren(...this.#rows.map(label));
  }

  /** The layers that have this role, and wouldn't have it unasked. @type {(role: string) => string[]} */
  named(role) {
    const rows = this.#rows.filter(({ layer, choice }) => choice.value === role && layer.role !== role);
    return rows.map(({ layer }) => layer.name);
  }

  /** Whether any layer is solid or a floor. */
  makeWalls() {
    return this.#rows.some(({ choice }) => choice.value === "solid" || choice.value === "floor");
  }

  /**
   * The roles as settings. Without reach, starts, goals and keys only block nothing, and doors stay shut.
   * @type {(hasReach: boolean) => import("../dist/segdist.js").Settings}
   */
  settings(hasReach) {
    const [solid, floor, open, start, goal, doors, keys, agent] = ROLES.map((role) => this.named(role));
    const canUnlock = hasReach && keys.length > 0 && doors.length > 0;
    return {
      solid: canUnlock ? solid : [...solid, ...doors],
      open: [...open, ...(canUnlock ? [] : keys), ...(hasReach ? [] : [...start, ...goal])],
      floor,
      agent,
      ...(hasReach && { start, goal }),
      ...(canUnlock && { door: Object.fromEntries(doors.map((door) => [door, keys])) }),
    };
  }
}
