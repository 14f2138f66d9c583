// Node.js 20 cannot give the engine a new stack.

export function on_new_stack() {}
