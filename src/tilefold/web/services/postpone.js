// Work that every move puts off again. It shares one timer, which is set once a move, and tasks
// that fall due close together run together, so that one frame shows them all.

/** How late a task may run, in milliseconds. */
const SLACK = 30;

/** When each task is due. @type {Map<() => void, number>} */
const due = new Map();
let timer = 0;
let isQueued = false;

/** @param {() => void} task @param {number} wait in milliseconds; 0 for right after this script */
export function postpone(task, wait) {
  due.set(task, performance.now() + wait);
  if (!isQueued) queueMicrotask(runDue);
  isQueued = true;
}

/** @param {() => void} task */
export const cancel = (task) => due.delete(task);

function runDue() {
  isQueued = true;
  try {
    // A copy, since a task may postpone itself.
    for (const task of [...due.keys()]) {
      if (Number(due.get(task)) <= performance.now() && cancel(task)) task();
    }
  } finally {
    isQueued = false;
    clearTimeout(timer);
    if (due.size) timer = setTimeout(runDue, Math.min(...due.values()) + SLACK - performance.now());
  }
}
