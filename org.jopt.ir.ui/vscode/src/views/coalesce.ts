/** Runs a task one at a time. Any number of calls during a run lead to one more run after it. */
export function coalesce(
  task: () => Promise<void>,
  onFailure: (failure: unknown) => void,
): () => void {
  let running = false;
  let wanted = false;
  const drain = async () => {
    running = true;
    while (wanted) {
      wanted = false;
      await task().catch(onFailure);
    }
    running = false;
  };
  return () => {
    wanted = true;
    if (!running) {
      void drain();
    }
  };
}
