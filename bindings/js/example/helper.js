// Sends jobs to a worker, so that the page never waits for one.

/** @typedef {typeof import("./worker.js").JOBS} Jobs */

export class Helper {
  #worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  /** @type {Promise<unknown>} */
  #running = Promise.resolve();
  /** @type {Promise<Error>} */
  #failure = new Promise((resolve) => {
    this.#worker.onerror = () => resolve(new Error("the worker couldn't start; build the package first"));
  });

  /**
   * Runs a job once those before it are done. It is skipped, and gives undefined, if by then it is no longer wanted.
   * A slider sends events faster than a large level can be checked.
   *
   * @template {keyof Jobs} Name
   * @param {Name} name
   * @param {Parameters<Jobs[Name]>} inputs
   * @param {() => boolean} isWanted
   * @returns {Promise<ReturnType<Jobs[Name]> | undefined>}
   */
  run(name, inputs, isWanted) {
    const result = this.#running.then(() => (isWanted() ? this.#send(name, inputs) : undefined));
    this.#running = result.catch(() => {});
    return result;
  }

  /** @type {(name: string, inputs: unknown[]) => Promise<never>} */
  #send(name, inputs) {
    return new Promise((resolve, reject) => {
      this.#worker.onmessage = ({ data }) =>
        "error" in data ? reject(new Error(data.error)) : resolve(/** @type {never} */ (data.result));
      this.#failure.then(reject);
      this.#worker.postMessage({ name, inputs });
    });
  }
}
