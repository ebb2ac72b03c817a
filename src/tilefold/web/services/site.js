// What the build has written into the page about this copy of the game.

const { files, server } = document.documentElement.dataset;

/** An exported site has none. */
export const hasServer = server === "yes";

/** The address of one of this release's files. @param {string} name */
export const fileAddress = (name) => `${files}/${name}`;
