// lsq/web/assets.py serves this module, made from the derivation and the locale files.
export const headlines: Record<string, Formula>;
export const slots: Formula[];
export const sentences: Record<string, Record<string, string>>;
export const mark: string;
export const languages: Record<string, string>;
export const examples: Record<string, Record<string, string>>;
export const notations: Record<string, string>;
