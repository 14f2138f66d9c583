// New call stacks for the engine, by JavaScript Promise Integration, in a browser that has it.

type Task = () => Promise<void> | void;

const { promising, Suspending } = WebAssembly as {
  promising?: (task: Task) => Task;
  Suspending?: new (task: Task) => Task;
};

let resume: Task;

/** Makes a function of the engine's run on a stack of its own. */
export const withOwnStack = (task: Task): Task => promising?.(task) ?? task;

export function resumeWith(task: Task): void {
  resume = withOwnStack(task);
}

/** The engine waits for this. It first leaves JavaScript's own stack, which each level would otherwise add to. */
export const on_new_stack: Task = Suspending
  ? new Suspending(() => Promise.resolve().then(resume))
  : (): void => {};
