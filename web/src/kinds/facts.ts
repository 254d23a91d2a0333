import type { Fields } from '../kept/types';
import { size } from '../text/quantities';
import { moment } from '../text/times';
import { capitalised } from '../text/words';
import { placeName } from './places';

export const isFields = (value: unknown): value is Fields =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/**
 * Reads evidence without trusting its shape: work that failed early has few facts, and a receipt
 * outlives the version of Kept that wrote it. A fact that is missing or mistyped is undefined.
 */
export class Facts {
  constructor(readonly fields: Fields) {}

  text(key: string): string | undefined {
    const value = this.fields[key];
    return typeof value === 'string' ? value : undefined;
  }

  number(key: string): number | undefined {
    const value = this.fields[key];
    return typeof value === 'number' ? value : undefined;
  }

  count(key: string): string | undefined {
    return this.number(key)?.toLocaleString();
  }

  /** For exceptions, where "0 skipped" would only be noise. */
  countIfAny(key: string): string | undefined {
    return this.number(key) ? this.count(key) : undefined;
  }

  size(key: string): string | undefined {
    const bytes = this.number(key);
    return bytes === undefined ? undefined : size(bytes);
  }

  /** A path, as the household knows it. */
  place(key: string, offSiteName?: string): string | undefined {
    const path = this.text(key);
    return path && placeName(path, offSiteName);
  }

  time(key: string): string | undefined {
    const time = this.text(key);
    return time && capitalised(moment(time));
  }

  yesOrNo(key: string): string | undefined {
    const value = this.fields[key];
    if (typeof value !== 'boolean') return undefined;
    return value ? 'Yes' : 'No';
  }

  texts(key: string): string[] {
    const value = this.fields[key];
    return Array.isArray(value) ? value.filter((item) => typeof item === 'string') : [];
  }

  group(key: string): Facts {
    const value = this.fields[key];
    return new Facts(isFields(value) ? value : {});
  }

  list(key: string): Facts[] {
    const value = this.fields[key];
    return Array.isArray(value) ? value.filter(isFields).map((fields) => new Facts(fields)) : [];
  }
}
