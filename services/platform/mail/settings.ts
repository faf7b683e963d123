import { z } from 'zod';

/** The office's own mail server, through which Talon sends. */
export const smtpSettings = z
  .strictObject({
    host: z.hostname('expected a host name such as smtp.example.com'),
    /** On 465 TLS begins at once. On any other port the server must offer STARTTLS. */
    port: z.int().min(1).max(65_535).default(587),
    user: z.string().min(1).optional(),
    password: z.string().min(1).optional(),
    from: z.email("expected the sender's address, such as office@example.com"),
  })
  .refine(
    ({ user, password }) => (user === undefined) === (password === undefined),
    'expected both user and password, or neither',
  );
export type SmtpSettings = z.output<typeof smtpSettings>;
