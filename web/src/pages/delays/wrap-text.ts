// SVG doesn't wrap text, so lines are broken here, by the widths that the browser will draw.

const ruler = document.createElement('canvas').getContext('2d');

export interface Type {
  size: number;
  weight: number;
}

/** Breaks between words, and inside one only if it is wider than a line. */
export function wrapText(text: string, { size, weight }: Type, width: number): string[] {
  if (!ruler) return [text];
  ruler.font = `${String(weight)} ${String(size)}px ${getComputedStyle(document.body).fontFamily}`;
  const fits = (line: string) => ruler.measureText(line).width <= width;
  const lines: string[] = [];
  for (const word of text.split(/\s+/).filter(Boolean)) {
    const pieces = fits(word) ? [word] : Array.from(word);
    pieces.forEach((piece, index) => {
      const longer = `${lines.at(-1) ?? ''}${index === 0 ? ' ' : ''}${piece}`;
      if (lines.length > 0 && fits(longer)) lines[lines.length - 1] = longer;
      else lines.push(piece);
    });
  }
  return lines;
}
