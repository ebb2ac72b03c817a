// Learn's addresses. docs/learn.md lists them.

export const HOME = "#/learn";
export const MISTAKES = "#/learn/mistakes";

/** @param {string} id */
export const lessonAddress = (id) => `#/learn/lessons/${id}`;
/** @param {{id: string}} puzzle */
export const puzzleAddress = ({ id }) => `#/learn/puzzles/${id}`;
/** @param {string} theme */
export const themeAddress = (theme) => `#/learn/themes/${theme}`;
