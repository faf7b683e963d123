import { z } from 'zod';
import { SERVING_SETTINGS } from '../domain/serving-settings.ts';

export const issuerSettings = z.strictObject(SERVING_SETTINGS);
