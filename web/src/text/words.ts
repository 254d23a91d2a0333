export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** "older_versions_kept" becomes "Older versions kept". */
export function labelFor(key: string): string {
  return capitalised(key.replaceAll(/[_-]/g, ' '));
}

export function lastName(path: string): string {
  return path.split('/').findLast((part) => part !== '') ?? path;
}

/** Shows the characters that would otherwise hide in a name, or make it read as another. */
export function visible(name: string): string {
  return name.replaceAll('\n', '↵').replaceAll(/[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, '�');
}

/** The parts that there are, on one line. */
export function joined(...parts: (string | false | undefined)[]): string {
  return parts.filter(Boolean).join(' · ');
}
