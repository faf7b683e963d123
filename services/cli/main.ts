#!/usr/bin/env node
import { createOutput } from '../platform/terminal/output.ts';
import type { CommandContext } from './context.ts';
import { createProgram } from './program.ts';

const output = createOutput(() => program.opts<{ json?: true }>().json === true);
const context: CommandContext = {
  output,
  async connect() {
    const { connectOffice } = await import('./office-api.ts');
    return connectOffice({ url: process.env.TALON_URL, apiKey: process.env.TALON_API_KEY });
  },
};
const program = createProgram(context, process.env);

try {
  await program.parseAsync();
} catch (error) {
  await output.failure(error);
  process.exitCode = 1;
}
