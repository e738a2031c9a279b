/** Returns a function that runs each `task` after the previous one has settled. Errors are logged. */
export function createSerialQueue() {
  let lastTask = Promise.resolve();
  /** @param {() => Promise<void>} task */
  return (task) => {
    lastTask = lastTask.then(task).catch(console.error);
    return lastTask;
  };
}
