/** For a small program that answers at once, unless it hangs. */
export const TOOL_DEADLINE_MS = 60_000;
