/**
 * Fails with `refusal` if the work takes too long. The work itself is not stopped.
 * @template T @param {Promise<T>} work @param {number} seconds @param {Error} refusal
 * @returns {Promise<T>}
 */
export const within = (work, seconds, refusal) =>
  new Promise((resolve, reject) => {
    const timer = setTimeout(reject, 1000 * seconds, refusal);
    work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
