// lsq/web/assets.py writes this module, from each language's room.toml.

export const sentences: Record<string, Record<string, string>>;
