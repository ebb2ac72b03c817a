// A list whose rows are kept, and only moved and rewritten, so that an update loses no scroll,
// tap or focus.

/**
 * @template Item
 * @param {HTMLElement} list @param {(item: Item) => unknown} keyOf the same key keeps its row
 * @param {(item: Item) => {element: HTMLElement, show(item: Item, index: number): void}} makeRow
 * @returns {(items: Item[]) => void}
 */
export function keptRows(list, keyOf, makeRow) {
  /** @type {Map<unknown, ReturnType<typeof makeRow>>} */
  let rows = new Map();
  return (items) => {
    const before = rows;
    const wanted = new Set(items.map(keyOf));
    for (const [key, row] of before) if (!wanted.has(key)) row.element.remove();
    rows = new Map();
    for (const [index, item] of items.entries()) {
      const row = before.get(keyOf(item)) ?? makeRow(item);
      rows.set(keyOf(item), row);
      row.show(item, index);
      const there = list.children.item(index);
      if (there !== row.element) list.insertBefore(row.element, there);
    }
  };
}
