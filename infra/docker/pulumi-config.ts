import { runtime } from '@pulumi/pulumi';

/** A stack's config as the text that Pulumi keeps, by full key such as `talon:domain`. */
export type StackConfig = Record<string, { value: string; secret: boolean }>;

export function pulumiConfig(): StackConfig {
  // The SDK exports this, but leaves it out of its typings.
  const { isConfigSecret } = runtime as unknown as { isConfigSecret: (key: string) => boolean };
  return Object.fromEntries(
    Object.entries(runtime.allConfig()).map(([key, value]) => [
      key,
      { value, secret: isConfigSecret(key) },
    ]),
  );
}
