import { z } from 'zod';

const translated = z.object({ en: z.string().max(500), ru: z.string().max(500) });

/** What the web chat offers a newcomer: people to play, some with an invitation. */
export const tourSchema = z.object({
  officeName: z.string().min(1).max(120),
  sampleVideoUrl: z.url({ protocol: /^https?$/ }).optional(),
  people: z
    .array(
      z.object({
        id: z.int().positive(),
        label: translated,
        about: translated,
        isStaff: z.boolean().optional(),
        phoneNumber: z.string().max(32).optional(),
        invitationUrl: z.url({ protocol: /^https?$/ }).optional(),
      }),
    )
    .min(1)
    .max(20),
});
