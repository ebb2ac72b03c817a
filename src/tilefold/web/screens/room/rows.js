// A list whose rows are kept, and only moved and rewritten, so that a scroll or a tap survives news.

/**
 * @template {{seat: number}} Item
 * @param {HTMLElement} list
 * @param {(seat: number) => {element: HTMLElement, show: (item: Item, index: number) => void}} makeRow
 * @returns {(items: Item[]) => void}
 */
export function keptRows(list, makeRow) {
  /** @type {Map<number, ReturnType<typeof makeRow>>} */
  const rows = new Map();
  return (items) => {
    const wanted = new Set(items.map(({ seat }) => seat));
    for (const [seat, row] of rows) {
      if (wanted.has(seat)) continue;
      row.element.remove();
      rows.delete(seat);
    }
    for (const [index, item] of items.entries()) {
      const row = rows.get(item.seat) ?? makeRow(item.seat);
      rows.set(item.seat, row);
      row.show(item, index);
      const there = list.children[index];
      if (there !== row.element) list.insertBefore(row.element, there ?? null);
    }
  };
}
